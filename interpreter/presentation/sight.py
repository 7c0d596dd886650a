"""A seat's view of a game, with the rulebook's labels, and with what is worth saying picked out."""

from collections.abc import Iterator
from typing import Any, Literal

from ..playing import Game, state_of
from ..runtime.program import Formula, Slot
from ..runtime.secrets import UNKNOWN, show
from ..runtime.values import Thing
from .story import voice_of
from .wording import fact

Seen = dict[str, Any]
"""A thing as `Game.view` gives it."""
Detail = Literal["changed", "notable", "shown", "all"]
"""The fields that differ from the start of the game; those too that differ from the kind's default; all that
are neither blank nor hidden; or all."""

_NOTHING = object()


def is_blank(value: Any) -> bool:
    return value is None or value is False or value in ("", UNKNOWN, [], {})


def mark_of(place: dict[str, Any]) -> str:
    """An empty list, or a `none`, is no mark."""
    mark: str = place.get("mark", "").strip()
    return "" if mark in ("nothing", "none") else mark


def _as_viewed(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_as_viewed(item) for item in value]
    if isinstance(value, dict):
        return {show(key, None): _as_viewed(item) for key, item in value.items()}
    return value if value is None or isinstance(value, int | float) else show(value, None)


class Sight:
    """All that it gives of the game as it stands comes from the view, so it can show no secret."""

    def __init__(self, game: Game, seat: int | None, locale: str | None = None) -> None:
        self.voice = voice_of(game, seat, locale)
        self.view, self.seat = game.view(seat), seat
        self.names = [player.label for player in game.players]
        self._program, self._first_slots = game.book.program, state_of(game).setup.first_slots
        self._changing = self._program.survey.assigned_through
        self._zones, self._hide = game.book.rulebook.zones, set(game.book.rulebook.display.hide)
        self._things: dict[str, Thing] = {thing.key: thing for thing in state_of(game).where}
        board = self.view.get("board", {})
        self.nodes: dict[str, Any] = {node["id"]: node for node in board.get("places", []) if "links" in node}
        """The places of a board that is a graph."""
        self.on_board = {place["id"] for place in board.get("places", [])}
        self.hands = {zone.label for zone in self._zones if zone.seen_by == "owner"}
        self.seen: dict[str, Seen] = {}
        self.places: dict[str, str] = {}
        self.owners: dict[str, int | None] = {}
        for seat_number, player in enumerate(self.view["players"]):
            self._index(player, "", seat_number)
        for thing in self.view["things"] + self.view["effects"]:
            self._index(thing, "", None)
        for label, things in self.zones(None, everything=True):
            for thing in things:
                self._index(thing, label, None)

    def _index(self, thing: Seen, place: str, owner: int | None) -> None:
        if "id" in thing:
            key, owner = thing["id"], thing.get("owner", owner)
            self.seen[key], self.places[key], self.owners[key] = thing, place, owner
            for label, things in self.zones(thing, everything=True):
                for inner in things:
                    self._index(inner, f"{label} ({thing['label']})", owner)

    def _hides(self, name: str, kind: int | None) -> bool:
        return name in self._hide or (
            kind is not None and f"{self._program.kinds[kind].name}.{name}" in self._hide
        )

    def shows(self, thing: Seen) -> bool:
        kinds = self._things[thing["id"]].kinds if "id" in thing else ()
        return not any(self._program.kinds[kind].name in self._hide for kind in kinds)

    def kind_label(self, thing: Seen) -> str:
        return self._program.kinds[self._things[thing["id"]].origin.kind].label

    def zones(self, holder: Seen | None, everything: bool = False) -> Iterator[tuple[str, list[Seen]]]:
        """The label and things of each zone of `holder`, or of the table, that is neither empty nor hidden."""
        kinds = self._things[holder["id"]].kinds if holder else (None,)
        contents = (holder or self.view)["zones"]
        for zone in self._zones:
            if zone.kind not in kinds or zone.name not in contents:
                continue
            things = contents[zone.name]
            if everything:
                yield zone.label, things
            elif not (
                self._hides(zone.name, zone.kind) or self._hides(self._program.kinds[zone.content].name, None)
            ):
                things = [thing for thing in things if self.shows(thing)]
                if things:
                    yield zone.label, things

    def states(self) -> list[str]:
        return [
            fact(slot.label, value)
            for slot in self._program.states
            if not (is_blank(value := self.view["state"][slot.name]) or self._hides(slot.name, None))
            and not (value == 0 and self._first_slots[slot.index] == 0)
        ]

    def _usual(self, slot: Slot, thing: Thing, detail: Detail) -> Any:
        """The value of a field that goes without saying."""
        default = self._program.kinds[thing.origin.kind].settings.get(slot.index, _NOTHING)
        firsts = self._first_slots[slot.index]
        first = firsts.get(thing, default)
        if thing.seat >= 0:
            # A player's 10 lives are news even at the start; a count that is still nought is not.
            return 0 if first == 0 and slot.name != "score" else _NOTHING
        is_its_own = thing.origin.settings.get(slot.index, _NOTHING) != default
        if first is _NOTHING or isinstance(first, Formula) or (is_its_own and detail == "notable"):
            return _NOTHING
        return _as_viewed(first)

    def fields(self, seen: Seen, detail: Detail) -> Iterator[tuple[str, Any]]:
        thing = self._things[seen["id"]]
        for slot in self._program.fields:
            if slot.kind not in thing.kinds:
                continue
            value = seen["fields"][slot.name]
            if detail == "all":
                yield slot.label, value
                continue
            if is_blank(value) or any(self._hides(slot.name, kind) for kind in thing.kinds):
                continue
            if detail == "changed" and self._changing.isdisjoint(
                (slot.index, kind) for kind in (None, *thing.kinds)
            ):
                continue
            usual = _NOTHING if detail == "shown" else self._usual(slot, thing, detail)
            if isinstance(value, dict) and isinstance(usual, dict) and value.keys() >= usual.keys():
                value = {key: item for key, item in value.items() if item != usual.get(key)}
            elif value == usual:
                continue
            if not is_blank(value):
                yield slot.label, value

    def facts(self, thing: Seen, detail: Detail) -> list[str]:
        return [fact(label, value) for label, value in self.fields(thing, detail)]
