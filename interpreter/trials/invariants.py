"""What must hold at every decision, and at the end."""

from ..playing import Game, RuleError
from ..playing.errors import link_at


def check_invariants(game: Game) -> None:
    """Raises `RuleError` for the first that does not hold."""
    document = game.program.document
    for invariant in document["invariants"]:
        if not game.guarded(game.program.functions[invariant["function"]], 0):
            message = f'The invariant "{invariant["name"]}" does not hold.'
            raise RuleError(message, [link_at(document, invariant["at"])], game.seed)
