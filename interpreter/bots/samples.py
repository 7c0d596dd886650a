"""The only way in which a bot looks at a game."""

from ..playing import Game, state_of
from ..runtime.decisions import Decision


def imagined(game: Game, decision: Decision, seed: int) -> Game:
    """A sample for the seat asked, which plays on without a table's dice or referee, and counts for nothing."""
    sample = game.sample(decision.seat or 0, seed)
    state = state_of(sample)
    state.chance, state.todo, state.ask_single, state.coverage = "seeded", "skip", False, None
    return sample


def same_question(sample: Game, decision: Decision) -> Decision:
    return next(other for other in sample.decisions if other.id == decision.id)
