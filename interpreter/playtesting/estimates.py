"""Rates with their margins, and how each item's users fared."""

from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from .simulation import Report

_Z = NormalDist().inv_cdf(0.975)


class Rate(NamedTuple):
    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.1%} ({self.low:.1%} to {self.high:.1%})"


def rate(share: float, games: int) -> Rate:
    """Wilson's 95% interval."""
    if not games:
        return Rate(0, 0, 1)
    weight = _Z * _Z / games
    centre = (share + weight / 2) / (1 + weight)
    margin = sqrt(weight * share * (1 - share) + weight * weight / 4) / (1 + weight)
    return Rate(share, max(0, min(share, centre - margin)), min(1, max(share, centre + margin)))


def rate_of(count: int, games: int) -> Rate:
    return rate(count / (games or 1), games)


class Usage(NamedTuple):
    sort: str
    """The item's category. Programs read it in the JSON, under this name."""
    name: str
    label: str
    uses: int
    games: int
    users: int
    """A seat counts once in each game in which it used the item."""
    won: Rate | None
    edge: Rate | None
    """`won`, less what those seats win anyway."""


def usages(report: Report) -> list[Usage]:
    """The surest gain first, so that a rare item's luck does not lead."""
    tally, found = report.tally, []
    for item, uses in sorted(tally.uses.items()):
        users = [tally.users[item, seat] for seat in range(len(report.wins))]
        won = edge = None
        if total := sum(users):
            # The users in one game share its result, so the margin counts games.
            won = rate(tally.user_wins[item] / total, tally.games_with_user[item])
            usual = (
                sum(n * wins for n, wins in zip(users, report.wins, strict=True)) / total / report.finished
            )
            edge = Rate(*[bound - usual for bound in won])
        found.append(Usage(*item, report.plan.label(item), uses, tally.games_with[item], total, won, edge))
    return sorted(found, key=lambda usage: -usage.edge.low if usage.edge else 2)


def unused_things(report: Report) -> list[str]:
    """Those that no one held or chose, though others of their kind were."""
    things = {item: it for item, it in report.plan.catalogue.items() if it.kind is not None}
    used = {name for category, name in report.tally.uses if (category, name) in things}
    kinds = {things["held", name].kind for name in used}
    return [
        it.label
        for (category, name), it in things.items()
        if category == "held" and it.kind in kinds and name not in used
    ]
