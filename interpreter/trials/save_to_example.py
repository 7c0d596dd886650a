"""Turns a saved game into an example, so that a bug report becomes a test."""

import json
from typing import Any

from ..playing import Book
from ..playing.saves import replay
from ..runtime.decisions import BACK, Decision, values_of
from ..runtime.secrets import show
from ..runtime.values import Choice, Constant, Point, Thing


def _quoted(text: str) -> str:
    escapes = {"\\": "\\\\", '"': '\\"', "{": "\\{", "}": "\\}", "\n": "\\n"}
    return '"' + "".join(escapes.get(sign, sign) for sign in text) + '"'


def _written(value: Any) -> str | None:
    """A value as the language writes it, if it can."""
    if isinstance(value, bool | int):
        return json.dumps(value)
    if isinstance(value, Constant):
        return value.key
    if isinstance(value, Point):
        return f"point{value}"
    if isinstance(value, Thing) and "@" not in value.key and "[" not in value.key:
        name, _, copy = value.key.partition("#")
        if value.seat >= 0:
            return f"players[{value.seat}]"
        return f"copies({name})[{int(copy) - 1}]" if copy else name if "." in name else f"copies({name})[0]"
    return None


def _cue(decision: Decision, value: Any) -> str:
    if written := _written(value):
        return written
    labels = [show(option, None) for option in values_of(decision)]
    label = show(value, None)
    is_text = isinstance(value, Choice | Thing | str)
    return (
        _quoted(label)
        if is_text and labels.count(label) == 1
        else f"option({values_of(decision).index(value) + 1})"
    )


def _line(decision: Decision, value: Any) -> str | None:
    """None for an answer that an example gives by itself."""
    if decision.kind == "chance":
        return f"chance {_cue(decision, value)}"
    if value is BACK:
        return f'answer "Back" by players[{decision.seat}]'
    if decision.kind == "player" and (len(decision.options) > 1 or decision.region):
        return f"answer {_cue(decision, value)} by players[{decision.seat}]"
    return None


def as_example(save: dict[str, Any], book: Book, path: str) -> str:
    answers: list[str | None] = []
    game = replay(save, path, book, lambda decision, value: answers.append(_line(decision, value)))
    settings = {"players": len(game.players), "seed": game.seed}
    settings |= {name: value for name, value in game.options.items() if value != book.options[name]}
    listed = ", ".join(
        f"{name}: {_quoted(it) if isinstance(it, str) else json.dumps(it)}" for name, it in settings.items()
    )
    lines = [*filter(None, answers), *["answer until here"] * (not game.over and not game.error), "game()"]
    if game.error:
        lines.append(f"# This ended in a rule error: {' '.join(game.error.message.split())}")
    else:
        lines.append(f"expect [p.score for p in players] == {game.scores}")
    return "".join([f'example "A saved game"({listed}):\n', *[f"    {line}\n" for line in lines]])
