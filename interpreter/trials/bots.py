"""Programs import the bots from here too. They live in `arbitre.bots`."""

from ..bots import BOTS, SEARCH, Bot, is_users_bot, make_bot

__all__ = ["BOTS", "SEARCH", "Bot", "is_users_bot", "make_bot"]
