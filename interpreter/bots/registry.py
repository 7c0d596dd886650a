"""Seats that play by themselves, by name."""

import contextlib
import random
import threading
from collections.abc import Callable, Sequence
from typing import Any, Protocol

from ..diagnostics import ArbitreError, did_you_mean
from ..learning import Learnt, LearntBot
from ..playing import Book, Game, SetupError
from ..runtime.decisions import Decision
from . import learnt_seats
from .budgets import Budget, read_budget
from .guides import learnt_guide
from .plugins import plugged_in
from .search import best_answer
from .strategies import following


class Bot(Protocol):
    def __call__(self, game: Game, decision: Decision, among: Sequence[int] | None = None, /) -> int:
        """Gives the index of its answer, which is one of `among` if that is given."""


SEARCH, LEARNT = "mcts", "learnt"
MOST_DECISIONS = 100_000
"""Bots that have taken this many decisions in a row are taken to be in a game that never ends."""


def _random_bot(seed: str) -> Bot:
    generator = random.Random(seed)

    def bot(game: Game, decision: Decision, among: Sequence[int] | None = None) -> int:
        return (
            generator.randrange(len(decision.options))
            if among is None
            else among[generator.randrange(len(among))]
        )

    return bot


def _searching_bot(seed: str, budget: Budget | None = None) -> Bot:
    generator = random.Random(seed)
    return lambda game, decision, among=None: best_answer(
        game, decision, budget or Budget(), generator, among
    )


def _learnt_bot(seed: str, learnt: Learnt | None = None, budget: Budget | None = None) -> Bot:
    """With a budget, it searches. With nothing `learnt`, it learns the first game that it is asked about."""
    generator, player = random.Random(seed), None

    def bot(game: Game, decision: Decision, among: Sequence[int] | None = None) -> int:
        nonlocal learnt, player
        learnt = learnt or learnt_seats.on_first_use(game.book, len(game.players), game.options)
        if budget:
            guide = learnt_guide(game, decision.seat or 0, learnt)
            return best_answer(game, decision, budget, generator, among, guide)
        player = player or LearntBot(learnt, generator)
        return player(game, decision, among)

    return bot


BOTS: dict[str, Callable[[str], Bot]] = {"random": _random_bot, SEARCH: _searching_bot, LEARNT: _learnt_bot}


def learnt_for(seats: Sequence[str], book: Book, options: dict[str, Any]) -> dict[str, Learnt]:
    """Reads or learns now all that these seats play by. Workers are to `keep` it, and not do so again."""
    others = {it.name.lower(): it.otherwise for it in book.rulebook.display.strategies}
    found: dict[str, Learnt] = {}
    for name in seats:
        for _ in others:
            name = others.get(name.lower(), name)
        if seat := learnt_seats.read_seat(name):
            found.update([learnt_seats.found(seat[1], book, len(seats), options)])
    return found


def is_users_bot(name: str) -> bool:
    """Whether making this bot would run a user's Python."""
    first, colon, rest = name.partition(":")
    if learnt_seats.PATTERN.fullmatch(name) and first.strip().lower() != SEARCH:
        return rest.strip().isidentifier() and learnt_seats.read_seat(name) is None
    return bool(colon) and first.strip().lower() not in BOTS and not rest.strip()[:1].isdigit()


def seat_names(book: Book | None) -> list[str]:
    """The bots that need nothing after their name, with a rulebook's strategies."""
    return [*BOTS, *[it.name.lower() for it in (book.rulebook.display.strategies if book else ())]]


def make_bot(name: str, seed: int, seat: int, book: Book | None = None) -> Bot:
    """A bot has its own chance, so that it never disturbs the game's. With `book`, its strategies are bots too."""
    own_seed = f"{seed}/{seat}"
    if is_users_bot(name):
        return plugged_in(name, random.Random(own_seed))
    first, colon, budget = (part.strip() for part in name.lower().partition(":"))
    for strategy in book.rulebook.display.strategies if book and not colon else ():
        if strategy.name.lower() == first:
            other = make_bot(strategy.otherwise, seed, seat, book)
            return following(strategy, other, random.Random(f"{own_seed}/strategy"))
    if learnt := learnt_seats.read_seat(name):
        return _learnt_bot(
            own_seed, learnt_seats.from_file(learnt[1], book) if learnt[1] else None, learnt[0]
        )
    if first not in BOTS:
        known = seat_names(book)
        hint = did_you_mean(first, known, f"The bots are: {', '.join(known)}, or your own as `module:name`.")
        raise SetupError(f"There is no bot called `{first}`. {hint}")
    if colon and first != SEARCH:
        raise SetupError(f"The bot `{first}` takes nothing after its name.")
    return _searching_bot(own_seed, read_budget(budget)) if colon else BOTS[first](own_seed)


def learning_aside(seats: Sequence[str], game: Game) -> threading.Thread | None:
    """Starts `learnt_for` in a thread, so that a served table can answer its pages meanwhile."""

    def learn() -> None:
        with contextlib.suppress(ArbitreError):  # The bot meets it again at its first question, and tells it.
            learnt_for(seats, Book(game.book.rulebook), game.options)

    others = {it.name.lower(): it.otherwise for it in game.book.rulebook.display.strategies}
    if not any(LEARNT in name for name in [*seats, *[others.get(seat, "") for seat in seats]]):
        return None
    thread = threading.Thread(target=learn, daemon=True)
    thread.start()
    return thread
