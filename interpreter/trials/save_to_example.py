"""Turns a saved game into an example, so that a bug report becomes a test."""

import json
from typing import Any

from ..playing import Book, Game
from ..playing.saves import follow
from ..runtime.decisions import Decision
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
    labels = [show(option, None) for option in decision._values]
    label = show(value, None)
    is_text = isinstance(value, Choice | Thing | str)
    return (
        _quoted(label)
        if is_text and labels.count(label) == 1
        else f"option({decision._values.index(value) + 1})"
    )


class _Recorded(Game):
    """Notes each answer as a line of an example."""

    __slots__ = ("lines",)
    lines: list[str]

    def _answer(self, decision: Decision, value: Any) -> None:
        if decision.kind == "chance":
            self.lines.append(f"chance {_cue(decision, value)}")
        elif isinstance(value, Choice) and value.key == "back":
            self.lines.append(f'answer "Back" by players[{decision.seat}]')
        elif decision.kind == "player" and (len(decision._values) > 1 or decision.region):
            self.lines.append(f"answer {_cue(decision, value)} by players[{decision.seat}]")
        super()._answer(decision, value)


def as_example(save: dict[str, Any], book: Book, path: str) -> str:
    plain = book.unstarted_game(
        int(save["players"]),
        int(save["seed"]),
        save["options"],
        save["chance"],
        save["todo"],
        save["ask_single"],
    )
    game = _Recorded.__new__(_Recorded).copy_from(plain)
    game.book, game.seed, game.error, game.known_to, game.lines = book, plain.seed, None, None, []
    follow(game, save["steps"], path)
    settings = {"players": len(game.players), "seed": game.seed}
    settings |= {name: value for name, value in game.options.items() if value != book.options[name]}
    listed = ", ".join(
        f"{name}: {_quoted(it) if isinstance(it, str) else json.dumps(it)}" for name, it in settings.items()
    )
    lines = [*game.lines, *["answer until here"] * (not game.over and not game.error), "game()"]
    if game.error:
        lines.append(f"# This ended in a rule error: {' '.join(game.error.message.split())}")
    else:
        lines.append(f"expect [p.score for p in players] == {game.scores}")
    return "".join([f'example "A saved game"({listed}):\n', *[f"    {line}\n" for line in lines]])
