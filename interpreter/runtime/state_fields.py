"""How a field of `State` is declared. Cloning, sampling, explaining and exact odds all follow from that declaration."""

import dataclasses
from collections.abc import Callable
from enum import Enum, auto
from functools import cache
from typing import Any, TypeVar

S = TypeVar("S")


class Role(Enum):
    SETTING = auto()
    """How the game is played. Rules never change it."""
    POSITION = auto()
    """Bears on what happens next. Samples and explanations exchange the things in it, and exact odds compare it."""
    DERIVED = auto()
    """Holds things, which are exchanged as in a position; but it follows from the position, so odds ignore it."""
    LAYOUT = auto()
    """Part of the position, but too large to treat blindly. Samples, explanations and odds each have code for it."""
    RECORD = auto()
    """The past, and counters. Two games that differ only here go on alike."""


class Clone(Enum):
    """What a clone does with a field, as the Python that gives its value."""

    SHARES = "original.{}"
    COPIES = "original.{}.copy()"
    STARTS_EMPTY = "[]"


def declared(role: Role, first: Any = dataclasses.MISSING, clone: Clone = Clone.SHARES) -> Any:
    """`first` is the field's first value, or `list` or `dict` for an empty one."""
    metadata = {"role": role, "clone": clone}
    if first is list or first is dict:
        return dataclasses.field(default_factory=first, metadata=metadata)
    return dataclasses.field(default=first, metadata=metadata)


@cache
def names_of(state: type, *roles: Role) -> tuple[str, ...]:
    return tuple(field.name for field in dataclasses.fields(state) if field.metadata["role"] in roles)


def copier(state: type[S]) -> Callable[[S], S]:
    """A function that copies each field in a line of its own, since a loop would triple the cost of a clone."""
    lines = [
        f"    copy.{field.name} = {field.metadata['clone'].value.format(field.name)}"
        for field in dataclasses.fields(state)  # type: ignore[arg-type]
    ]
    namespace: dict[str, Any] = {"new": object.__new__, "State": state}
    exec("\n".join(["def copied(original):", "    copy = new(State)", *lines, "    return copy"]), namespace)
    copied: Callable[[S], S] = namespace["copied"]
    return copied
