"""Bounds on what a tree holds and can roll, found without rolling or counting."""

from functools import lru_cache, reduce
from typing import NamedTuple

from .arithmetic import BINARY, COMPARISONS, DIVISIONS
from .modifiers import MOST_EXPLOSIONS
from .trees import Constant, Dice, Die, Operation, Pool, highest_worth, lowest_worth


class Extent(NamedTuple):
    """No total lies outside `low` to `high`, though these may not come up themselves."""

    low: int
    high: int
    dice: int = 0
    parts: int = 1
    depth: int = 1


@lru_cache(maxsize=4096)
def extent(dice: Dice | int) -> Extent:
    match dice:
        case int(value) | Constant(value):
            return Extent(value, value)
        case Die(faces=faces):
            return Extent(lowest_worth(faces), highest_worth(faces), dice=1)
        case Pool():
            return _pool_extent(dice)
    assert isinstance(dice, Operation)
    operands = [extent(operand) for operand in dice.operands]
    low, high = operands[0][:2]
    if dice.op == "neg":
        low, high = -high, -low
    elif dice.op == "abs":
        low, high = max(0, low, -high), max(high, -low)
    else:
        op = dice.op
        low, high = reduce(lambda left, right: joint_bounds(op, left, right), (one[:2] for one in operands))
    return _above(operands, low, high, 0)


def joint_bounds(op: str, left: tuple[int, int], right: tuple[int, int]) -> tuple[int, int]:
    if op in COMPARISONS:
        return 0, 1
    seconds = list(right)
    if op in DIVISIONS:
        seconds = [divisor for divisor in (*right, -1, 1) if divisor and right[0] <= divisor <= right[1]]
    corners = [BINARY[op](first, second) for first in left for second in seconds]
    return min(corners), max(corners)


def _pool_extent(pool: Pool) -> Extent:
    count, modifiers = extent(pool.count), pool.modifiers
    below = [count] if isinstance(pool.count, Dice) else []
    if pool.rolled_sides:
        below.append(extent(pool.rolled_sides))
        low, high = 1, below[-1].high
    else:
        low, high = lowest_worth(pool.faces), highest_worth(pool.faces)
    if modifiers.success:
        low, high = 0, 1
    elif modifiers.explodes:
        low, high = joint_bounds("*", (low, high), (1, 1 + MOST_EXPLOSIONS))
    most = count.high * (1 + MOST_EXPLOSIONS if modifiers.counts_extra_dice else 1)
    kept = len(modifiers.kept(count.low)), len(modifiers.kept(most))
    return _above(below, *joint_bounds("*", kept, (low, high)), count.high)


def _above(below: list[Extent], low: int, high: int, dice: int) -> Extent:
    parts = depth = 0
    for part in below:
        dice += part.dice
        parts += part.parts
        depth = max(depth, part.depth)
    return Extent(low, high, dice, parts + 1, depth + 1)
