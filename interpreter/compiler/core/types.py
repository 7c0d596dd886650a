"""The language's types."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .symbols import Enum, Kind


@dataclass(frozen=True)
class Type:
    tag: str
    of: tuple[Type, ...] = ()
    kind: Kind | None = None
    enum: Enum | None = None
    is_self: bool = False
    """Written `Self`: for each thing, the kind just below the one that declares it."""

    @property
    def item(self) -> Type:
        return self.of[-1]

    @property
    def plain(self) -> Type:
        """Without its `?`."""
        return self.item if self.tag == "maybe" else self

    def __str__(self) -> str:
        return self._written

    @cached_property
    def _written(self) -> str:
        if named := self.kind or self.enum:
            return named.name
        shapes = {"list": "[{}]", "map": "{{{}: {}}}", "maybe": "{}?", "zone": "Zone({})"}
        shapes |= {"table": "Table({})", "roll": "Roll({})"}
        return shapes.get(self.tag, self.tag).format(*self.of)


INT, REAL, BOOL, TEXT, POINT, SHAPE, DICE = map(
    Type, ("int", "real", "bool", "text", "point", "shape", "dice")
)
BASIC = {sort.tag: sort for sort in (INT, REAL, BOOL, TEXT, POINT, SHAPE, DICE)}
NONE = Type("none")
VOID = Type("nothing")
"""What a rule with no result gives."""
UNKNOWN = Type("anything")
"""The items of `[]`."""
FACE = Type("face")
"""A number or a constant, as on a die."""
BROKEN = Type("broken")
"""Of a name whose declaration had a fault. Using it stops the statement without a second message."""


DEEPEST_TYPE = 8


def list_of(item: Type) -> Type:
    return Type("list", (item,))


def map_of(key: Type, value: Type) -> Type:
    return Type("map", (key, value))


def maybe(inner: Type) -> Type:
    return inner if inner.tag in ("maybe", "none") else Type("maybe", (inner,))


def holding(tag: str, kind: Kind) -> Type:
    """A zone, a table or a roll, of things of that kind."""
    return Type(tag, (kind.type,))


def fits(given: Type, wanted: Type) -> bool:
    """Whether a value can stand as it is. Lists and maps are values, so they follow their items."""
    if given is wanted or given == wanted or given is UNKNOWN:
        return True
    if wanted.tag == "maybe":
        return given is NONE or fits(given.plain, wanted.item)
    if given.kind and wanted.kind:
        return wanted.kind in given.kind.lineage
    if wanted is FACE:
        return given.tag in ("int", "enum")
    return given.tag == wanted.tag and bool(given.of) and all(map(fits, given.of, wanted.of))


def common(first: Type, second: Type) -> Type | None:
    """The narrowest type that both can be made into."""
    if fits(first, second):
        return second
    if fits(second, first):
        return first
    if first is NONE or second is NONE:
        return maybe(second if first is NONE else first)
    if "maybe" in (first.tag, second.tag):
        inner = common(first.plain, second.plain)
        return maybe(inner) if inner and fits(first.plain, inner) and fits(second.plain, inner) else None
    if first.kind and second.kind:
        return next(kind for kind in first.kind.lineage if kind in second.kind.lineage).type
    tags = {first.tag, second.tag}
    if tags <= {"int", "real", "roll"} and len(tags) == 2:
        return REAL if "real" in tags else INT
    if tags == {"int", "dice"}:
        return DICE
    if tags == {"list", "zone"}:
        return common(list_of(first.item), list_of(second.item))
    if len(tags) == 1 and first.of:
        parts = [common(*pair) for pair in zip(first.of, second.of, strict=True)]
        joined = Type(first.tag, tuple(part for part in parts if part))
        return joined if all(parts) and fits(first, joined) and fits(second, joined) else None
    return None


def is_vague(sort: Type) -> bool:
    return sort is UNKNOWN or sort is NONE or any(map(is_vague, sort.of))


def for_receiver(sort: Type, receiver: Kind) -> Type:
    """`sort` with `Self` worked out."""
    if sort.is_self and sort.kind in receiver.lineage[1:]:
        return receiver.lineage[receiver.lineage.index(sort.kind) - 1].type
    return replace(sort, of=tuple(for_receiver(part, receiver) for part in sort.of)) if sort.of else sort


def described(sort: Type) -> str:
    words = {"int": "a whole number", "real": "a real number", "bool": "true or false", "text": "a text"}
    words |= {"dice": "dice", "point": "a point", "none": "`none`", "nothing": "no value", "roll": "a roll"}
    if sort.tag == "list":
        return "an empty list" if sort.item is UNKNOWN else f"a list (`{sort}`)"
    return words.get(sort.tag, f"a `{sort}`")


def nesting(sort: Type) -> int:
    return (sort.tag in ("list", "map")) + max(map(nesting, sort.of), default=0)
