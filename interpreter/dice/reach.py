"""The totals that dice can roll, kept as runs of whole numbers so that large pools cost little."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import reduce

from .arithmetic import BINARY, COMPARISONS
from .errors import DiceError
from .extra_dice import NO_DICE, possible_tallies, successes, with_one_more
from .modifiers import MOST_EXPLOSIONS, NO_MODIFIERS, Modifiers
from .trees import Constant, Dice, Die, Operation, Pool, highest_worth, worth

MOST_TOTALS = 1_000_000
_MOST_STEPS = 1_000_000

# Sorted pairs of a first and a last total, with gaps between them.
Runs = list[tuple[int, int]]


def totals(dice: Dice) -> list[int]:
    """The totals that can come up, in order."""
    runs = _Survey().runs(dice)
    if _size(runs) > MOST_TOTALS:
        raise DiceError(f"These dice have more than {MOST_TOTALS:,} totals.", "Use fewer or smaller dice.")
    return list(_each(runs))


def lowest_total(dice: Dice) -> int:
    return _Survey().runs(dice)[0][0]


def highest_total(dice: Dice) -> int:
    return _Survey().runs(dice)[-1][1]


def can_total(dice: Dice, total: int) -> bool:
    return any(first <= total <= last for first, last in _Survey().runs(dice))


def die_spread(faces: Sequence[Hashable], modifiers: Modifiers) -> tuple[int, int]:
    """How many values one die can end on, and the distance from its lowest to its highest."""
    runs = _Survey().die(faces, modifiers)
    return _size(runs), runs[-1][1] - runs[0][0]


class _Survey:
    """One search for totals, which gives up when they are too scattered."""

    def __init__(self) -> None:
        self.steps = 0

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > _MOST_STEPS:
            raise DiceError("These dice have too many totals to list.", "Use fewer or smaller dice.")

    def runs(self, dice: Dice | int) -> Runs:
        match dice:
            case int(value) | Constant(value):
                return [(value, value)]
            case Die(faces=faces):
                return self.die(faces, NO_MODIFIERS)
            case Pool():
                return self.pool(dice)
        assert isinstance(dice, Operation)
        op, operands = dice.op, [self.runs(operand) for operand in dice.operands]
        if op == "neg":
            return _negated(operands[0])
        if op == "abs":
            return _merged((max(0, first, -last), max(last, -first)) for first, last in operands[0])
        return reduce(lambda left, right: self.joined(op, left, right), operands)

    def joined(self, op: str, left: Runs, right: Runs) -> Runs:
        if op == "-":
            op, right = "+", _negated(right)
        apply = BINARY[op]
        if op in ("+", "min", "max"):
            self.spend(len(left) * len(right))
            return _merged((apply(a, c), apply(b, d)) for a, b in left for c, d in right)
        if op in COMPARISONS:
            pairs = [(left[0][0], right[-1][1]), (left[-1][1], right[0][0])]
            if _size(_merged(left + right)) < _size(left) + _size(right):
                pairs.append((0, 0))  # They share a total, so they can tie.
            return _runs_of(apply(*pair) for pair in pairs)
        self.spend(_size(left) * _size(right) // 4)
        return self.scattered({apply(first, second) for first in _each(left) for second in _each(right)})

    def scattered(self, values: set[int]) -> Runs:
        self.spend(len(values))
        return _runs_of(values)

    def pool(self, pool: Pool) -> Runs:
        counts = self.runs(pool.count)
        dice: Iterable[Sequence[Hashable]] = [pool.faces]
        if pool.rolled_sides:
            sides = self.runs(pool.rolled_sides)
            self.spend(10 * _size(sides) * _size(counts))
            dice = (range(1, number + 1) for number in _each(sides))
        # Any values can be the kept ones: the dropped dice need only tie with the highest or the lowest.
        kept = sorted({len(pool.modifiers.kept(count)) for count in _each(counts)})
        found: Runs = []
        for faces in dice:
            if pool.modifiers.counts_extra_dice and pool.modifiers.selections:
                found += self.kept_successes(faces, set(_each(counts)), pool.modifiers)
                continue
            die = self.contribution(faces, pool.modifiers)
            runs, added = [(0, 0)], 0
            for count in kept:
                runs, added = self.joined("+", runs, self.repeated(die, count - added)), count
                found += runs
        return _merged(found)

    def contribution(self, faces: Sequence[Hashable], modifiers: Modifiers) -> Runs:
        """What one die that is kept can add to the total."""
        if modifiers.counts_extra_dice:
            self.spend(len(faces) * (1 + len(modifiers.rerolls)))
            return _runs_of(successes(tally, modifiers) for tally in possible_tallies(faces, modifiers))
        die = self.die(faces, modifiers)
        if not modifiers.success:
            return die
        self.spend(_size(die))
        return _runs_of(map(modifiers.success.holds, _each(die)))

    def kept_successes(self, faces: Sequence[Hashable], counts: set[int], modifiers: Modifiers) -> Runs:
        """The totals of a pool that keeps or drops among its extra dice too."""
        self.spend(len(faces) * (1 + len(modifiers.rerolls)))
        die, most = possible_tallies(faces, modifiers), max(counts)
        tallies, found = {NO_DICE}, set()
        for count in range(most + 1):
            if count in counts:
                found |= tallies
            if count < most:
                self.spend(len(tallies) * len(die) // 2)
                tallies, before = with_one_more(tallies, die, most, modifiers), tallies
                if tallies == before:
                    break
        return _runs_of(successes(tally, modifiers) for tally in found | tallies)

    def die(self, faces: Sequence[Hashable], modifiers: Modifiers) -> Runs:
        if isinstance(faces, range) and not modifiers.rerolls and not modifiers.explodes:
            return [(faces[0], faces[-1])]
        self.spend(len(faces) * (1 + len(modifiers.rerolls)))
        values = set(filter(modifiers.can_stand, map(worth, faces)))
        runs = _runs_of(values)
        if modifiers.explodes:
            highest = highest_worth(faces)
            exploding = {value for value in values if modifiers.is_exploding(value, highest)}
            again, final = _runs_of(exploding), _runs_of(values - exploding)
            for _ in range(MOST_EXPLOSIONS):
                runs = _merged(final + self.joined("+", again, runs))
        return runs

    def repeated(self, die: Runs, count: int) -> Runs:
        runs = [(0, 0)]
        for bit in f"{count:b}":
            runs = self.joined("+", runs, runs)
            if bit == "1":
                runs = self.joined("+", runs, die)
        return runs


def _merged(runs: Iterable[tuple[int, int]]) -> Runs:
    merged: Runs = []
    for first, last in sorted(runs):
        if not merged or first > merged[-1][1] + 1:
            merged.append((first, last))
        elif last > merged[-1][1]:
            merged[-1] = (merged[-1][0], last)
    return merged


def _runs_of(values: Iterable[int]) -> Runs:
    return _merged((int(value), int(value)) for value in set(values))


def _negated(runs: Runs) -> Runs:
    return [(-last, -first) for first, last in reversed(runs)]


def _size(runs: Runs) -> int:
    return sum(last - first + 1 for first, last in runs)


def _each(runs: Runs) -> Iterator[int]:
    for first, last in runs:
        yield from range(first, last + 1)
