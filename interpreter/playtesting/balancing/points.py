"""How many points each card brings, as the final scores of games tell.

A cheap card that scores as much as dear ones is taken in numbers, like any staple, so winning alone does not show it.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from operator import mul
from statistics import pvariance

from ..subjects import ACTION, Subject
from .bench import Record
from .judging import Estimate

_MOST_CARDS, _SEATS_FOR_A_CARD = 60, 4
_LEAST_EXPLAINED = 0.8
"""Of the scores' variance. Below it, points do not come from the cards themselves."""
_RIDGE, _RIDGE_OF_THE_BASE = 1e-6, 1.0
"""Where all seats take as many cards, points could as well be put down to a base score. They go to the cards."""
_SURE, _LEAST_SHARE = 3, 0.1
_AS_MANY, _MORE = 0.95, 1.25


def _seats(games: Sequence[Record]) -> Iterator[tuple[Counter[str], int]]:
    """What each got, and its score. A card that is never moved to a seat counts each time that it is chosen."""
    moved = {name for record in games for name in record.held}
    for record in games:
        for seat, score in enumerate(record.scores):
            taken = [it for offer in record.offers if offer.seat == seat for it in offer.taken]
            held = Counter({name: seats.count(seat) for name, seats in record.held.items()})
            yield held + Counter(name for sort, name in taken if sort != ACTION and name not in moved), score


def _dot(first: Sequence[float], second: Sequence[float]) -> float:
    return sum(map(mul, first, second), 0.0)


def _inverse(matrix: list[list[float]]) -> list[list[float]]:
    """By Gauss and Jordan. The matrix is positive definite, so no row need be swapped."""
    size = len(matrix)
    rows = [[*row, *[float(it == place) for it in range(size)]] for place, row in enumerate(matrix)]
    for place in range(size):
        pivot = [it / rows[place][place] for it in rows[place]]
        rows = [[own - row[place] * it for own, it in zip(row, pivot, strict=True)] for row in rows]
        rows[place] = pivot
    return [row[size:] for row in rows]


def points_of(cards: Collection[Subject], games: Sequence[Record]) -> dict[Subject, Estimate]:
    """For each copy, by least squares. It has only the cards that surely score."""
    seats, subjects = list(_seats(games)), [it for it in cards if it[0] != ACTION]
    if not 0 < len(subjects) <= min(_MOST_CARDS, len(seats) / _SEATS_FOR_A_CARD):
        return {}
    scores, base = [score for _, score in seats], [1] * len(seats)
    columns = [*[[got[name] for got, _ in seats] for _, name in subjects], base]
    sums = [[_dot(own, it) + _RIDGE * (own is it) for it in columns] for own in columns]
    sums[-1][-1] += _RIDGE_OF_THE_BASE
    inverse = _inverse(sums)
    products = [_dot(it, scores) for it in columns]
    points = [_dot(row, products) for row in inverse]
    unexplained = max(0.0, _dot(scores, scores) - _dot(points, products))
    if unexplained >= (1 - _LEAST_EXPLAINED) * len(seats) * pvariance(scores):
        return {}
    variance = unexplained / (len(seats) - len(subjects) - 1)
    estimates = [Estimate(it, (variance * abs(inverse[n][n])) ** 0.5) for n, it in enumerate(points[:-1])]
    sure = {own: it for own, it in zip(subjects, estimates, strict=True) if it.value > _SURE * it.error}
    most = max((it.value for it in sure.values()), default=0.0)
    return {subject: it for subject, it in sure.items() if it.value >= _LEAST_SHARE * most}


def outscores(subject: Subject, dearer: Collection[Subject], points: dict[Subject, Estimate]) -> bool:
    """It brings clearly more than any dearer card that scores; or as much as most of them, if they are several."""
    others = [points[it].value for it in dearer if it in points]
    if subject not in points or not others:
        return False
    own = points[subject].value - points[subject].error
    matched = sum(own >= _AS_MANY * it for it in others)
    return own >= _MORE * max(others) or (matched > 1 and matched > len(others) / 2)
