from ..diagnostics import ArbitreError


class BotError(ArbitreError):
    """A user's bot, or a rulebook's rating, has failed. The real game is unharmed."""
