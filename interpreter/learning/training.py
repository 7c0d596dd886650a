"""Learning, round by round. A round's games are all played with the same weights, and added up in their order."""

import contextlib
import math
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

from .. import native
from ..diagnostics import ArbitreError
from .courses import Course, Fixture, Summary, Terms
from .features import ALWAYS, Yardsticks
from .learnt import VALUE, Learnt
from .native_lexicon import learning_table
from .network import Head
from .optimiser import first_row
from .pupils import NativePupil, Pupil, Sharing
from .slimming import slimmed

ROUND = 8
_EARLIER_SELVES = 8
_CURIOSITY = 0.1
_PRIZE = 0.7
_HASTY_GAMES = 2_500
_VERY_LONG, _NEAR_SIGHT = 6_000, 75.0
"""Where games may take thousands of decisions, the end says little of each. It is judged by the next thirty or so."""
_SCOUTING_GAMES = 4
_LONGEST_GAME = 20_000
_LEAST_EFFORT, _MOST_EFFORT = 250_000, 1_500_000
"""In decisions."""
_FEWEST_GAMES, _MOST_GAMES = 100, 15_000
_GAMES_FOR_A_THING = 100


@dataclass
class _Experience:
    """Running means over the latest games."""

    usual: Yardsticks
    games: int
    surprise: float = 0.0
    won: float = 0.0

    def add(self, summary: Summary, players: int) -> None:
        self.games += 1
        share, (decisions, lead) = max(1.0 / (self.games + _SCOUTING_GAMES), 0.01), self.usual
        self.usual = Yardsticks(
            max(decisions + share * (summary.decisions / players - decisions), 1.0),
            max(lead + share * (summary.lead - lead), 1.0),
        )
        self.surprise += 0.05 * (summary.surprise / max(summary.steps, 1) - self.surprise)
        self.won += share * (summary.is_won - self.won)


@contextlib.contextmanager
def _pupil(
    course: Course, start: Learnt, threads: int = 1, sharing: Sharing | None = None
) -> Iterator[Pupil | NativePupil]:
    if sharing or (library := native.library(course.engine)) is None or learning_table(course) is None:
        yield Pupil(course, start, sharing)
        return
    with ThreadPoolExecutor(threads) as pool:
        shares = (pool, -(-ROUND // threads)) if threads > 1 else None
        yield NativePupil(course, library.Pupil(start.usual, start.heads), shares)


def _scouted(course: Course) -> _Experience:
    """From a few games in which no seat learns, and all play at random."""
    games: list[Fixture] = [(course.first_seed - 1 - n, course.players) for n in range(_SCOUTING_GAMES)]
    with _pupil(course, Learnt()) as pupil:
        played = pupil.play(Terms(0, 1.0, 0.0, 0.0, _LONGEST_GAME), games)
    decisions = lead = won = count = 0.0
    for it in played:
        if isinstance(it, Summary):
            decisions, lead, won, count = decisions + it.decisions, lead + it.lead, won + it.is_won, count + 1
    if not count:
        return _Experience(Yardsticks(), 0)
    usual = Yardsticks(max(decisions / count / course.players, 1.0), max(lead / count, 1.0))
    return _Experience(usual, 0, won=won / count)


def default_games(course: Course) -> int:
    """More for a rulebook with many different things, and fewer if its games are long."""
    length, things = course.players * _scouted(course).usual.decisions, len(course.book.rulebook.things)
    games = min(_LEAST_EFFORT / length + _GAMES_FOR_A_THING * things, _MOST_EFFORT / length, _MOST_GAMES)
    return max(_FEWEST_GAMES, int(games) // 100 * 100)


def _beginner(known: _Experience, players: int) -> Learnt:
    """It hopes for an even share of the wins. Hoping for nothing, it would take its first answers for good ones."""
    hope = [known.won / players, *first_row(ALWAYS)[1:]]
    return Learnt(usual=known.usual, heads={VALUE: Head({}, {ALWAYS: hope})})


def _fixtures(first_seed: int, players: int, numbers: range) -> list[Fixture]:
    """Every other game is against an earlier self, from each seat in turn."""
    return [(first_seed + n, n // 2 % players if n % 2 and players > 1 else None) for n in numbers]


def train(
    course: Course,
    games: int,
    start: Learnt | None = None,
    on_progress: Callable[[int], None] | None = None,
    threads: int = 1,
    sharing: Sharing | None = None,
) -> Learnt:
    """Learns from so many games, going on from `start`, which is left as it is.

    The native engine can use `threads`. With `sharing`, workers play the games.
    """
    known, first_seed = _scouted(course), course.first_seed
    most_decisions = min(int(3 * course.players * known.usual.decisions) + 200, _LONGEST_GAME)
    start, selves, faults = start or _beginner(known, course.players), 1, 0
    known.usual, known.games = start.usual, start.games
    # With many games to come, it is slower to settle on favourites, and trusts its values more.
    patience = min(max(math.sqrt(games / _HASTY_GAMES), 1.0), 3.0)
    is_very_long = most_decisions > _VERY_LONG
    with _pupil(course, start, threads, sharing) as pupil:
        for done in range(0, games, ROUND):
            numbers, left = (
                range(start.games + done, start.games + min(done + ROUND, games)),
                1.0 - done / games,
            )
            if done * _EARLIER_SELVES >= selves * games:
                pupil.remember_self()
                selves += 1
            rank, unwon = done // ROUND % selves, 1.0 - known.won
            # Milestones earn a prize only for as long as hardly anybody wins.
            curiosity, prize = _CURIOSITY * left * math.sqrt(known.surprise), _PRIZE * left * unwon * unwon
            trust = max(patience, known.usual.decisions / _NEAR_SIGHT if is_very_long else 0.0)
            terms = Terms(rank, 1.0 / (1.0 + rank * rank), curiosity, prize, most_decisions, trust)
            for outcome in pupil.play(terms, _fixtures(first_seed, course.players, numbers)):
                if isinstance(outcome, Summary):
                    known.add(outcome, course.players)
                elif (faults := faults + 1) == done + len(numbers) >= min(games, 3 * ROUND):
                    raise ArbitreError(
                        f"Nothing can be learnt, since every game ends in a rule error.\n{outcome}"
                    )
            pace = 0.1 + 0.9 * left
            pupil.take_in((pace, pace / patience), known.usual)
            if on_progress:
                on_progress(len(numbers))
        facts = {"rulebook": course.book.name, "players": course.players, "options": dict(course.options)}
        learnt = replace(pupil.learnt(), games=start.games + games, **facts)  # type: ignore[arg-type]
    return replace(learnt, heads=slimmed(learnt.heads))
