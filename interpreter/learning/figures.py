"""The figures of a position: named numbers for what a seat sees of it, whatever the question."""

import math
from operator import attrgetter

from ..runtime.values import Thing, Zone
from .aspects import Eye, Numbers, add
from .places import Map, Spot

_MOST_SEEN = 40
"""Only so many things are looked at in a zone, from the top."""
_FEW = 6
"""Beyond so many, a heap of cards or of nobody's things is only counted."""
_MOST_DEPTH = 2
_LINEAR_UP_TO = 16.0


def tamed(number: float) -> float:
    """Large numbers grow only as their root."""
    if number > _LINEAR_UP_TO:
        return 8.0 * math.sqrt(number) - _LINEAR_UP_TO
    return _LINEAR_UP_TO - 8.0 * math.sqrt(-number) if number < -_LINEAR_UP_TO else number


def lead_of(scores: list[int], seat: int) -> float:
    """Over the best of the others."""
    return float(scores[seat]) - float(max(scores[:seat] + scores[seat + 1 :], default=0))


def add_coordinates(out: Numbers, prefix: str, spot: Spot, seat: int) -> None:
    """Players face each other across a table top, so there each seat has coordinates of its own."""
    if spot.node is None:
        suffix = f" for {seat}" if spot.is_on_table else ""
        add(out, f"{prefix}x{suffix}", spot.x)
        add(out, f"{prefix}y{suffix}", spot.y)


class Overview:
    """Goes once over the table. Of the rivals, only the one with the best score is looked at closely."""

    def __init__(self, eye: Eye, board: Map) -> None:
        self._eye, self._board = eye, board
        self.figures: Numbers = {}
        self.landmarks: dict[str, list[Spot]] = {}
        """Where things stand, by side, zone and kind."""
        self.marks: set[str] = set()
        """The landmarks that are players' marks on places."""
        self._followed: set[str] = set()
        self.pieces: list[Spot] = []
        """Where the seat's own things stand, of those that are in the open."""
        self.held: list[str] = []
        """The designs of the few things that the seat holds in secret, such as its goals."""
        game, lexicon = eye.game, eye.lexicon
        rivals = game.players[eye.seat + 1 :] + game.players[: eye.seat]
        self._rival = max(rivals, key=game.slots[0].__getitem__, default=None)
        for column, name, _ in lexicon.states:
            if value := game.slots[column]:
                eye.value(self.figures, name, value, True)
        for player in (eye.player, *rivals):
            if player is eye.player or player is self._rival:
                eye.thing(self.figures, f"{eye.side(player)}.", player, True)
            self._zones_of(player, player, 0)
        for zone in lexicon.table_zones:
            self._zone(zone, None, None, 0)
        for name, place in lexicon.named_places(game.setup):
            if eye.sees(place) and (spot := board.own_spot(place)):
                self.landmarks.setdefault(name, []).append(spot)
        for thing in self._loose_things():
            if game.where.get(thing, True) is None and eye.sees(thing):
                owner = game.owners.get(thing)
                if owner:
                    group = self._prefix(owner) + lexicon.kind_names[thing.origin.kind]
                    add(self.figures, group, 1.0)
                    self._describe(thing, owner, group)
                    self._locate(thing, board.stand_of(thing), group, owner, True)
                self._marks(thing)
                self._zones_of(thing, owner, 1)

    def _loose_things(self) -> list[Thing]:
        """Those that may matter though they lie in no zone."""
        game, lexicon = self._eye.game, self._eye.lexicon
        others = {thing for kind in lexicon.fixture_kinds for thing in game.every[kind]}
        others.update([it for it in game.owners if game.where[it] is None and it not in game.effects])
        return [*lexicon.fixtures, *sorted(others.difference(lexicon.fixtures), key=attrgetter("serial"))]

    def _prefix(self, owner: Thing | None) -> str:
        if owner is None:
            return ""
        return "my " if owner is self._eye.player else "rival " if owner is self._rival else "other "

    def _zones_of(self, holder: Thing, owner: Thing | None, depth: int) -> None:
        game = self._eye.game
        for column, _ in holder.origin.zones:
            if game.contents[zone := game.slots[column][holder]]:
                self._zone(zone, owner, self._board.own_spot(holder), depth)

    def _zone(self, zone: Zone, zone_owner: Thing | None, spot: Spot | None, depth: int) -> None:
        """`spot` is that of its holder."""
        eye, figures = self._eye, self.figures
        game, lexicon = eye.game, eye.lexicon
        if not (pile := game.contents[zone]):
            return
        zone_group = self._prefix(zone_owner) + zone.name
        figures[zone_group] = figures.get(zone_group, 0.0) + len(pile)
        is_open, is_few = zone.seen_by == "all", len(pile) <= _FEW
        is_described = (
            (is_few or zone.holds not in lexicon.counted_kinds) if zone_owner else is_few and not depth
        )
        is_on_board = spot is not None or zone.holds in lexicon.on_board
        has_zones = depth < _MOST_DEPTH and zone.holds in lexicon.holding
        is_held = is_few and not is_open and zone_owner is eye.player and zone.holds in lexicon.paired_kinds
        if not (is_described or is_on_board or has_zones or game.owners):
            return
        for thing in pile[-_MOST_SEEN:]:
            if (eye.is_hooked or not is_open) and not eye.sees(thing):
                continue
            owner, group = game.owners.get(thing, zone_owner), zone_group
            if owner is not zone_owner:
                group = self._prefix(owner) + zone.name
                add(figures, group, 1.0)
            if is_described or owner is not zone_owner:
                self._describe(thing, owner, group)
            if is_held:
                self.held.append(thing.origin.name)
            if is_on_board:
                self._locate(thing, spot or self._board.stand_of(thing), group, owner, is_open)
                self._marks(thing)
            if has_zones:
                self._zones_of(thing, owner, depth + 1)

    def _describe(self, thing: Thing, owner: Thing | None, group: str) -> None:
        if owner is None or owner is self._eye.player:
            add(self.figures, f"{group} has {thing.origin.name}", 1.0)
        if owner is None or owner is self._eye.player or owner is self._rival:
            self._eye.thing(self.figures, f"{group}.", thing, False)

    def _locate(
        self, thing: Thing, spot: Spot | None, group: str, owner: Thing | None, is_open: bool
    ) -> None:
        if spot:
            kind = self._eye.lexicon.kind_names[thing.origin.kind]
            self.landmarks.setdefault(f"{group} {kind}", []).append(spot)
            if owner and (owner is self._eye.player or owner is self._rival):
                self._followed.add(f"{group} {kind}")
            if is_open and owner is self._eye.player and spot not in self.pieces:
                self.pieces.append(spot)

    def _marks(self, place: Thing) -> None:
        eye = self._eye
        for column, name, _ in eye.lexicon.outlines[place.origin.kind].marks:
            if (player := eye.game.slots[column][place]) and (spot := self._board.spot_of(place)):
                group = f"{name}={eye.side(player)}"
                add(self.figures, f"{place.key}.{group}", 1.0)
                self.landmarks.setdefault(group, []).append(spot)
                self.marks.add(group)

    def add_surroundings(self, prefix: str, spots: list[Spot]) -> None:
        """How near these spots come to each sort of landmark."""
        for group, ends in self.landmarks.items():
            distance = min([self._board.nearest(spot, ends) for spot in spots])
            self.figures[f"{prefix}near {group}"] = 2.0 / (1.0 + distance)
            self.figures[f"{prefix}far from {group}"] = math.sqrt(distance)

    def add_bearings(self) -> None:
        if self.pieces:
            self.add_surroundings("", self.pieces)
        for group, spots in self.landmarks.items():
            for spot in spots if group in self._followed else ():
                add_coordinates(self.figures, f"{group} ", spot, self._eye.seat)
