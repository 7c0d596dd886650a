"""A game's history in words, as one seat saw it."""

from collections.abc import Callable
from typing import Any

from .program import Site
from .secrets import Secret, read, show
from .state import Entry, State
from .values import Zone

Line = dict[str, Any]


def _told(game: State, seat: int, site: Site, who: int, shown: Any) -> str | None:
    if who == seat or not site.private:
        return f"{game.players[who]}: {show(shown, seat)}"
    return None if site.sealed else f"{game.players[who]}: answers in secret"


def _answer(game: State, seat: int, entry: Entry) -> str | None:
    site, who, _, shown, _ = entry
    # The steps of an action or of a list are in the journal only; the whole answer follows them.
    return _told(game, seat, site, who, shown) if site.detail is None else None


def _answered(game: State, seat: int, entry: Entry) -> str | None:
    _, who, shown, site, _ = entry
    return _told(game, seat, site, who, shown)


def _acted(game: State, seat: int, entry: Entry) -> str:
    _, who, choice, picks, _ = entry
    return f"{game.players[who]}: {show(choice, seat)}" + (f" ({show(picks, seat)})" if picks else "")


def _move(game: State, seat: int, entry: Entry) -> str:
    _, thing, source, target, viewers = entry
    name = thing.label
    if not viewers >> seat & 1:
        # Its position is left out: in a pile that was never shuffled, that would tell what it is.
        kinds = [zone.holds for zone in (target, source) if isinstance(zone, Zone)]
        name = f"{game.program.kinds[kinds[0]].label if kinds else ''}?"
    return f"{name}{f': {show(source, seat)}' if source else ''} → {show(target, seat)}"


def _roll(game: State, seat: int, entry: Entry) -> str:
    _, audience, roll, roller, _ = entry
    start = f"{roller} rolls {roll.dice}" if roller else f"Roll of {roll.dice}"
    if not audience >> seat & 1:
        return f"{roller} rolls in secret" if roller else "A roll in secret"
    return f"{start}: {roll}" + (f" ({show(roll.faces, seat)})" if len(roll.faces) > 1 else "")


def _reveal(game: State, seat: int, entry: Entry) -> str:
    _, audience, things, zones, _ = entry
    shown = [
        show(thing, seat) + (f" in {show(zone, seat)}" if zone and _is_seen(thing, seat) else "")
        for thing, zone in zip(things, zones, strict=True)
    ]
    return f"Shown{'' if audience is None else f' to {show(audience, seat)}'}: {', '.join(shown)}"


def _is_seen(thing: Any, seat: int) -> bool:
    return not isinstance(thing, Secret) or bool(thing.viewers >> seat & 1)


_WORDING: dict[str, tuple[str, Callable[[State, int, Entry], str | None]]] = {
    "answer": ("answer", _answer),
    "answered": ("answer", _answered),
    "acted": ("action", _acted),
    "move": ("move", _move),
    "roll": ("roll", _roll),
    "reveal": ("reveal", _reveal),
    "row": ("row", lambda game, seat, entry: f"{entry[2]}: {entry[3]}" if entry[1] >> seat & 1 else None),
    "say": ("say", lambda game, seat, entry: read(entry[2], seat) if entry[1] >> seat & 1 else None),
    "phase": (
        "phase",
        lambda game, seat, entry: read(entry[2], seat) + (f" ({entry[1]})" if entry[1] else ""),
    ),
    "shuffle": ("shuffle", lambda game, seat, entry: f"Shuffled: {show(entry[2], seat)}"),
    "todo": ("todo", lambda game, seat, entry: f"Not written yet: {entry[2]}"),
    "ruling": ("ruling", lambda game, seat, entry: f"Ruling: {show(entry[3], seat)}"),
}


def log(game: State, seat: int) -> list[Line]:
    lines = []
    for entry in game.entries():
        if entry[0].sort in _WORDING:
            kind, wording = _WORDING[entry[0].sort]
            if (text := wording(game, seat, entry)) is not None:
                lines.append({"kind": kind, "text": text})
    return lines
