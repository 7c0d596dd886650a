"""What must hold at every decision, and at the end."""

from ..playing import Game, RuleError, state_of
from ..runtime.machine import guarded


def check_invariants(game: Game) -> None:
    """Raises `RuleError` for the first that does not hold."""
    program = game.book.program
    for invariant in program.rulebook.invariants:
        if not guarded(state_of(game), program.functions[invariant.function], 0):
            message = f'The invariant "{invariant.name}" does not hold.'
            raise RuleError(message, [program.rulebook.line_at(invariant.at)], game.seed)
