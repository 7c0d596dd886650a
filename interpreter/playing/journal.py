"""A game as the steps that make it again."""

from typing import Any

from ..compiled import LANGUAGE_VERSION
from ..compiled.documents import to_text
from ..runtime.decisions import KINDS
from ..runtime.state import State
from ..runtime.values import Point, encode

SAVE_FORMAT = "arbitre-game"
SAVE_VERSION = 1
ENDING = "\n]}\n"


def steps(game: State, start: int = 0) -> list[dict[str, Any]]:
    """A step that had only one possible answer is marked `single`."""
    return [
        {"kind": KINDS[site.topic], "seat": seat, "in": site.declaration, "answer": encode(value)}
        | ({"single": True} if options == 1 and not isinstance(value, Point) else {})
        | ({"skips": game.skipped[place]} if place in game.skipped else {})
        for place, (site, seat, value, _, options) in enumerate(game.entries(start), start)
        if site.topic in KINDS
    ]


def to_lines(steps: list[dict[str, Any]]) -> str:
    return ",\n".join(map(to_text, steps))


def to_save(game: State, notes: dict[str, Any] | None = None) -> str:
    """One JSON document with a line for each step, so that a later save of a game only adds lines."""
    header = {
        "format": SAVE_FORMAT,
        "version": SAVE_VERSION,
        "language": LANGUAGE_VERSION,
        "players": len(game.players),
        "options": game.setup.options,
        "seed": str(game.seed),
        "chance": game.chance,
        "todo": game.todo,
        "ask_single": game.ask_single,
        "notes": notes or {},
    }
    lines = to_lines(steps(game))
    return f'{to_text(header)[:-1]},"rulebook":{game.program.rulebook.text},"steps":[\n{lines}{ENDING}'
