"""What the features need to know of a rulebook, worked out once: its questions' names, and what each kind has."""

import contextlib
from collections import Counter
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from ..compiled import PLAYER
from ..compiled.operations import Nature
from ..compiled.rulebook import Rulebook
from ..compiled.types import Type
from ..runtime.errors import RuleError
from ..runtime.machine import evaluate
from ..runtime.program import Program, Site
from ..runtime.state import Setup
from ..runtime.values import Thing
from .askings import UNKNOWN, Asking, menus_of, sites_of

_MOST_PAIRED = 100
_LINKS = ("links", "neighbours")
_UNREAD = ("text", "point", "shape", "dice", "zone", "table", "roll")


class Reading(NamedTuple):
    """A field or a global variable."""

    column: int
    name: str
    seen_by: str


class Outline(NamedTuple):
    """What can be read of the things of one kind."""

    plain: list[Reading]
    """The fields that hold only numbers and constants."""
    pointing: list[Reading]
    """Those that hold things."""
    is_fixed: bool
    """All see the plain fields, and play changes none."""
    links: int | None
    """For a place on a graph, the column of its links."""
    square: tuple[int, int] | None
    """For a place on a grid, those of its column and row."""
    spot: int | None
    """For a piece on a table top, that of its shape or point."""
    stands_on: list[int]
    """The columns that may name the place where it is."""
    marks: list[Reading]
    """For a place, the fields that name a player."""

    @property
    def is_place(self) -> bool:
        return self.links is not None or self.square is not None


def _holds_things(type_: Type) -> bool:
    return type_.tag in ("kind", "design") or any(map(_holds_things, type_.of))


def _milestones(rulebook: Rulebook) -> set[str]:
    """The names by which a seat has, or is offered, a thing whose own rules end the game or set a global variable.

    Where hardly anybody wins, such a thing is likely to be what the quest is about.
    """
    own = [[method.function for method in thing.methods] for thing in rulebook.things]
    held = [(it.holder, it.body) for it in rulebook.hooks]
    for holder, body in held + [(it.holder, rulebook.events[it.event].function) for it in rulebook.actions]:
        if holder and holder.thing is not None and body is not None:
            own[holder.thing].append(body)
    return {
        name
        for thing, functions in zip(rulebook.things, own, strict=True)
        if any(rulebook.graph.uses[it].has("set_state", "finish") for it in functions)
        for zones in [[it.name for it in rulebook.zones if it.content in rulebook.lineages[thing.kind]]]
        for name in [f"is {thing.name}", *[f"my {zone} has {thing.name}" for zone in zones]]
    }


class Lexicon:
    def __init__(self, program: Program) -> None:
        self._rulebook = rulebook = program.rulebook
        self._changing = set(program.changing_columns)
        self.sites, self.menus = sites_of(rulebook), menus_of(rulebook)
        self.milestones = _milestones(rulebook)
        has_chance = any(it.has("roll", "shuffle", "shuffled", "random") for it in rulebook.graph.uses)
        self.is_tactical = not (has_chance or program.has_secrets)
        self._place_kinds: set[int] = set()
        self._named_places: dict[Setup, list[tuple[str, Thing]]] = {}
        kinds = range(len(rulebook.kinds))
        self._place_kinds = {kind for kind in kinds if self._outline(kind).is_place}
        self.outlines = [self._outline(kind) for kind in kinds]
        self.kind_names = [kind.name for kind in rulebook.kinds]
        self.states = [
            Reading(slot.index, slot.name, slot.seen_by)
            for slot, entry in zip(program.states, rulebook.states, strict=True)
            if slot.seen_by == "all" and entry.type.innermost.tag not in _UNREAD and slot.name[0] != "_"
        ]
        self.table_zones = [
            zone for zone, entry in zip(program.zones, rulebook.zones, strict=True) if entry.kind is None
        ]
        declared = [thing for copies in program.things for thing in copies]
        self.fixtures = {
            it: None for it in declared if it.origin.zones or self.outlines[it.origin.kind].marks
        }
        """The declared things that are worth a look even when they lie in no zone, and nobody owns them."""
        self.fixture_kinds = {
            kind
            for kind in self._place_kinds & program.listed_kinds
            if program.kinds[kind].zones or self.outlines[kind].marks
        }
        """The same, for places that play makes."""
        self.nodes: list[Thing] = [it for it in declared if self.outlines[it.origin.kind].links is not None]
        self.on_board = {
            above
            for kind, it in enumerate(self.outlines)
            if it.is_place or it.spot is not None or it.stands_on
            for above in rulebook.lineages[kind]
        }
        """The kinds of which some things have a place on the board, whatever their zone."""
        self.holding = {
            above for kind in kinds if program.kinds[kind].zones for above in rulebook.lineages[kind]
        }
        """Those of which some have zones."""
        decks = {it.content for it in rulebook.zones if it.kind == PLAYER and it.seen_by == "nobody"}
        self.counted_kinds = {kind for kind in kinds if decks & rulebook.lineages[kind]}
        """The kinds that may lie in a player's own deck, where only memory can count them."""
        designs = Counter(above for thing in rulebook.things for above in rulebook.lineages[thing.kind])
        self.paired_kinds = {kind for kind in kinds if designs[kind] <= _MOST_PAIRED} - self.counted_kinds
        """Those of so few designs that it can be learnt what each one, held in secret, calls for."""
        self.fixed_aspects: dict[object, dict[tuple[Thing, str, bool], list[tuple[str, float]]]] = {}
        self.roads: Any = None
        """These two are caches: of what things always show, by set-up, and of the distances on a graph."""

    def _outline(self, kind: int) -> Outline:
        rulebook = self._rulebook
        lineage = rulebook.lineages[kind]
        fields = [(column, it) for column, it in enumerate(rulebook.fields) if it.kind in lineage]
        public = [(column, it) for column, it in fields if it.seen_by == "all"]
        numbers = {it.name: column for column, it in public if it.type.tag == "int"}
        square = (numbers["column"], numbers["row"]) if "column" in numbers and "row" in numbers else None
        joining = [
            column
            for column, it in public
            if it.name in _LINKS and it.type.tag == "list" and it.type.item.tag == "kind"
        ]
        spots = [column for column, it in public if it.type.plain.tag in ("shape", "point")]
        read = [
            (Reading(column, it.name, it.seen_by), it.type)
            for column, it in fields
            if it.seen_by != "nobody"
            and it.type.innermost.tag not in _UNREAD
            and (it.name[0] != "_" or _holds_things(it.type))
            and column not in (*joining, *(square or ()))
            and not (square and it.name == "columns")
            and not (joining and it.type.tag == "list" and it.type.item.kind in lineage)
        ]
        plain = [reading for reading, type_ in read if not _holds_things(type_)]
        single = [
            (it, type_.plain) for it, type_ in read if it.seen_by == "all" and type_.plain.tag == "kind"
        ]
        return Outline(
            plain,
            [reading for reading, type_ in read if _holds_things(type_)],
            all(it.seen_by == "all" and it.column not in self._changing for it in plain),
            joining[0] if joining else None,
            square,
            spots[0] if spots else None,
            [it.column for it, type_ in single if type_.kind in self._place_kinds],
            [it for it, type_ in single if type_.kind == PLAYER and (joining or square)],
        )

    def named_places(self, setup: Setup) -> list[tuple[str, Thing]]:
        """The values that always stand for one place of the board, such as `value capital = …`."""
        if setup not in self._named_places:
            first, found = setup.first_state, []
            assert first
            for event in self._rulebook.events if self._place_kinds else ():
                if event.sort != "value" or event.arity or event.function is None:
                    continue
                if first.program.survey.natures.get(event.function) == Nature.FIXED:
                    with contextlib.suppress(RuleError):
                        found.append(
                            (event.name, evaluate(first, first.program.functions[event.function], 0))
                        )
            self._named_places[setup] = [
                (name, it)
                for name, it in found
                if type(it) is Thing and it.copy and it.origin.kind in self._place_kinds
            ]
        return self._named_places[setup]

    def site(self, site: Site) -> Asking:
        return self.sites.get(site.at, UNKNOWN)


_lexicons: WeakKeyDictionary[Program, Lexicon] = WeakKeyDictionary()


def lexicon_of(program: Program) -> Lexicon:
    if program not in _lexicons:
        _lexicons[program] = Lexicon(program)
    return _lexicons[program]
