"""What the seats were offered in free games, and what they took."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from statistics import fmean

from ...compiled import PLAYER
from ...compiled.types import Type
from ...learning.lexicon import lexicon_of
from ...playing import Book
from ..restraints import Offer
from ..subjects import ACTION, TAKE, USE, Subject
from .bench import Record

_FAVOURITE = 0.5
"""Taken by this share of the seats that could."""
_SELDOM, _OFTEN = 0.1, 0.2
_NEAR_THE_TOP = 0.09
_MOST_OFFERS_READ = 10_000


class Habits:
    def __init__(self, free: Sequence[Record]) -> None:
        self._free = free
        self.chances: dict[Subject, dict[int, set[int]]] = defaultdict(dict)
        """The games in which a subject was offered, each with the seats to which it was."""
        self.takes: Counter[Subject] = Counter()
        self._takers: Counter[Subject] = Counter()
        for game, record in enumerate(free):
            distinct = set(record.offers)
            for seat in {offer.seat for offer in distinct}:
                own = [offer for offer in distinct if offer.seat == seat]
                for subject in set[Subject]().union(*[offer.offered for offer in own]):
                    self.chances[subject].setdefault(game, set()).add(seat)
                self._takers.update({subject for offer in own for subject in offer.taken})
            self.takes.update([subject for offer in record.offers for subject in offer.taken])

    def seats_offered(self, subject: Subject) -> int:
        return sum(map(len, self.chances[subject].values()))

    def popularity(self, subject: Subject) -> float:
        """The share of the seats that could take it, which did."""
        return self._takers[subject] / self.seats_offered(subject)

    def copies(self, subject: Subject) -> float:
        """How often a seat that takes it does so in a game."""
        return self.takes[subject] / self._takers[subject] if self._takers[subject] else 1.0

    def ladder(self, subjects: Collection[Subject]) -> "Ladder":
        games, read = [], 0
        for record in self._free:
            if read < _MOST_OFFERS_READ:
                games.append(record.offers)
                read += len(record.offers)
        return Ladder(games, set(subjects), {it for it in subjects if self.popularity(it) >= _FAVOURITE})


class Ladder:
    """Which cards are dearer than which. No cost is read, since a game may charge in any way.

    A card is dearer than another if it is hardly ever on offer without it, while the other often is without the card.
    A card that is not offered again in that game may have run out, so its absence tells nothing.
    """

    def __init__(
        self, games: Sequence[Sequence[Offer]], cards: set[Subject], favourites: set[Subject]
    ) -> None:
        self._games, self._favourites = games, favourites
        self._scenes: Counter[tuple[frozenset[Subject], frozenset[Subject]]] = Counter()
        """The offers, by the cards in them and those that are offered then or later."""
        for offers in games:
            to_come = frozenset[Subject]()
            for offer in reversed(offers):
                offered = frozenset(cards.intersection(offer.offered))
                to_come = to_come if offered <= to_come else to_come | offered
                self._scenes[offered, to_come] += 1

    def _ranks(self, subject: Subject) -> dict[Subject, int]:
        """For each card that is offered beside it: 1 if that card is dearer, -1 if it is cheaper, and else 0."""
        beside, without_other, without_it = Counter[Subject](), Counter[Subject](), Counter[Subject]()
        for (offered, to_come), count in self._scenes.items():
            if subject in offered:
                for other in to_come:
                    (beside if other in offered else without_other)[other] += count
            elif subject in to_come:
                for other in offered:
                    without_it[other] += count
        ranks = {}
        for other, both in beside.items():
            own, others = (it[other] / (it[other] + both) for it in (without_other, without_it))
            if other != subject:
                ranks[other] = (others <= _SELDOM and own >= _OFTEN) - (own <= _SELDOM and others >= _OFTEN)
        return ranks

    def is_dearest(self, subject: Subject) -> bool:
        """Among many cards, one or two that the bot leaves may be as dear."""
        ranks = self._ranks(subject).values()
        is_near_the_top = bool(ranks) and sum(rank >= 0 for rank in ranks) <= len(ranks) * _NEAR_THE_TOP
        return is_near_the_top and not self.dearer_than(subject)

    def all_dearer_than(self, subject: Subject) -> set[Subject]:
        return {other for other, rank in self._ranks(subject).items() if rank > 0}

    def dearer_than(self, subject: Subject) -> set[Subject]:
        """Of the cards that the bot likes."""
        return self.all_dearer_than(subject) & self._favourites

    def is_stepping_stone(self, subject: Subject) -> bool:
        """The bot takes it early, and gives it up for some dearer card whenever it can, not only for the dearest."""
        for other in self.dearer_than(subject):
            taken = Counter(
                it
                for offers in self._games
                for offer in offers
                if subject in offer.offered and other in offer.offered
                for it in offer.taken
            )
            is_given_up = taken[subject] < _SELDOM * taken[other]
            if is_given_up and self._lateness(subject) < self._lateness(other) and not self.is_dearest(other):
                return True
        return False

    def _lateness(self, subject: Subject) -> float:
        """When it is taken, on average: from 0 at the start of a game to 1 at its end."""
        times = [
            at / len(offers) for offers in self._games for at, it in enumerate(offers) if subject in it.taken
        ]
        return fmean(times or [1.0])

    def pull(self, subject: Subject) -> float:
        """How often it is taken when a dearer favourite could be; or, if there is none, whenever it is offered."""
        dearer = self.dearer_than(subject)
        taken = [
            subject in offer.taken
            for offers in self._games
            for offer in offers
            if subject in offer.offered and not (dearer and dearer.isdisjoint(offer.offered))
        ]
        return sum(taken) / len(taken) if taken else 0.0


def _kind_in(type_: Type) -> int | None:
    return _kind_in(type_.item) if type_.of else type_.kind


def board_actions(book: Book) -> set[Subject]:
    """Those that ask where, or with which piece: moving and building, as against taking a coin or robbing a rival."""
    return {
        (ACTION, event.name)
        for event in book.rulebook.events
        if event.sort == "action"
        and any(it.type.tag == "point" or _kind_in(it.type) not in (None, PLAYER) for it in event.parameters)
    }


def worth_testing(book: Book, habits: Habits, dealt: Collection[str]) -> list[Subject]:
    """One subject for each name, the most often offered first.

    A card is judged where it is got, so its use counts only if no card of its kind is taken or dealt. A place on a board
    is no card. An action that picks a card, such as buying, is judged through the cards.
    """
    rulebook, outlines = book.rulebook, lexicon_of(book.program).outlines
    kinds = {it.name: it.kind for it in rulebook.things}
    got_kinds = {kinds[name] for name in (*dealt, *[name for sort, name in habits.chances if sort == TAKE])}
    cards = [
        (sort, name)
        for sort, name in habits.chances
        if sort != ACTION
        and name not in dealt
        and not outlines[kinds[name]].is_place
        and not (sort == USE and kinds[name] in got_kinds)
    ]
    names = {*dealt, *[name for _, name in cards]}
    card_kinds = {above for name in names for above in rulebook.lineages[kinds[name]]}
    picking = {
        event.name
        for event in rulebook.events
        if event.sort == "action" and any(_kind_in(it.type) in card_kinds for it in event.parameters)
    }
    actions = [
        (sort, name) for sort, name in habits.chances if sort == ACTION and name not in picking | names
    ]
    return sorted([*cards, *actions], key=lambda it: (-habits.seats_offered(it), it))
