"""Foresees the cost of exact odds, so that what is out of reach is refused before any work starts.

Each estimate follows the method that `odds` picks. A step is about one addition of small numbers in a loop.
"""

from math import comb, log2, log10
from typing import NamedTuple

from .arithmetic import COMPARISONS
from .errors import DiceError
from .extent import extent, joint_bounds
from .extra_dice import most_tallies, possible_tallies
from .modifiers import MOST_EXPLOSIONS
from .reach import die_spread
from .trees import Constant, Dice, Die, Operation, Pool, added_even_dice, worth
from .weights import is_scattered, is_worth_sliding

MOST_ODDS = 100_000
# Python refuses to print a whole number of more than 4,300 digits.
MOST_DIGITS = 4_000
MOST_DIGITS_IN_ALL = 20_000_000
MOST_STEPS = 150_000_000
# icepool recurses once per value.
MOST_VALUES_TO_SORT = 500

_HINT = "Use fewer or smaller dice. These can still be rolled."


class _Effort(NamedTuple):
    """Upper bounds on the number of totals, the bits of the sum of their weights, and the work."""

    totals: int
    bits: float
    steps: float


def check_effort(dice: Dice) -> None:
    _effort(dice)


def _effort(dice: Dice | int) -> _Effort:
    match dice:
        case int() | Constant():
            return _Effort(1, 0, 0)
        case Die(faces=faces):
            return _checked(len(set(map(worth, faces))), log2(len(faces)), len(faces))
        case Pool():
            return _pool_effort(dice)
    assert isinstance(dice, Operation)
    op, (totals, bits, steps) = dice.op, _effort(dice.operands[0])
    bounds = extent(dice.operands[0])[:2]
    steps += 3 * totals
    for operand in dice.operands[1:]:
        other, spread = _effort(operand), bounds[1] - bounds[0]
        even = added_even_dice(op, operand)
        is_ranked = op in ("min", "max") or op in COMPARISONS
        pairs = totals + other.totals if is_ranked else totals * other.totals
        if even and is_worth_sliding(totals, spread, *even):
            steps += (even[0] + 1) * (spread + other.totals) * _product_steps(0, bits + other.bits)
        else:
            steps += other.steps + (5 if is_ranked else 1) * pairs * _product_steps(bits, other.bits)
        bounds = joint_bounds(op, bounds, extent(operand)[:2])
        totals, bits, steps = _checked(min(pairs, bounds[1] - bounds[0] + 1), bits + other.bits, steps)
    return _checked(totals, bits, steps)


def _pool_effort(pool: Pool) -> _Effort:
    """Every case of a rolled count or rolled sides is taken to cost as much as the largest."""
    modifiers, count = pool.modifiers, extent(pool.count).high
    counts, sides = _effort(pool.count), _effort(pool.rolled_sides or 0)
    faces = range(1, extent(pool.rolled_sides).high + 1) if pool.rolled_sides else pool.faces
    tallies = possible_tallies(faces, modifiers) if modifiers.counts_extra_dice else None
    values, spread = (len(tallies), 1 + MOST_EXPLOSIONS) if tallies else die_spread(faces, modifiers)

    # The common denominator of dice of up to n sides has under 1.5 n bits.
    throw_bits = min(sides.totals * log2(len(faces)), 1.5 * len(faces))
    throws = (2 if modifiers.rerolls_once else 1) * (1 + MOST_EXPLOSIONS if modifiers.explodes else 1)
    die_bits = throws * throw_bits
    bits = count * die_bits
    die_steps = 10 * (len(faces) + values)
    if modifiers.explodes:
        exploding = sum(map(modifiers.explodes_on.holds, map(worth, faces))) if modifiers.explodes_on else 1
        die_steps += 2 * MOST_EXPLOSIONS * exploding * values

    kept = modifiers.kept(count)
    if modifiers.success and not tallies:
        values, spread = (2 if len(kept) == count else 3), 1
    totals = len(kept) * spread + 1
    if is_scattered(values, spread) and totals > 1:
        totals = min(totals, comb(min(values, MOST_ODDS) + len(kept) - 1, len(kept)))
    if tallies and modifiers.selections:
        totals = extent(pool).high + 1
        pairs = count * most_tallies(tallies, count, modifiers) * len(tallies)
        case_steps = pairs * (4 + _product_steps(die_bits, bits))
    elif len(kept) < count:
        case_steps = _sorting_steps(count, kept, values, spread, bits, modifiers.success is None)
    elif count == 1 or (isinstance(faces, range) and not modifiers.rerolls and throws == 1):
        case_steps = 4 * totals * _product_steps(0, bits)
    else:
        rows = count * totals if is_scattered(values, spread) else totals
        case_steps = 2 * rows * values * _product_steps(die_bits, bits)

    cases = counts.totals * sides.totals
    mixing = 0 if cases == 1 else totals * _product_steps(bits / 2, bits / 2)
    steps = counts.steps + sides.steps + sides.totals * die_steps + cases * (100 + case_steps + mixing)
    bounds = extent(pool)
    return _checked(min(cases * totals, bounds.high - bounds.low + 1), bits + counts.bits + sides.bits, steps)


def _sorting_steps(count: int, kept: range, values: int, spread: int, bits: float, adds: bool) -> float:
    """Fitted to icepool's times for pools that keep or drop."""
    if not kept:
        return 0
    depth = min(count - kept.start, kept.stop)
    if depth == 1 and adds:
        return 20 * values * _product_steps(bits / 2, bits / 2)
    if values > MOST_VALUES_TO_SORT:
        raise DiceError(
            f"Odds for keeping or dropping need dice of at most {MOST_VALUES_TO_SORT} values.", _HINT
        )
    width = len(kept) + (10 if depth > len(kept) else 0)
    sums = min(spread * width, comb(values + width - 1, width))
    return 10_000 + values * (sums * (depth + 4) ** 2 + 2 * count**2) * (1 + bits / 3_000)


def _product_steps(left_bits: float, right_bits: float) -> float:
    return 2 + (left_bits + right_bits) / 3_000 + left_bits * right_bits / 60_000


def _checked(totals: int, bits: float, steps: float) -> _Effort:
    digits = bits * log10(2)
    if totals > MOST_ODDS:
        raise DiceError(f"These dice have too many totals for odds: the limit is {MOST_ODDS:,}.", _HINT)
    if digits > MOST_DIGITS or totals * digits > MOST_DIGITS_IN_ALL:
        limits = f"{MOST_DIGITS:,} digits in one denominator and {MOST_DIGITS_IN_ALL:,} in all"
        raise DiceError(f"The exact odds are too long to write: the limits are {limits}.", _HINT)
    if steps > MOST_STEPS:
        raise DiceError("The exact odds of these dice would take too long to work out.", _HINT)
    return _Effort(totals, bits, steps)
