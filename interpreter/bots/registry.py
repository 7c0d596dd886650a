"""Seats that play by themselves, by name."""

import random
from collections.abc import Callable

from ..diagnostics import did_you_mean
from ..playing import Game, SetupError
from ..runtime.decisions import Decision
from .budgets import Budget, read_budget
from .plugins import plugged_in
from .search import best_answer

Bot = Callable[[Game, Decision], int]
"""Gives the index of its answer."""

SEARCH = "mcts"
MOST_DECISIONS = 100_000
"""Bots that have taken this many decisions in a row are taken to be in a game that never ends."""


def _random_bot(seed: str) -> Bot:
    generator = random.Random(seed)
    return lambda game, decision: generator.randrange(len(decision.options))


def _searching_bot(seed: str, budget: Budget | None = None) -> Bot:
    generator = random.Random(seed)
    return lambda game, decision: best_answer(game, decision, budget or Budget(), generator)


BOTS: dict[str, Callable[[str], Bot]] = {"random": _random_bot, SEARCH: _searching_bot}


def is_users_bot(name: str) -> bool:
    """Whether making this bot would run a user's Python."""
    first, colon, rest = name.partition(":")
    return bool(colon) and first.strip().lower() not in BOTS and not rest.strip()[:1].isdigit()


def make_bot(name: str, seed: int, seat: int) -> Bot:
    """A bot has its own chance, so that it never disturbs the game's."""
    own_seed = f"{seed}/{seat}"
    if is_users_bot(name):
        return plugged_in(name, random.Random(own_seed))
    first, colon, budget = (part.strip() for part in name.lower().partition(":"))
    if first not in BOTS:
        hint = did_you_mean(first, BOTS, f"The bots are: {', '.join(BOTS)}, or your own as `module:name`.")
        raise SetupError(f"There is no bot called `{first}`. {hint}")
    if colon and first != SEARCH:
        raise SetupError(f"The bot `{first}` takes nothing after its name.")
    return _searching_bot(own_seed, read_budget(budget)) if colon else BOTS[first](own_seed)
