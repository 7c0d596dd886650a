"""A seat's log, told briefly."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from rich.console import RenderableType
from rich.padding import Padding

from ..runtime.log import Line, move_in_words
from .screen import plain

_MOST_NAMED = 5
_MOST_ROUTES = 8
_STYLES = {"phase": "bold", "todo": "yellow", "ruling": "yellow", "move": "dim", "shuffle": "dim"}
_STYLES |= {"action": "cyan", "answer": "cyan", "row": "magenta"}


def tally(labels: list[str], most: int | None = None) -> str:
    """`Ace ×2, King and 7 more`."""
    counts = list(Counter(labels).items())
    if most is None or len(counts) <= most + 1:
        most = len(counts)
    named = ", ".join(label if times == 1 else f"{label} ×{times}" for label, times in counts[:most])
    others = sum(times for _, times in counts[most:])
    return f"{named} and {others} more" if others else named


class Narrator:
    def __init__(self, document: dict[str, Any]) -> None:
        self._untold = {None, *document["display"].get("hide", [])}

    def _fold(self, run: list[Line]) -> list[str]:
        routes: dict[tuple[str | None, str | None] | str, list[str]] = {}
        for line in run:
            if line["kind"] == "shuffle":
                if line["zone"] not in self._untold:
                    routes[line["text"]] = []
            elif not {line["from_zone"], line["to_zone"]} <= self._untold:
                routes.setdefault((line["from"], line["to"]), []).append(line["thing"])
        told = [
            route if isinstance(route, str) else move_in_words(tally(things, _MOST_NAMED), *route)
            for route, things in routes.items()
        ]
        if len(told) > _MOST_ROUTES + 1:
            rest = sum(map(len, list(routes.values())[_MOST_ROUTES:]))
            told[_MOST_ROUTES:] = [f"… and {rest} more moves (`log` has them all)"]
        return told

    def tell(self, lines: list[Line]) -> Iterator[RenderableType]:
        """Each run of moves is folded to a line for each route."""
        for moving, run in groupby(lines, key=lambda line: line["kind"] in ("move", "shuffle")):
            if moving:
                yield from in_full([{"kind": "move", "text": words} for words in self._fold(list(run))])
            else:
                yield from in_full(list(run))


def in_full(lines: list[Line]) -> Iterator[RenderableType]:
    for heading, run in groupby(lines, key=lambda line: line["kind"] == "phase"):
        told = plain("\n").join(plain(line["text"], _STYLES.get(line["kind"], "")) for line in run)
        yield told if heading else Padding(told, (0, 0, 0, 2), expand=False)
