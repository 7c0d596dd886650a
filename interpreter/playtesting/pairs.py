"""Sums over pairs of games, and whether the two sides differ by more than chance."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations_with_replacement
from math import erfc, sqrt
from typing import NamedTuple, Self

_FEWEST_USERS = 30
_PRODUCTS = list(combinations_with_replacement(range(4), 2))


class Difference(NamedTuple):
    a: float
    b: float
    deviations: float
    """The gap in standard errors, as they would be if nothing had changed."""

    @property
    def p(self) -> float:
        return erfc(self.deviations / sqrt(2))


def _deviations(gap: float, step: float, variance: float) -> float:
    """Counts move in steps, for which the normal curve needs a correction."""
    return max(0.0, abs(gap) - step) / sqrt(variance) if variance > 0 else 0.0


@dataclass
class PairedMean:
    """For a yes or no, its test is McNemar's."""

    a: int = 0
    b: int = 0
    squares: int = 0

    def count(self, a: int, b: int) -> None:
        self.a, self.b, self.squares = self.a + a, self.b + b, self.squares + (b - a) ** 2

    def add(self, other: Self) -> None:
        self.a, self.b, self.squares = self.a + other.a, self.b + other.b, self.squares + other.squares

    def difference(self, pairs: int) -> Difference:
        return Difference(self.a / pairs, self.b / pairs, _deviations(self.b - self.a, 1, self.squares))


@dataclass
class PairedRate:
    """Winners among users. A game may have several users, so its variance is taken over pairs of games."""

    sums: list[int] = field(default_factory=lambda: [0] * 4)
    products: list[int] = field(default_factory=lambda: [0] * len(_PRODUCTS))

    def count(self, *counts: int) -> None:
        """Winners and users in A, then in B."""
        self._add(counts, [counts[i] * counts[j] for i, j in _PRODUCTS])

    def add(self, other: Self) -> None:
        self._add(other.sums, other.products)

    def _add(self, sums: Sequence[int], products: Sequence[int]) -> None:
        self.sums = [mine + more for mine, more in zip(self.sums, sums, strict=True)]
        self.products = [mine + more for mine, more in zip(self.products, products, strict=True)]

    def difference(self) -> Difference | None:
        wins_a, users_a, wins_b, users_b = self.sums
        if min(users_a, users_b) < _FEWEST_USERS:
            return None
        a, b, pooled = wins_a / users_a, wins_b / users_b, (wins_a + wins_b) / (users_a + users_b)
        weights = (-1 / users_a, pooled / users_a, 1 / users_b, -pooled / users_b)
        variance = sum(
            weights[i] * weights[j] * product * (1 if i == j else 2)
            for (i, j), product in zip(_PRODUCTS, self.products, strict=True)
        )
        return Difference(a, b, _deviations(b - a, (1 / users_a + 1 / users_b) / 2, variance))


def holm(chances: Sequence[float]) -> list[float]:
    """Each p-value, corrected for how many there are."""
    corrected, highest = [1.0] * len(chances), 0.0
    for rank, place in enumerate(sorted(range(len(chances)), key=chances.__getitem__)):
        corrected[place] = highest = max(highest, min(1.0, (len(chances) - rank) * chances[place]))
    return corrected
