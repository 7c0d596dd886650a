"""The ways in which a caller can ask a game for something impossible."""

from ..diagnostics import ArbitreError


class SetupError(ArbitreError, ValueError):
    """A game was asked for with players, options or a seed that its rulebook does not allow."""


class ChoiceError(ArbitreError, ValueError, IndexError):
    """An answer that is not among the options. The game is unchanged."""


class ReplayError(ArbitreError):
    """A saved game's journal does not fit the rules."""
