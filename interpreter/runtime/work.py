"""Charges for the operations that take only one step, however large the values that they go through."""

from typing import Any, TypeVar

from .limits import WORK_OF_A_STEP
from .state import State

Value = TypeVar("Value")

_CHARACTERS_IN_A_UNIT = 64
_MAY_BE_LARGE = frozenset([tuple, dict, str])


def scanned(game: State, items: Value) -> Value:
    """A list or map whose items are gone through once, but not looked into."""
    game.toil(2 * len(items))  # type: ignore[arg-type]
    return items


def compared(game: State, value: Value) -> Value:
    """A value that is about to be compared or hashed, with all that it holds."""
    work = 0
    pending: list[Any] = [value]
    for part in pending:
        if type(part) is tuple or type(part) is dict:
            inner = (*part, *part.values()) if type(part) is dict else part
            work += 4 * (WORK_OF_A_STEP + len(inner))
            if not _MAY_BE_LARGE.isdisjoint(map(type, inner)):
                work += WORK_OF_A_STEP * len(inner)
                pending += inner
        elif isinstance(part, str):
            work += len(part) // _CHARACTERS_IN_A_UNIT
    game.toil(work)
    return value
