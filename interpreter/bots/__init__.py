"""The searching bot, and users' own. `trials.bots.make_bot` gives them by name."""

from .budgets import Budget, read_budget
from .imagining import BotError
from .plugins import plugged_in
from .search import best_answer

__all__ = ["BotError", "Budget", "best_answer", "plugged_in", "read_budget"]
