"""Values that read nothing that play can change are worked out once in a game, and remembered.

Games with the same set-up also share their results, which saves time and must do nothing else. So a game that takes
over another's result pays for it exactly as if it had worked it out, with all the results that went into it.
"""

from dataclasses import dataclass
from typing import Any

from . import limits
from .program import Function
from .state import State
from .work import compared

MOST_REMEMBERED = 200_000


@dataclass(eq=False, slots=True)
class Remembered:
    key: tuple[Function, tuple[Any, ...]]
    value: Any
    parts: tuple["Remembered", ...]
    """The remembered values that it read."""
    work: int
    """What it cost, without its parts."""
    size: int
    """It and its parts, at all depths, are at most this many."""
    deepest_start: int
    """Working it out from nothing is known to stay within the limit on calls, if it starts no deeper than this."""


class Computation:
    """A remembered value that is being worked out."""

    __slots__ = ("deepest_start", "depth", "parts", "work_of_parts")

    def __init__(self, depth: int) -> None:
        self.depth = self.deepest_start = depth
        self.parts: dict[Remembered, None] = {}
        self.work_of_parts = 0


def _take_over(game: State, first: Remembered) -> None:
    own, pending, work = game.remembered, [first], 0
    for result in pending:
        if result.key not in own:
            own[result.key] = result
            work += result.work
            pending += result.parts
    game.toil(work)


def _compute(game: State, depth: int, key: tuple[Function, tuple[Any, ...]]) -> Remembered:
    """Its steps count as work, and not among the caller's steps."""
    fuel, work, outer = game.fuel, game.work, game.computing
    game.computing = computation = Computation(depth)
    game.fuel = allowed = max(fuel, limits.STEPS)
    try:
        value = key[0](game, depth, *key[1])
        steps = allowed - game.fuel
    finally:
        game.fuel, game.computing = fuel, outer
    game.toil(steps * limits.WORK_OF_A_REMEMBERED_STEP)
    parts = tuple(computation.parts)
    size = min(1 + sum([part.size for part in parts]), MOST_REMEMBERED + 1)
    # Only the set-up allows so many steps, so no game may take such a result over.
    deepest_start = computation.deepest_start if steps <= limits.STEPS else -1
    result = Remembered(key, value, parts, work - game.work - computation.work_of_parts, size, deepest_start)
    for memory in (game.remembered, game.setup.memo):
        if len(memory) < MOST_REMEMBERED:
            memory[key] = result
    return result


def _first_use(game: State, depth: int, key: tuple[Function, tuple[Any, ...]]) -> Remembered:
    work, result = game.work, game.setup.memo.get(key)
    if result and depth <= result.deepest_start and len(game.remembered) + result.size <= MOST_REMEMBERED:
        _take_over(game, result)
    else:
        result = _compute(game, depth, key)
    if game.computing:
        game.computing.work_of_parts += work - game.work
    return result


def remembering(function: Function, takes_lists: bool) -> Function:
    def recall(game: State, depth: int, *arguments: Any) -> Any:
        if takes_lists:
            compared(game, arguments)
        key = (function, arguments)
        try:
            result = game.remembered.get(key)
        except TypeError:  # A map cannot be a key.
            return function(game, depth, *arguments)
        if result is None:
            result = _first_use(game, depth, key)
        if outer := game.computing:
            outer.parts[result] = None
            outer.deepest_start = min(outer.deepest_start, result.deepest_start - (depth - outer.depth))
        return result.value

    return recall
