"""Finds the cards of a game, gives each the experiment that suits it, and ranks them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable

from ...playing import Game
from ..games import Plan, play
from ..subjects import TAKE, Subject
from .bench import Bench, Record
from .contrasts import DENIED, FEWEST_GAMES, FORCED, FORCED_COPIES, LOOKS, Contrast, Laboratory
from .deals import deal_strengths, dealt_names, drawn_names, out_of_line
from .habits import Habits, worth_testing
from .judging import Judge, errors_for
from .matches import ALWAYS
from .results import DEALT, TOO_STRONG, Balance, Card
from .verdicts import Verdicts

_DECISIONS_FOR_HISTORIES, _MOST_HISTORIES = 1_000, 12
_WORTH_DENYING, _WORTH_FORCING = 0.25, 0.8
"""A card is denied if at least so many seats take it, and forced if at most so many do."""
_FEWEST_CHANCES = 8
_GAMES_TO_MISS_A_CARD = 200
_FIRST_ROUND = 0.6
"""The most of the effort that it may take. The rarest cards are left out, if there are too many."""


def _is_telling(contrast: Contrast) -> float:
    """Of a card's two experiments, the one in which it surely did more is told."""
    return contrast.is_telling * 2 + contrast.estimate.value - contrast.estimate.error


class CardStudy:
    def __init__(
        self, found: Balance, bench: Bench, judge: Judge, free: list[Record], at_random: list[Record]
    ) -> None:
        """`free` may grow later."""
        self._found, self._judge, self._free, self._habits = found, judge, free, Habits(free)
        self._laboratory = Laboratory(
            found.book, bench, judge, (found.player,) * found.players, found.seed, free, at_random
        )
        self._kinds = {it.name: it.kind for it in found.book.rulebook.things}
        self._dealt = dealt_names(self._drawn(bench.most_decisions), free, self._habits)
        self._subjects = worth_testing(found.book, self._habits, self._dealt)
        self._errors = errors_for(LOOKS * len(self._subjects) + len(self._dealt))
        self.has_deals = bool(self._dealt)

    def _drawn(self, most_decisions: int) -> set[str]:
        """Only a history tells where a card came from, so a few games are played again here."""
        found, games, decisions = self._found, list[Game](), 0
        plan = Plan(found.book, self._laboratory.seats, found.options, most_decisions=most_decisions)
        for number, record in enumerate(self._free):
            if record.held and len(games) < _MOST_HISTORIES and decisions < _DECISIONS_FOR_HISTORIES:
                games += filter(None, [play(plan, found.seed + number).game])
                decisions += record.decisions
        return drawn_names(games)

    def _contrasts_for(self, subject: Subject) -> list[Contrast]:
        chances = [(game, sorted(seats)) for game, seats in self._habits.chances[subject].items()]
        popularity, is_random = self._habits.popularity(subject), self._found.player == "random"
        may_be_weak, copies = is_random or popularity < _WORTH_DENYING, ALWAYS if is_random else FORCED_COPIES
        ways = [DENIED] * (popularity >= _WORTH_DENYING) + [FORCED] * (
            popularity <= _WORTH_FORCING or is_random
        )
        return [Contrast(subject, way, chances, copies, may_be_weak and way == FORCED) for way in ways]

    def _rank(self, cards: Iterable[Card]) -> None:
        latest = {it.name: it for it in (*self._found.cards, *cards)}
        self._found.cards = sorted(latest.values(), key=lambda it: (-it.strength.value, it.name))

    def test_choices(self, games_left: Callable[[], int]) -> None:
        found, room = self._found, int(games_left() * _FIRST_ROUND) // FEWEST_GAMES
        by_subject: dict[Subject, list[Contrast]] = {}
        for subject in self._subjects:
            if room > 0 and self._habits.seats_offered(subject) >= _FEWEST_CHANCES:
                by_subject[subject] = self._contrasts_for(subject)
                room -= len(by_subject[subject])
            else:
                found.untested.append(subject[1])
        try:
            self._laboratory.halve(
                [it for own in by_subject.values() for it in own], self._errors, games_left
            )
        finally:
            # After Ctrl-C the figures stand, with no verdict.
            told = [max(own, key=_is_telling) for own in by_subject.values() if own[0].games]
            verdicts = Verdicts(self._laboratory, self._habits, told, self._errors)
            self._rank(verdicts.cards(found.label, is_judged=False))
        found.is_circular = verdicts.is_circular()
        if not found.is_circular:
            self._rank(verdicts.cards(found.label))

    def test_deals(self) -> None:
        found, decks = self._found, defaultdict[int, list[str]](list)
        for name in self._dealt:
            decks[self._kinds[name]].append(name)
        for deck in decks.values():
            strengths = deal_strengths(deck, self._free, self._judge)
            accused = out_of_line(strengths, self._errors)
            for name, estimate in strengths.items():
                games, verdict = sum(name in it.held for it in self._free), TOO_STRONG * (name in accused)
                self._rank([Card(name, found.label(name), DEALT, estimate.within(), DEALT, games, verdict)])
        self._note_the_unseen()

    def _note_the_unseen(self) -> None:
        """The things that were never on offer, though most of their kind were."""
        offered = Counter(self._kinds[name] for sort, name in self._subjects if sort == TAKE)
        kinds = {
            kind for kind, count in Counter(self._kinds.values()).items() if 3 * offered[kind] >= 2 * count
        }
        seen = {name for _, name in self._habits.chances}.union(*[it.held for it in self._free])
        if len(self._free) >= _GAMES_TO_MISS_A_CARD:
            things = self._found.book.rulebook.things
            self._found.never_offered = [
                it.name for it in things if it.kind in kinds and it.copies and it.name not in seen
            ]
