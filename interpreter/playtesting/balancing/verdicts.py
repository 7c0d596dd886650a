"""Tells a card that is too strong from a staple, which a seat cannot do without because the game is built on it."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from math import log
from statistics import fmean

from ..estimates import Rate
from ..restraints import Restraint
from ..subjects import ACTION, Subject
from .bench import Record, Trial
from .contrasts import DENIED, FORCED, FORCED_COPIES, Contrast, Laboratory
from .habits import Habits, Ladder, board_actions
from .judging import RIVALS, Estimate, Judge, log_odds_between, ratio_of
from .points import outscores, points_of
from .results import NEVER_WORTH_TAKING, RATHER_STRONG, STAPLE, TOO_STRONG, Card

# Each `log` is of the factor by which a card multiplies a seat's odds of winning.
_NOTABLE, _TRIPLE, _GREAT, _HUGE, _BEYOND_DOUBT = log(1.8), log(3), log(6), log(12), log(24)
_MISSED_HALF, _MUCH_IF_CHEAP = log(3.5), log(5)
_COMMON, _MANY = 2, 3
"""In copies that a seat takes."""
_GREAT_PULL = 0.6
_FAR_AHEAD = 2
_MORE_COPIES = 5
_FIRST_WITHOUT, _GAMES_WITHOUT = 4, 12
_GAMES_IN_A_CHECK = 80
_LITTLE_LEFT = 0.25
_MOST_ANSWERS = 6
_LABEL = "Checking the suspects"


def _has_no_winner(record: Record, judge: Judge) -> bool:
    return judge.is_draw(record) if judge.mode == RIVALS else not record.winners


def _has_no_scoring(record: Record, judge: Judge) -> bool:
    return len(set(record.scores)) < 2 if judge.mode == RIVALS else not any(record.scores)


class Verdicts:
    def __init__(
        self, laboratory: Laboratory, habits: Habits, contrasts: Sequence[Contrast], errors: float
    ) -> None:
        """There is one contrast for each card."""
        self._laboratory, self._habits, self._contrasts, self._errors = laboratory, habits, contrasts, errors
        self._subjects = [it.subject for it in contrasts]
        self._board_actions = board_actions(laboratory.book)

    @cached_property
    def _ladder(self) -> Ladder:
        return self._habits.ladder(self._subjects)

    @cached_property
    def _points(self) -> dict[Subject, Estimate]:
        """Bots may all play so alike that their games tell nothing. Random games always vary."""
        free, at_random = self._laboratory.free, self._laboratory.at_random
        return points_of(self._subjects, at_random) | points_of(self._subjects, free)

    @cached_property
    def _underpriced(self) -> set[Subject]:
        """Cards that are surely missed, and that score too much for their price."""
        missed = [it.subject for it in self._contrasts if it.way == DENIED and it.log_odds(-2) > 0]
        return {it for it in missed if outscores(it, self._ladder.all_dearer_than(it), self._points)}

    def _is_outdone(self, subject: Subject) -> bool:
        """An underpriced card bends the game, and a dearer one that scores less may then be badly missed too."""
        points = self._points
        return subject in points and any(
            subject in self._ladder.all_dearer_than(it) and points[it].value > points[subject].value
            for it in self._underpriced
        )

    def _is_needed(self, contrast: Contrast) -> bool:
        """When nobody may take it, there is no game: it does not end, nobody gets ahead, or one side always wins."""
        laboratory, judge = self._laboratory, self._laboratory.judge
        barred = [Restraint(seat, contrast.subject, most=0) for seat in range(judge.players)]
        pairs: list[tuple[Record, Record]] = []

        def sound(is_void: Callable[[Record, Judge], bool]) -> list[int]:
            """How many of the free games are, and how many of the others."""
            return [sum(not is_void(pair[side], judge) for pair in pairs) for side in (0, 1)]

        # Such games may never end, so a few that all agree are enough.
        for chances in (contrast.chances[:_FIRST_WITHOUT], contrast.chances[_FIRST_WITHOUT:_GAMES_WITHOUT]):
            records = laboratory.play([laboratory.trial(game, *barred) for game, _ in chances], _LABEL)
            pairs += zip([laboratory.free[game] for game, _ in chances], records, strict=True)
            if sound(_has_no_winner) == [len(pairs), 0]:
                return True
        winners = Counter(tuple(record.winners) for _, record in pairs)
        [(side, wins)] = winners.most_common(1)
        is_news = sum(tuple(free.winners) == side for free, _ in pairs) <= wins / 2
        if judge.mode == RIVALS and wins == _GAMES_WITHOUT and is_news:
            return True
        return any(_LITTLE_LEFT * free > left for free, left in map(sound, (_has_no_winner, _has_no_scoring)))

    def is_circular(self) -> bool:
        """As in rock, paper, scissors: a card beats the bot's habit, but another beats that card."""
        laboratory, judge = self._laboratory, self._laboratory.judge
        surprises = [it for it in self._contrasts if it.way == FORCED and it.is_strong(self._errors, _TRIPLE)]
        if judge.mode != RIVALS or not surprises:
            return False
        best = max(surprises, key=lambda it: it.estimate.value)
        tables = [(game, seat) for game, seats in best.chances[:_GAMES_WITHOUT] for seat in seats]
        for answer in [it for it in self._subjects if it != best.subject][:_MOST_ANSWERS]:
            trials = [
                laboratory.trial(
                    game,
                    Restraint(seat, answer, best.copies),
                    *[best.restraint(other) for other in range(judge.players) if other != seat],
                )
                for game, seat in tables
            ]
            if self._edge(trials, [seat for _, seat in tables]) >= _TRIPLE:
                return True
        return False

    def _edge(self, trials: list[Trial], seats: list[int]) -> float:
        """How far these seats' odds are above a fair share, at the least."""
        judge, records = self._laboratory.judge, self._laboratory.play(trials, _LABEL)
        won = ratio_of([(judge.result(it, seat), 1) for seat, it in zip(seats, records, strict=True)])
        return log_odds_between(1 / judge.players, won.value - won.error)

    def _check(
        self, contrast: Contrast, own: tuple[int, int | None], rivals: tuple[int, int | None] | None = None
    ) -> tuple[float, Estimate]:
        """How a seat does in free games, and then with a least and a most number of copies for it and its rivals."""
        laboratory, judge = self._laboratory, self._laboratory.judge
        tables = [(game, seat) for game, seats in contrast.chances for seat in seats][:_GAMES_IN_A_CHECK]
        trials = [
            laboratory.trial(
                game,
                *[
                    Restraint(it, contrast.subject, *limits)
                    for it in range(judge.players)
                    if (limits := own if it == seat else rivals)
                ],
            )
            for game, seat in tables
        ]
        records = zip(tables, laboratory.play(trials, _LABEL), strict=True)
        usual = fmean(judge.result(laboratory.free[game], seat) for game, seat in tables)
        return usual, ratio_of([(judge.result(record, seat), 1) for (_, seat), record in records])

    def _one_copy_decides(self, contrast: Contrast) -> bool:
        """A seat that may take it once nearly always beats seats that may not."""
        if self._laboratory.judge.mode != RIVALS:
            return False
        usual, alone = self._check(contrast, (0, 1), (0, 0))
        return log_odds_between(usual, alone.value - alone.error) >= _HUGE

    def _loss_on_half(self, contrast: Contrast) -> float:
        """Of a seat that may take half its usual copies. It keeps its plan, so this owes less to the bot's habits."""
        usual, rationed = self._check(contrast, (0, int(self._habits.copies(contrast.subject) / 2)))
        return log_odds_between(rationed.value, usual)

    def _is_more_better(self, contrast: Contrast) -> bool:
        if self._laboratory.judge.mode != RIVALS:
            return True
        usual, greedy = self._check(contrast, (_MORE_COPIES, None), (FORCED_COPIES, None))
        return greedy.value >= usual

    def _is_far_ahead(self, contrast: Contrast) -> bool:
        """Where luck blunts every card, none comes near the usual bars."""
        own, copies = contrast.log_odds(-1), self._habits.copies
        others = [it for it in self._contrasts if it is not contrast]
        if contrast.subject[0] == ACTION:
            return bool(others) and all(own >= _FAR_AHEAD * it.log_odds() for it in others)
        cards = [it for it in others if it.subject[0] != ACTION]
        return bool(cards) and all(
            own >= it.log_odds() * max(1.0, _FAR_AHEAD * copies(contrast.subject) / copies(it.subject))
            for it in cards
        )

    def _is_meant_to_matter(self, contrast: Contrast) -> bool:
        return contrast.subject in self._board_actions or self._ladder.is_dearest(contrast.subject)

    def _is_out_of_line(self, contrast: Contrast) -> bool:
        """Of a strong card that the bot takes. A bot misses any card that it is used to, so that alone is not enough."""
        subject, loss = contrast.subject, contrast.log_odds()
        if self._is_meant_to_matter(contrast):
            return self._one_copy_decides(contrast)
        is_pulled = self._ladder.pull(subject) >= _GREAT_PULL
        if subject[0] == ACTION:
            is_ahead = loss >= _BEYOND_DOUBT or self._is_far_ahead(contrast)
            return is_ahead and (is_pulled or loss / self._habits.copies(subject) >= _TRIPLE)
        # To be preferred to one dearer card may only show that the two are close.
        if is_pulled and loss >= (_HUGE if len(self._ladder.dearer_than(subject)) == 1 else _GREAT):
            return True
        copies, is_stepping_stone = self._habits.copies(subject), self._ladder.is_stepping_stone(subject)
        if copies < _MANY and loss >= _BEYOND_DOUBT:
            return True
        if self._is_far_ahead(contrast) and (is_pulled or copies < _MANY):
            return True
        return loss >= _HUGE and (
            (
                copies >= _COMMON
                and self._loss_on_half(contrast) >= (_HUGE if is_stepping_stone else _MISSED_HALF)
            )
            or self._one_copy_decides(contrast)
        )

    def _when_denied(self, contrast: Contrast) -> str:
        subject, copies = contrast.subject, self._habits.copies(contrast.subject)
        if subject in self._underpriced and not self._is_needed(contrast):
            return TOO_STRONG
        if self._is_outdone(subject) and copies >= _MANY:
            return STAPLE
        if not contrast.is_strong(self._errors):
            is_missed = contrast.log_odds() >= _NOTABLE and contrast.log_odds(-2) > 0
            return STAPLE if is_missed and copies >= _MANY else ""
        if self._is_needed(contrast):
            return STAPLE
        if self._is_out_of_line(contrast):
            return TOO_STRONG
        if self._is_meant_to_matter(contrast):
            return STAPLE
        if contrast.log_odds() < _TRIPLE:
            return STAPLE if copies >= _MANY else ""
        is_singled_out = copies < (_COMMON if subject[0] == ACTION else _MANY)
        is_suspect = is_singled_out or self._ladder.pull(subject) >= _GREAT_PULL
        return RATHER_STRONG if is_suspect or self._is_a_bargain(contrast) else STAPLE

    def _is_a_bargain(self, contrast: Contrast) -> bool:
        """It is cheap, and wanted for itself, not as the way to dearer cards."""
        is_cheap = len(self._ladder.dearer_than(contrast.subject)) > 1
        is_missed = contrast.log_odds() >= _MUCH_IF_CHEAP
        return is_cheap and is_missed and not self._ladder.is_stepping_stone(contrast.subject)

    def _when_forced(self, contrast: Contrast) -> str:
        """A bot has no answer to a card that it overlooked, so such a card must do more."""
        if not contrast.is_strong(self._errors):
            return NEVER_WORTH_TAKING if contrast.is_weak(self._errors) else ""
        if contrast.log_odds() < _TRIPLE:
            return ""
        if contrast.copies != FORCED_COPIES:
            return TOO_STRONG
        # If other cards do nearly as much, it is the bot that is easy to beat.
        others = [it.log_odds() for it in self._contrasts if it.way == FORCED and it is not contrast]
        if contrast.log_odds() < max([_GREAT, *[it + _TRIPLE for it in others]]):
            return RATHER_STRONG
        is_too_strong = contrast.log_odds(-1) >= _BEYOND_DOUBT or self._is_more_better(contrast)
        return TOO_STRONG if is_too_strong else RATHER_STRONG

    def _verdict(self, contrast: Contrast) -> str:
        return self._when_denied(contrast) if contrast.way == DENIED else self._when_forced(contrast)

    def cards(self, label: Callable[[str], str], is_judged: bool = True) -> list[Card]:
        return [
            self._card(it, label(it.subject[1]), self._verdict(it) if is_judged else "")
            for it in self._contrasts
        ]

    def _card(self, contrast: Contrast, label: str, verdict: str) -> Card:
        subject = contrast.subject
        copies, strength = self._habits.copies(subject), contrast.estimate.within()
        if verdict == STAPLE:
            strength = Rate(*[it / copies for it in strength])
        results = (contrast.usual, contrast.restrained)
        with_it, without_it = results[::-1] if contrast.way == FORCED else results
        popularity = self._habits.popularity(subject)
        return Card(
            subject[1],
            label,
            subject[0],
            strength,
            contrast.way,
            contrast.games,
            verdict,
            with_it,
            without_it,
            popularity,
            copies,
            self._points[subject].value if verdict == TOO_STRONG and subject in self._underpriced else None,
        )
