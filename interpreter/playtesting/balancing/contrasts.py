"""Experiments on one card: free games are played again, with one seat that may not take it, or must."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import log

from ...playing import Book
from ..restraints import Restraint
from ..subjects import Subject
from .bench import Bench, Record, Trial
from .judging import Estimate, Judge, log_odds_between, ratio_of

DENIED, FORCED = "denied", "forced"
LOOKS = 4
"""The rounds of games, after each of which the less suspect half is dropped."""
FEWEST_GAMES = 16
FORCED_COPIES = 2
STRONG, SURELY_STRONG = log(2), log(1.3)
"""A card is strong if it doubles the odds of winning, and surely raises them by nearly a third."""
WEAK = log(2)
"""A weak card halves them. A smaller loss may only come of being made to take it too early."""
_LONGER, _SHORTEST_LIMIT = 3, 200
_ENOUGH_GAMES = 100
_MOST_GAMES_IN_A_ROUND = 100


@dataclass
class Contrast:
    subject: Subject
    way: str
    chances: list[tuple[int, list[int]]]
    """The free games in which it was offered, with the seats to which it was. In any other, nothing would change."""
    copies: int = FORCED_COPIES
    may_be_weak: bool = False
    """It is forced on a bot that leaves it. One that the bot takes late in a game is bound to do badly early."""
    games: int = 0
    _gaps: list[tuple[float, float]] = field(default_factory=list)
    _free_results: float = 0.0

    @property
    def estimate(self) -> Estimate:
        """Of how much better a seat does with the card than without."""
        return ratio_of(self._gaps)

    @property
    def usual(self) -> float:
        """How well the same seats did in the free games."""
        return self._free_results / max(1, self.games)

    @property
    def restrained(self) -> float:
        return self.usual + self.estimate.value * (1 if self.way == FORCED else -1)

    @property
    def is_telling(self) -> bool:
        return self.way == DENIED or self.may_be_weak or self.estimate.value > 0

    def log_odds(self, errors: float = 0.0) -> float:
        """The estimate as a change of odds, with so many standard errors added."""
        gap = self.estimate.value + errors * self.estimate.error
        ends = (self.usual, self.usual + gap) if self.way == FORCED else (self.usual - gap, self.usual)
        return log_odds_between(*ends)

    def is_strong(self, errors: float, bar: float = STRONG) -> bool:
        return self.log_odds() >= bar and self.log_odds(-errors) >= SURELY_STRONG

    def is_weak(self, errors: float) -> bool:
        return self.may_be_weak and self.log_odds() <= -WEAK and self.log_odds(errors) < 0

    def suspicion(self, errors: float) -> float:
        """What more games could show: first that it is too strong, then that it is weak. 0 is nothing."""
        if len(self._gaps) == len(self.chances):
            return 0.0
        if self.log_odds(1.5) >= STRONG:
            return 0.0 if self.is_strong(errors) and self.games >= _ENOUGH_GAMES else 2 + self.estimate.value
        if self.may_be_weak and not self.is_weak(errors) and self.log_odds(-1.0) <= -WEAK:
            return 0.5 - self.estimate.value / 2
        return (
            0.0 if self.games >= _ENOUGH_GAMES or not self.is_telling else 0.1 + abs(self.estimate.value) / 4
        )

    def next_chances(self, games: int) -> list[tuple[int, list[int]]]:
        """All the seats of a game are restrained in turn, so that its luck cancels out."""
        found = []
        for chance in self.chances[len(self._gaps) :]:
            if games <= 0:
                break
            found.append(chance)
            games -= len(chance[1])
        return found

    def restraint(self, seat: int) -> Restraint:
        return Restraint(seat, self.subject, *((self.copies, None) if self.way == FORCED else (0, 0)))

    def count(self, free: list[float], restrained: list[float]) -> None:
        gap = sum(restrained) - sum(free)
        self._gaps.append((gap if self.way == FORCED else -gap, len(free)))
        self._free_results += sum(free)
        self.games += len(free)


@dataclass
class Laboratory:
    """The free games, and the means to play them again."""

    book: Book
    bench: Bench
    judge: Judge
    seats: tuple[str, ...]
    first_seed: int
    free: Sequence[Record]
    at_random: Sequence[Record]

    def trial(self, game: int, *restraints: Restraint) -> Trial:
        return Trial(self.seats, self.first_seed + game, restraints)

    def play(self, trials: Sequence[Trial], label: str) -> list[Record]:
        """A restraint may well stall a game. That tells nothing new, and is dear, so it is cut short as a draw."""
        longest = max((it.decisions for it in self.free if it.status == "finished"), default=0)
        return self.bench.play(trials, label, max(_SHORTEST_LIMIT, _LONGER * longest))

    def extend(self, contrasts: Sequence[Contrast], games_each: int, label: str) -> None:
        steps = [(it, game, seats) for it in contrasts for game, seats in it.next_chances(games_each)]
        trials = [self.trial(game, it.restraint(seat)) for it, game, seats in steps for seat in seats]
        records, result = iter(self.play(trials, label)), self.judge.result
        for contrast, game, seats in steps:
            free = [result(self.free[game], seat) for seat in seats]
            contrast.count(free, [result(next(records), seat) for seat in seats])

    def halve(self, contrasts: Sequence[Contrast], errors: float, games_left: Callable[[], int]) -> None:
        """Successive halving: each round has an equal part of the effort, and fewer cards to spend it on."""
        running = list(contrasts)
        for look in range(LOOKS):
            each = min(games_left() // (LOOKS - look) // max(1, len(running)), _MOST_GAMES_IN_A_ROUND)
            if not running or (look and each < 2):
                return
            label = f"Testing cards, round {look + 1} of {LOOKS}"
            self.extend(running, each if look else max(FEWEST_GAMES, min(each, _ENOUGH_GAMES)), label)
            ranked = sorted(contrasts, key=lambda it: -it.suspicion(errors))
            running = [it for it in ranked[: max(2, -(-len(running) // 2))] if it.suspicion(errors)]
