"""The exact chance of each total."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction

from .arithmetic import UNARY
from .effort import check_effort
from .extra_dice import die_tallies, success_weights
from .modifiers import MOST_EXPLOSIONS, Modifiers
from .trees import Constant, Dice, Die, Operation, Pool, added_even_dice, highest_worth, worth
from .weights import Weights, even_sum, gathered, is_worth_sliding, joined, mixed, repeated, with_even_dice


def distribution(dice: Dice) -> dict[int, Fraction]:
    """Every total that can come up, in order, with its chance. `effort` sets the limits."""
    check_effort(dice)
    weights = _weights(dice)
    whole = sum(weights.values())
    return {total: Fraction(weights[total], whole) for total in sorted(weights)}


def _weights(dice: Dice | int) -> Weights:
    match dice:
        case int(value) | Constant(value):
            return {value: 1}
        case Die(faces=faces):
            return Counter(map(worth, faces))
        case Pool():
            return _pool_weights(dice)
    assert isinstance(dice, Operation)
    weights = _weights(dice.operands[0])
    if dice.op in UNARY:
        return gathered((UNARY[dice.op](total), weight) for total, weight in weights.items())
    for operand in dice.operands[1:]:
        even = added_even_dice(dice.op, operand)
        if even and is_worth_sliding(len(weights), max(weights) - min(weights), *even):
            weights = with_even_dice(weights, *even)
        else:
            weights = joined(dice.op, weights, _weights(operand))
    return weights


def _pool_weights(pool: Pool) -> Weights:
    if even := added_even_dice("+", pool):
        return even_sum(*even)
    counts = _weights(pool.count)
    dice = [(1, pool.faces)]
    if pool.rolled_sides:
        dice = [(share, range(1, sides + 1)) for sides, share in _weights(pool.rolled_sides).items()]
    cases = []
    for share, faces in dice:
        total_of = _totals_by_count(faces, pool.modifiers)
        cases += [(share * weight, total_of(count)) for count, weight in counts.items()]
    return cases[0][1] if len(cases) == 1 else mixed(cases)


def _totals_by_count(faces: Sequence[Hashable], modifiers: Modifiers) -> Callable[[int], Weights]:
    """Works one die out once, for pools of any number of them."""
    if not modifiers.counts_extra_dice:
        die = _die_weights(faces, modifiers)
        return lambda count: _counted(die, count, modifiers)
    tallies = die_tallies(_throw_weights(faces, modifiers), highest_worth(faces), modifiers)
    if modifiers.selections:
        return lambda count: success_weights(tallies, count, modifiers)
    die = success_weights(tallies, 1, modifiers)
    return lambda count: repeated(die, count) if count else {0: 1}


def _throw_weights(faces: Sequence[Hashable], modifiers: Modifiers) -> Weights:
    """One throw, after its rerolls."""
    throw: Weights = dict(Counter(map(worth, faces)))
    if modifiers.rerolls:
        standing = {value: weight for value, weight in throw.items() if not modifiers.is_rerolled(value)}
        if modifiers.rerolls_once:
            again = len(faces) - sum(standing.values())
            throw = {value: again * throw[value] + len(faces) * standing.get(value, 0) for value in throw}
        else:
            throw = standing
    return throw


def _die_weights(faces: Sequence[Hashable], modifiers: Modifiers) -> Weights:
    """One die, after its rerolls and explosions."""
    throw = _throw_weights(faces, modifiers)
    if not modifiers.explodes:
        return throw
    highest = highest_worth(faces)
    exploding = {value: weight for value, weight in throw.items() if modifiers.is_exploding(value, highest)}
    die = throw
    for _ in range(MOST_EXPLOSIONS if exploding else 0):
        whole = sum(die.values())
        final = [(value, weight * whole) for value, weight in throw.items() if value not in exploding]
        die = gathered([*final, *joined("+", exploding, die).items()])
    return die


def _counted(die: Weights, count: int, modifiers: Modifiers) -> Weights:
    """The total of `count` such dice, after keeping and counting successes."""
    kept, success = modifiers.kept(count), modifiers.success
    if not kept:
        return {0: 1}
    if len(kept) == count:
        if success:
            die = gathered((int(success.holds(value)), weight) for value, weight in die.items())
        return repeated(die, count)

    # Slow to import, and most dice do without it.
    import icepool  # type: ignore[import-untyped]

    ranks = slice(kept.start, kept.stop)
    if success:
        # All that matters of a die is whether it is below the threshold, on it or above it.
        mark = success.number
        die = gathered((max(mark - 1, min(mark + 1, value)), weight) for value, weight in die.items())
        successes = [value for value in die if success.holds(value)]
        return dict(icepool.Die(die).pool(count)[ranks].keep_outcomes(successes).size().items())
    if kept.stop == count:
        return dict(icepool.Die(die).highest(count, len(kept)).items())
    if kept.start == 0:
        return dict(icepool.Die(die).lowest(count, len(kept)).items())
    return dict(icepool.Die(die).pool(count)[ranks].sum().items())
