"""The Python API: a rulebook, its games, their views and their saves."""

from .book import Book
from .errors import ChoiceError, ReplayError, RuleError, SetupError
from .game import Game
from .saves import resume

__all__ = ["Book", "ChoiceError", "Game", "ReplayError", "RuleError", "SetupError", "resume"]
