"""Makes seeded one-token mistakes in the bundled rulebooks, and counts those first reported on the changed line.

    python tests/benchmarks/mistakes.py [SEED [COUNT [BOOK...]]]

Each mistake picks a rulebook, then a line of its rules, then a token, then a slip that suits the token.
Those that leave the rulebook valid are not counted. Exits with 1 under 95%, or on a crash.
"""

import random
import re
import sys

from arbitre.diagnostics import folded
from arbitre.loading.analysis import analyse
from arbitre.sources import bundled_names, find
from arbitre.sources.layers import UNSAVED

TARGET = 0.95
TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|#.*|\w+|[-+*=!<>]=|->|\.\.|\S|^ +')
CONFUSED = {"==": "=", "=": "==", ":": ";", ",": ".", "(": "[", ")": "]", "!=": "<>", "->": ":", "+=": "=+"}


def slips(token, chooser):
    if token.isspace():
        return [token + "  ", token[2:], token + "    ", token[4:]]
    if token[0] == '"' and len(token) > 1:
        return [token[1:], token[:-1], "", "1"]
    if token.isdigit():
        return [f'"{token}"', "", f"{token},5", "x"]
    if not token[0].isalnum():
        return ["", token * 2, CONFUSED.get(token, "")]
    at = chooser.randrange(len(token))
    typos = [
        token[:at] + token[at + 1 :],
        token[:at] + token[at:][1::-1] + token[at + 2 :],
        token[: at + 1] + token[at:],
    ]
    return ["", *typos, token[0].swapcase() + token[1:], *[folded(token)] * 3 * (not token.isascii())]


def mistakes(seed, names):
    chooser, books = random.Random(seed), []
    for name in names:
        texts = {
            path.resolve(): path.read_text(encoding="utf-8").split("\n")
            for path in sorted(find(name).rglob("*.rules"))
        }
        places = [
            (path, n)
            for path, lines in texts.items()
            for n, line in enumerate(lines)
            if line.strip()[:1] not in "#"
        ]
        books.append((name, texts, places))
    while True:
        name, texts, places = chooser.choice(books)
        path, number = chooser.choice(places)
        line = texts[path][number]
        token = chooser.choice([it for it in TOKEN.finditer(line) if it[0][0] != "#"])
        changed = line[: token.start()] + chooser.choice(slips(token[0], chooser)) + line[token.end() :]
        yield (
            name,
            path,
            number + 1,
            changed,
            "\n".join([*texts[path][:number], changed, *texts[path][number + 1 :]]),
        )


def measure(seed, count, names):
    """The number reported first on their line, and the number that got a single message."""
    counted = on_the_line = single = 0
    for name, path, line, changed, text in mistakes(seed, names):
        editing = UNSAVED.set({path: text})
        try:
            errors = [it for it in analyse(find(name)).diagnostics if it.severity == "error"]
        finally:
            UNSAVED.reset(editing)
        if errors:
            counted += 1
            single += len(errors) == 1
            if path.samefile(errors[0].file) and errors[0].line == line:
                on_the_line += 1
            else:
                print(
                    f"{name}/{path.name}:{line}: {changed.strip()}\n    line {errors[0].line}: {errors[0].message}"
                )
        if counted == count:
            break
    return on_the_line, single


if __name__ == "__main__":
    seed, count = [*map(int, sys.argv[1:3]), *[1, 200][len(sys.argv) - 1 :]]
    right, alone = measure(seed, count, sys.argv[3:] or bundled_names())
    print(
        f"Of {count} mistakes, {right} were first reported on their line, and {alone} got a single message."
    )
    sys.exit(right < TARGET * count)
