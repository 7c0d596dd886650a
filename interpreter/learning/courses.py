"""What is to be learnt, and the terms of a round of its games."""

import random
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..playing import Book

Fixture = tuple[int, int | None]
"""A game's seed, and the seat that learns in it. With none, every seat does; the others are an earlier self's."""


@dataclass(frozen=True)
class Course:
    """It can be pickled, for workers."""

    book: Book
    players: int
    options: dict[str, Any] = field(default_factory=dict)
    seed: int = 0
    engine: str | None = None
    """`native` or `python`, to insist on one."""

    @property
    def first_seed(self) -> int:
        """Far from the seeds of the games on which the bot will be judged."""
        return 1000 + random.Random(f"learn/{self.seed}").getrandbits(48)


class Terms(NamedTuple):
    rank: int
    """Which earlier self is the rival. The first plays at random."""
    earliness: float
    """From 0 for a rival as good as the learner, to 1 for a random one."""
    curiosity: float
    """The pull towards keeping all options in play."""
    prize: float
    """For reaching a milestone."""
    most_decisions: int
    patience: float = 1.0
    """From 1 up. The higher, the more a decision is judged by the value just after it, and not by the end."""


class Summary(NamedTuple):
    """Of one game."""

    decisions: int
    lead: float
    """The first seat's, ahead or behind."""
    steps: int
    surprise: float
    """The sum of the squares of the steps' advantages."""
    is_won: bool
    """By anyone."""
