"""Arithmetic on weights: for each total, a whole number in proportion to its chance."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import accumulate
from math import lcm
from operator import sub

from .arithmetic import BINARY, COMPARISONS

Weights = dict[int, int]


def gathered(pairs: Iterable[tuple[int, int]]) -> Weights:
    weights: Weights = defaultdict(int)
    for total, weight in pairs:
        weights[total] += weight
    return {total: weight for total, weight in weights.items() if weight}


def mixed(cases: Iterable[tuple[int, Weights]]) -> Weights:
    """One of several cases, each picked with its own weight."""
    sized = [(share, weights, sum(weights.values())) for share, weights in cases]
    common = lcm(*(size for _, _, size in sized))
    scaled = [(share * (common // size), weights) for share, weights, size in sized]
    return gathered((total, weight * scale) for scale, weights in scaled for total, weight in weights.items())


def joined(op: str, left: Weights, right: Weights) -> Weights:
    """`left op right`, for independent rolls."""
    if op in ("min", "max") or op in COMPARISONS:
        return gathered(_ranked(op, left, right))
    apply = BINARY[op]
    weights: Weights = defaultdict(int)
    for first, first_weight in left.items():
        for second, second_weight in right.items():
            weights[apply(first, second)] += first_weight * second_weight
    return dict(weights)


def _ranked(op: str, left: Weights, right: Weights) -> Iterable[tuple[int, int]]:
    """Only the order of the two totals matters, so one sweep does for all their pairs."""
    apply = BINARY[op]
    left_passed = right_passed = 0
    for total in sorted(left.keys() | right.keys(), reverse=op == "min"):
        left_here, right_here = left.get(total, 0), right.get(total, 0)
        passed = total + 1 if op == "min" else total - 1
        yield apply(total, passed), left_here * right_passed
        yield apply(passed, total), left_passed * right_here
        yield apply(total, total), left_here * right_here
        left_passed += left_here
        right_passed += right_here


def even_sum(count: int, faces: range) -> Weights:
    """The sum of `count` dice with consecutive faces, in one step per total.

    The weights are the coefficients of P = ((1 - x^s) / (1 - x))^n. Clearing the denominators of P'/P
    gives each from three earlier ones.
    """
    sides = len(faces)
    last = count * (sides - 1)
    row = [0] * sides + [1]
    for k in range(1, last // 2 + 1):
        earlier = (k - sides - count * sides) * row[k] + (last + sides + 1 - k) * row[k - 1]
        row.append(((k - 1 + count) * row[-1] + earlier) // k)
    half = row[sides:]
    return dict(enumerate(half + half[: (last + 1) // 2][::-1], count * faces[0]))


def with_even_dice(weights: Weights, count: int, faces: range) -> Weights:
    """`weights` plus `count` dice with consecutive faces: each die is a sliding window over running sums."""
    lowest = min(weights)
    row = [weights.get(total, 0) for total in range(lowest, max(weights) + 1)]
    padding = [0] * len(faces)
    for _ in range(count):
        running = list(accumulate(row + padding[1:]))
        row = list(map(sub, running, padding + running))
    return {total: weight for total, weight in enumerate(row, lowest + count * faces[0]) if weight}


def is_worth_sliding(totals: int, spread: int, count: int, faces: range) -> bool:
    """Whether `with_even_dice` takes fewer steps than pairing every total with every sum of the dice."""
    return spread + count * len(faces) < totals * len(faces)


def repeated(die: Weights, count: int) -> Weights:
    """The sum of `count` rolls of any die."""
    lowest, spread = min(die), max(die) - min(die)
    if count == 1:
        return die
    if spread + 1 == len(die) and len(set(die.values())) == 1:
        return even_sum(count, range(lowest, lowest + len(die)))
    if is_scattered(len(die), spread):
        weights = {0: 1}
        for _ in range(count):
            weights = joined("+", weights, die)
        return weights
    # J. C. P. Miller's recurrence for a power of a polynomial.
    steps = sorted((value - lowest, weight) for value, weight in die.items())[1:]
    row = [die[lowest] ** count]
    for k in range(1, count * spread + 1):
        earlier = sum(
            ((count + 1) * step - k) * weight * row[k - step] for step, weight in steps if step <= k
        )
        row.append(earlier // (k * die[lowest]))
    return {total: weight for total, weight in enumerate(row, count * lowest) if weight}


def is_scattered(values: int, spread: int) -> bool:
    """Whether a row with a place for every total would be mostly empty."""
    return spread > 20 * values
