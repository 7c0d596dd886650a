"""Runaway and hostile rulebooks get a clear refusal, in a process whose memory and processor time are capped."""

import io
import json
import subprocess
import sys
import zipfile

import arbitre
import openpyxl
import pytest

resource = pytest.importorskip("resource", reason="Caps on memory and time need a POSIX system.")
MEMORY, SECONDS = 2**30, 30
BIG = "    let big = 1..100000\n"
DATA = "data:\n  - {{file: cards.{}, kind: Card}}"


def workbook_of_a_gigabyte():
    small, large = io.BytesIO(), io.BytesIO()
    openpyxl.Workbook().save(small)
    with (
        zipfile.ZipFile(small) as source,
        zipfile.ZipFile(large, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as target,
    ):
        for name in source.namelist():
            with target.open(name, "w", force_zip64=True) as part:
                part.write(source.read(name))
                for _ in range(1024 * name.endswith("sheet1.xml")):
                    part.write(b" " * 2**20)
    return large.getvalue()


def multiplying_aliases():
    return "- a0: &a0 [x, x]\n" + "".join(f"  a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))


CASES = {
    "endless loop": ("phase game:\n    while true: say 1", "steps"),
    "endless single answers": ('phase game:\n    while true: say ask players[0] "?" one of [1]', "steps"),
    "endless forced actions": (
        "menu m\naction a(n from 1..3 if n == 1) in m: pass\ncannot a(n) if n > 1\n"
        "phase game:\n    while true: offer m to players[0]",
        "steps",
    ),
    "endless recursion": ("rule r: r()\nbefore r: pass\nphase game: r()", "deep"),
    "branching recursion": (
        "value v(n: int) -> int = 0 if n > 300 else v(n + 1) + v(n + 1)\nphase game: say v(0)",
        "steps",
    ),
    "runaway things": ("kind K\nphase game:\n    while true: say new K", "things"),
    "runaway effects": (
        "rule r: pass\nphase game:\n    while true:\n        forever:\n            after r: pass",
        "steps",
    ),
    "doubling text": ('phase game:\n    let t = "x"\n    while true: t += t', "characters"),
    "list of large lists": (f"phase game:\n{BIG}    say [big for n in big]", "items in all"),
    "search in a large list": (f"phase game:\n{BIG}    while 0 not in big: pass", "steps"),
    "huge range": ("phase game: say 1..9000000000000", "100,000 items"),
    "huge dice": ("phase game:\n    let n = 1000000000\n    say roll (n)d6", "dice"),
    "many fields": (
        "kind K:\n" + "".join(f"    f{n}: int = 0\n" for n in range(999)) + "K k: copies: 99999",
        "fields in all",
    ),
    "slow formulas": ("kind K: f: int = sum(n % self.copy for n in 1..99999)\nK k: copies: 99999", "steps"),
    "self-filling todo": (
        'replace todo a:\n    todo a "x"\n    todo a "x"\nphase game: todo a "x"',
        "too-complex",
    ),
    "deep brackets": ("value v -> int = " + "(" * 10_000 + "-1" + " + 1)" * 10_000, "too-complex"),
    "oversized file": ("#" * 3_000_000, "file-too-large"),
}


def refusal(folder):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))

    words = [sys.executable, "-m", "arbitre", "simulate", folder, "--games", "1"]
    run = subprocess.run(words, preexec_fn=cap, capture_output=True, text=True)
    assert run.returncode == 1 and "Traceback" not in run.stderr
    return run.stderr


@pytest.mark.parametrize("case", CASES)
def test_runaway_rules(case, write_book):
    rules, words = CASES[case]
    assert words in refusal(write_book(rules.encode()))


@pytest.mark.parametrize(
    ("suffix", "content"), [("xlsx", workbook_of_a_gigabyte), ("yaml", multiplying_aliases)]
)
def test_data_that_multiplies(suffix, content, write_book):
    assert "file-too-large" in refusal(
        write_book("kind Card", DATA.format(suffix), **{f"cards_{suffix}": content()})
    )


@pytest.mark.parametrize("link", ["cards.csv", "more.rules", "rulebook.yaml"])
def test_no_link_leads_out_of_the_folder(link, write_book, tmp_path):
    folder, secret = write_book("kind Card", DATA.format("csv"), cards_csv="name\nace\n"), tmp_path / "secret"
    secret.write_text("name: hunter2\nhunter2\n")
    (folder / link).unlink(missing_ok=True)
    (folder / link).symlink_to(secret)
    with pytest.raises(arbitre.RulebookError, match="outside-rulebook") as caught:
        arbitre.load(folder)
    assert "hunter2" not in str(caught.value)


def test_extends_reaches_only_a_rulebook(faults_of, tmp_path):
    (tmp_path / "private").mkdir()
    (tmp_path / "private" / "notes.rules").write_text("hunter2")
    for target in ("../private", "../private/notes.rules"):
        [fault] = faults_of("", f"extends: {target}")
        assert fault.code in ("no-manifest", "no-rulebook") and "hunter2" not in str(fault)


def test_names_and_texts_that_mean_something_to_python_stay_data(book_of):
    game = book_of("""
        kind Card: __class__: text = "\\"); import os #\\{0.__class__\\}"
        Card __builtins__
        rule exec(game: int, depth: int, slots: int): say "{__builtins__.__class__} {game + depth + slots}"
        phase game: exec(1, 2, 3)
    """).new_game()
    assert game.log(0)[0]["text"] == '"); import os #{0.__class__} 6'


@pytest.mark.parametrize(
    "op", ["part", "cues", "first", "ranked", "dice", "question", "neighbour", "notation", "keep"]
)
@pytest.mark.parametrize("value", ["__class__", "__init__.__globals__", "count"])
def test_an_edited_compiled_file_reaches_no_python_object(book_of, tmp_path, op, value):
    document = book_of("phase game: say players[0]").document
    operands = [{"op": "players"}] * (arbitre.compiled.operations.OPERATIONS[op].operands or 0)
    said = {"op": op, "ref": 0, "value": value, "args": operands}
    document["functions"][-1]["code"] = {
        "op": "block",
        "args": [{"op": "say", "args": [said, {"op": "const"}]}],
    }
    (tmp_path / "edited.json").write_text(json.dumps(document))
    try:
        told = str(arbitre.load(tmp_path / "edited.json").new_game().log(0))
    except arbitre.ArbitreError as error:
        told = str(error)
    assert "<class" not in told and "<function" not in told and "<built-in" not in told
