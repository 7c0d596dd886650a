"""A compiler and interpreter for tabletop rules.

book = arbitre.load("starter")
game = book.new_game(players=2, seed=1)
while not game.over:
    game.choose(0)
"""

from .diagnostics import ArbitreError, Diagnostic, RulebookError
from .loading import load
from .playing import Book, ChoiceError, Game, ReplayError, RuleError, SetupError, resume
from .presentation.story import story
from .runtime.decisions import Decision

__all__ = [
    "ArbitreError",
    "Book",
    "ChoiceError",
    "Decision",
    "Diagnostic",
    "Game",
    "ReplayError",
    "RuleError",
    "RulebookError",
    "SetupError",
    "load",
    "resume",
    "story",
]
