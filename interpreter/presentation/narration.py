"""A seat's log, told briefly."""

from itertools import groupby

from ..compiled.rulebook import Rulebook
from ..runtime.log import Line, move_in_words
from .wording import tally

_MOST_NAMED = 5
_MOST_ROUTES = 8


def _folded(run: list[Line], untold: set[str | None]) -> list[str]:
    routes: dict[tuple[str | None, str | None] | str, list[str]] = {}
    for line in run:
        if line["kind"] == "shuffle":
            if line["zone"] not in untold:
                routes[line["text"]] = []
        elif not {line["from_zone"], line["to_zone"]} <= untold:
            routes.setdefault((line["from"], line["to"]), []).append(line["thing"])
    told = [
        route if isinstance(route, str) else move_in_words(tally(things, _MOST_NAMED), *route)
        for route, things in routes.items()
    ]
    if len(told) > _MOST_ROUTES + 1:
        rest = sum(map(len, list(routes.values())[_MOST_ROUTES:]))
        told[_MOST_ROUTES:] = [f"… and {rest} more moves (`log` has them all)"]
    return told


def in_brief(lines: list[Line], rulebook: Rulebook) -> list[Line]:
    """Each run of moves is folded to a line for each route, and moves among hidden zones are left out."""
    brief: list[Line] = []
    for moving, run in groupby(lines, key=lambda line: line["kind"] in ("move", "shuffle")):
        if moving:
            brief += [
                {"kind": "move", "text": words}
                for words in _folded(list(run), {None, *rulebook.display.hide})
            ]
        else:
            brief += run
    return brief
