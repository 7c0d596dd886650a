"""Seats that play by themselves."""

import random
from collections.abc import Callable

from ..diagnostics import did_you_mean
from ..playing import Game, SetupError
from ..runtime.decisions import Decision

Bot = Callable[[Game, Decision], int]
"""Gives the index of its answer."""


def _random_bot(seed: str) -> Bot:
    generator = random.Random(seed)
    return lambda game, decision: generator.randrange(len(decision.options))


BOTS: dict[str, Callable[[str], Bot]] = {"random": _random_bot}


def make_bot(name: str, seed: int, seat: int) -> Bot:
    """A bot has its own chance, so that it never disturbs the game's."""
    if name not in BOTS:
        hint = did_you_mean(name, BOTS, f"The bots are: {', '.join(BOTS)}.")
        raise SetupError(f"There is no bot called `{name}`. {hint}")
    return BOTS[name](f"{seed}/{seat}")
