"""The course of a study, and how its effort is shared out.

Effort is counted in games and decisions, never timed, so that the same seed gives the same result anywhere.
"""

import contextlib
import time
from collections.abc import Sequence
from itertools import combinations
from statistics import fmean, median
from typing import Any

from ...bots import learnt_seats
from ...playing import Book
from ..batches import INTERRUPTED, WorkersLost
from ..estimates import rate
from ..games import Plan, play
from ..learning import learn
from ..tallies import Failure
from .bench import Bench, Progress, Record, Trial, plan_of
from .card_study import CardStudy
from .judging import RIVALS, Judge, errors_for, judge_of
from .matches import Entrant, play_match
from .results import STAPLE, Balance, Ending, Match

MOST_DECISIONS = 20_000
RANDOM, LEARNT = "random", "learnt"

# Each stage has a number of decisions to spend, and a least and a most number of games.
_RANDOM_PLAY = (40_000, 8, 200)
_LEARNING = (1_200_000, 48, 1_600)
_LEARNING_MANY_CARDS = (700_000, 200, 4_000)
"""Short games have room for more, so many for each thing."""
_EXPERIMENTS = (270_000, 400, 5_000)
_USUAL_THINGS, _LEAST_SHARE = 200, 0.4
"""A game costs more in a rulebook with more things, so its stages may have fewer than their least number."""
# These are parts of the experiments' games.
_FREE, _SKILL, _STRATEGIES, _CARDS, _TRICK = 0.15, 0.04, 0.12, 0.45, 0.02

_FIRST_GAMES = 8
_SECOND_TRY = (48, 1_000)
"""If none of the first games ends, so many more get so many decisions."""
_STALLED, _SHORTEST_STALL = 10, 1_000
"""A game has stalled once it is so many times as long as usual."""
_OFTEN, _MOST_SPENT_ON_STALLS = 0.25, 30_000
_STALL_IN_LEARNING = 15_000
_FEWEST_IN_A_MATCH = 32
_COST_OF_SEARCHING = 50
_MOST_STRATEGIES = 8
_MOST_TRICKS = 2
_LEAST_SKILL, _SURE_SKILL = 0.55, 0.6
_CLOSER_LOOK = 3
_SEAT_RISK, _LEAST_SEAT_EDGE = 0.01, 1.1


def _ending(records: Sequence[Record], players: int) -> Ending:
    finished = [it for it in records if it.status == "finished"]
    return Ending(
        len(records),
        sum(it.status == "unfinished" for it in records),
        sum(it.status == "error" for it in records),
        sum(players > 1 and len(it.winners) in (0, players) for it in finished),
        fmean([it.decisions for it in finished] or [0]),
    )


def _often_stall(records: Sequence[Record]) -> bool:
    return sum(it.status == "unfinished" for it in records) > _OFTEN * len(records)


class _Study:
    def __init__(self, found: Balance, bench: Bench) -> None:
        self.found, self.bench = found, bench
        self._base = Plan(found.book, [RANDOM] * found.players, found.options)
        self._at_random: list[Record] = []
        self._free: list[Record] = []
        self._games = 0
        self._budget = self._length = 1.0

    def _games_for(self, stage: tuple[int, int, int], length: float) -> int:
        decisions, least, most = stage
        share = min(1.0, _USUAL_THINGS / max(1, len(self.found.book.rulebook.things)))
        games = max(least * max(share, _LEAST_SHARE), min(most, decisions / max(length, 1.0)))
        return max(1, round(self.found.effort * games))

    def _games_left(self) -> int:
        return max(0, int((self._budget - self.bench.decisions) / self._length))

    def _play_on(self, records: list[Record], bot: str, games: int, label: str, notes: bool = False) -> None:
        """Until there are so many."""
        seats, seed = (bot,) * self.found.players, self.found.seed
        records += self.bench.play(
            [Trial(seats, seed + n, (), notes) for n in range(len(records), games)], label
        )

    def _scout(self) -> bool:
        """Whether any random game comes to an end."""
        bench, records, label = self.bench, self._at_random, "Playing at random"
        self._play_on(records, RANDOM, _FIRST_GAMES, label)
        if all(it.status != "finished" for it in records):
            bench.most_decisions = min(bench.most_decisions, _SECOND_TRY[1])
            self._play_on(records, RANDOM, _FIRST_GAMES + _SECOND_TRY[0], label)
        if lengths := [it.decisions for it in records if it.status == "finished"]:
            stalled = max(_SHORTEST_STALL, int(_STALLED * median(lengths)), 2 * max(lengths))
            bench.most_decisions = min(self.found.most_decisions, stalled)
            length = fmean(min(it.decisions, stalled) for it in records)
            self._play_on(records, RANDOM, self._games_for(_RANDOM_PLAY, length), label)
            self.found.most_decisions = bench.most_decisions
        self.found.at_random = _ending(records, self.found.players)
        return bool(lengths)

    def _learn(self, stack: contextlib.ExitStack) -> None:
        found, bench, done = self.found, self.bench, 0
        length = fmean(
            max(it.decisions, _STALL_IN_LEARNING * (it.status == "unfinished")) for it in self._at_random
        )
        decisions, each, most = _LEARNING_MANY_CARDS
        for_cards = (decisions, 0, min(most, each * len(found.book.rulebook.things)))
        games = max(self._games_for(it, length) for it in (_LEARNING, for_cards))

        def tell(more: int) -> None:
            nonlocal done
            done += more
            bench.on_progress("Learning the game", done, games)

        tell(0)
        where = (bench.jobs, bench.scheduler)
        learnt = learn(found.book, games, found.players, found.options, found.seed, *where, on_progress=tell)
        stack.enter_context(learnt_seats.standing_in(learnt, found.book, found.players, found.options))
        self._base = Plan(found.book, [LEARNT] * found.players, found.options)
        found.learnt_from, found.player = games, LEARNT

    def _play_freely(self, spent: int) -> None:
        """The first games show how long they all are, and so how many there can be. `spent` is outside the budget."""
        bot, label = self.found.player, "Playing free games"
        self._play_on(self._free, bot, _FIRST_GAMES * 2, label, True)
        self._length = max(1.0, fmean(it.decisions for it in self._free))
        self._games = self._games_for(_EXPERIMENTS, self._length)
        self._budget = spent + self._games * self._length
        self._play_on(self._free, bot, int(self._games * _FREE), label, True)

    def _match(self, judge: Judge, first: Entrant, second: Entrant, part: float, label: str) -> Match:
        games = max(_FEWEST_IN_A_MATCH, int(self._games * part))
        return play_match(self.bench, judge, (first, second), games, self.found.seed, label)

    def _do_bots_stall(self) -> bool:
        """Games that often do not end are no ground for experiments. They are dear too, so few are played."""
        for games in (2, 4, _FIRST_GAMES, 2 * _FIRST_GAMES):
            self._play_on(self._free, LEARNT, games, "Playing free games", True)
            if _often_stall(self._free) and self._stalled_decisions() >= _MOST_SPENT_ON_STALLS:
                break
        return _often_stall(self._free)

    def _stalled_decisions(self) -> int:
        return sum(it.decisions for it in self._free if it.status == "unfinished")

    def _weigh_skill(self) -> Judge:
        """A bot that has found nothing has only whims, and experiments on those would accuse cards for no reason."""
        found, spent = self.found, self.bench.decisions - sum(it.decisions for it in self._free)
        self._play_freely(spent)
        judge = judge_of(found.players, self._free, self._at_random)
        found.mode = judge.mode
        if found.player == LEARNT:
            found.practised = _ending(self._free, found.players)
            pair = Entrant(LEARNT, LEARNT), Entrant(RANDOM, RANDOM)
            found.skill = self._match(judge, *pair, _SKILL, "Playing against random players")
            if found.skill.share.low < _SURE_SKILL and found.has_practised_enough:
                label, seed = "Playing against random players again", found.seed + found.skill.games
                found.skill = play_match(
                    self.bench, judge, pair, _CLOSER_LOOK * found.skill.games, seed, label
                )
            if found.skill.share.low <= 0.5 or found.skill.share.value < _LEAST_SKILL:
                found.player, self._free = RANDOM, []
                self._play_freely(spent)
        self._weigh_seats(judge)
        return judge

    def _weigh_seats(self, judge: Judge) -> None:
        found, games = self.found, [it for it in self._free if it.status == "finished"]
        found.free = _ending(self._free, found.players)
        if found.player == LEARNT:
            found.practised = found.free
        if judge.mode == RIVALS and games:
            shares = [fmean(judge.result(it, seat) for it in games) for seat in range(found.players)]
            found.seats, fair = [rate(it, len(games)) for it in shares], fmean(shares)
            margin = errors_for(found.players, _SEAT_RISK) * (fair * (1 - fair) / len(games)) ** 0.5
            is_favoured = max(shares) > max(fair + margin, fair * _LEAST_SEAT_EDGE)
            stakes = {max(it.scores) for it in games} - {0}
            found.is_for_stakes = len(stakes) > 1 and not any(sum(it.scores) for it in games)
            found.favoured_seat = shares.index(max(shares)) if is_favoured else None

    def _weigh_strategies(self, judge: Judge) -> None:
        declared = self.found.book.rulebook.display.strategies[:_MOST_STRATEGIES]
        searching = {it.name.lower() for it in declared if it.otherwise not in (RANDOM, LEARNT)}
        names = [*[it.name.lower() for it in declared], *[LEARNT] * bool(self.found.skill)]
        pairs = list(combinations(names, 2))
        for first, second in pairs:
            part = min(_STRATEGIES / len(pairs), _SKILL) / (
                _COST_OF_SEARCHING if searching & {first, second} else 1
            )
            pair = Entrant(first, first), Entrant(second, second)
            self.found.matches.append(self._match(judge, *pair, part, "Playing the strategies"))

    def _try_tricks(self, judge: Judge) -> None:
        found = self.found
        simple = [it for it in found.cards if it.copies and it.verdict != STAPLE and it.strength.low > 0]
        for card in simple[:_MOST_TRICKS] if found.player == LEARNT and not found.is_circular else ():
            pair = Entrant(card.name, RANDOM, (card.sort, card.name)), Entrant(LEARNT, LEARNT)
            found.tricks.append(self._match(judge, *pair, _TRICK, "Trying one-trick strategies"))

    def _experiment(self) -> None:
        found = self.found
        if found.player == LEARNT and self._do_bots_stall():
            found.practised = _ending(self._free, found.players)
            if _often_stall(self._at_random):
                return
            found.player, self._free = RANDOM, []
        judge = self._weigh_skill()
        self._weigh_strategies(judge)
        cards = CardStudy(found, self.bench, judge, self._free, self._at_random)
        kept_back = int(self._games * (_TRICK * _MOST_TRICKS + _FREE * cards.has_deals))
        # The matches have a least number of games, which must not starve the cards.
        self._budget = max(
            self._budget, self.bench.decisions + (_CARDS * self._games + kept_back) * self._length
        )
        cards.test_choices(lambda: max(0, self._games_left() - kept_back))
        self._try_tricks(judge)
        # What is left makes the seats' rates, and those of dealt cards, surer.
        more = self._games_left() if cards.has_deals else min(self._games_left(), int(self._games * _FREE))
        self._play_on(self._free, found.player, len(self._free) + more, "Playing more free games")
        self._weigh_seats(judge)
        cards.test_deals()

    def run(self, stack: contextlib.ExitStack) -> None:
        """What is learnt serves as the seat `learnt` until `stack` is closed."""
        self.found.engine = self._base.engine_used
        with self.bench.working(self._base):
            if not self._scout():
                return
        if any(it.decisions for it in self._at_random):
            self._learn(stack)
        with self.bench.working(self._base):
            self._experiment()

    def failures(self) -> list[Failure]:
        """The first game that hit a rule error, and the first free one that stalled, played again to be saved."""
        trials = [self.bench.first_error] if self.bench.first_error else []
        for bot, records in ((self.found.player, self._free), (RANDOM, self._at_random)):
            if stalled := [n for n, it in enumerate(records) if it.status == "unfinished"]:
                trials.append(Trial((bot,) * self.found.players, self.found.seed + stalled[0]))
                break
        outcomes = [play(plan_of(it, self._base, self.bench.most_decisions), it.seed) for it in trials]
        return [Failure(it.seed, it.fault, it.save) for it in outcomes]


def usual_players(book: Book) -> int:
    return max(book.players[0], min(2, book.players[-1]))


def balance(
    book: Book,
    players: int | None = None,
    options: dict[str, Any] | None = None,
    seed: int = 0,
    effort: float = 1.0,
    jobs: int = 1,
    scheduler: str | None = None,
    most_decisions: int = MOST_DECISIONS,
    on_progress: Progress = lambda label, done, games: None,
) -> Balance:
    """The result does not depend on the workers. After Ctrl-C, it has what was found until then."""
    players = usual_players(book) if players is None else players
    options = dict(book.unstarted_game(players, 0, options).options)
    found, started = (
        Balance(book, players, options, seed, effort, most_decisions=most_decisions),
        time.perf_counter(),
    )
    bench = Bench(most_decisions, jobs, scheduler, on_progress)
    study = _Study(found, bench)
    try:
        with contextlib.ExitStack() as stack:
            study.run(stack)
            found.failures = study.failures()
    except KeyboardInterrupt:
        found.stopped = INTERRUPTED
    except WorkersLost as error:
        found.stopped = str(error)
    found.games, found.errors, found.decisions = (
        bench.statuses.total(),
        bench.statuses["error"],
        bench.decisions,
    )
    found.seconds = time.perf_counter() - started
    return found
