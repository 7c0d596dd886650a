"""Counts successes where each explosion adds a die to the pool, as in `3d6!cs>=5`.

Keeping and dropping then choose among all the dice thrown. All that matters of those is a tally: how many
lie below the values that succeed, how many succeed, and how many lie above.
"""

from collections import Counter
from collections.abc import Hashable, Sequence

from .modifiers import MOST_EXPLOSIONS, Modifiers
from .trees import highest_worth, worth
from .weights import Weights, gathered

Tally = tuple[int, int, int]
NO_DICE: Tally = (0, 0, 0)


def _tally_of(value: int, modifiers: Modifiers) -> Tally:
    success = modifiers.success
    assert success is not None
    if success.holds(value):
        return 0, 1, 0
    is_below = value < success.number or success.sign == ">"
    return (1, 0, 0) if is_below else (0, 0, 1)


def _caps(count: int, modifiers: Modifiers) -> Tally:
    """Past these numbers, one more such die changes nothing: keeping and dropping reach only so far in."""
    thrown = count * (1 + MOST_EXPLOSIONS)
    depth = min(thrown, sum(number for _, number in modifiers.selections))
    keeps = any(selection[0] == "k" for selection, _ in modifiers.selections)
    return depth, depth if keeps else thrown, depth


def _added(left: Tally, right: Tally, caps: Tally) -> Tally:
    return (
        min(left[0] + right[0], caps[0]),
        min(left[1] + right[1], caps[1]),
        min(left[2] + right[2], caps[2]),
    )


def _joined(left: Counter[Tally], right: Counter[Tally], caps: Tally) -> Counter[Tally]:
    tallies = Counter[Tally]()
    for first, first_weight in left.items():
        for second, second_weight in right.items():
            tallies[_added(first, second, caps)] += first_weight * second_weight
    return tallies


def die_tallies(throw: Weights, highest: int, modifiers: Modifiers) -> Counter[Tally]:
    """The weight of each tally of one die and its extra dice. `throw` is one throw, after its rerolls."""
    exploding, final = Counter[Tally](), Counter[Tally]()
    for value, weight in throw.items():
        (exploding if modifiers.is_exploding(value, highest) else final)[_tally_of(value, modifiers)] += (
            weight
        )
    die, caps = exploding + final, _caps(1, modifiers)
    for _ in range(MOST_EXPLOSIONS):
        whole = die.total()
        die = _joined(exploding, die, caps)
        die.update({tally: weight * whole for tally, weight in final.items()})
    return die


def possible_tallies(faces: Sequence[Hashable], modifiers: Modifiers) -> set[Tally]:
    throw = dict.fromkeys(filter(modifiers.can_stand, map(worth, faces)), 1)
    return set(die_tallies(throw, highest_worth(faces), modifiers))


def with_one_more(tallies: set[Tally], die: set[Tally], count: int, modifiers: Modifiers) -> set[Tally]:
    """The possible tallies after one more die, in a pool of at most `count`."""
    caps = _caps(count, modifiers)
    return {_added(tally, more, caps) for tally in tallies for more in die}


def most_tallies(die: set[Tally], count: int, modifiers: Modifiers) -> int:
    """An upper bound on the number of tallies of `count` such dice."""
    most = 1
    for cap, numbers in zip(_caps(count, modifiers), zip(*die, strict=True), strict=True):
        most *= 1 + min(cap, count * max(numbers))
    return most


def successes(tally: Tally, modifiers: Modifiers) -> int:
    below, passing, _ = tally
    kept = modifiers.kept(sum(tally))
    return max(0, min(kept.stop, below + passing) - max(kept.start, below))


def success_weights(die: Counter[Tally], count: int, modifiers: Modifiers) -> Weights:
    tallies, caps = Counter([NO_DICE]), _caps(count, modifiers)
    for _ in range(count):
        tallies = _joined(tallies, die, caps)
    return gathered((successes(tally, modifiers), weight) for tally, weight in tallies.items())
