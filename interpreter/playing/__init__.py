"""The Python API: a rulebook, its games, their views and their saves."""

from ..runtime.errors import RuleError
from .book import Book
from .errors import ChoiceError, ReplayError, SetupError
from .game import Game, started, state_of
from .saves import resume

__all__ = [
    "Book",
    "ChoiceError",
    "Game",
    "ReplayError",
    "RuleError",
    "SetupError",
    "resume",
    "started",
    "state_of",
]
