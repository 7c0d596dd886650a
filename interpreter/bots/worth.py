"""What a position is worth to each seat."""

from ..playing import Game, RuleError
from .errors import BotError

_CLEAR_LEAD = 5
"""The lead, in points, that stands halfway between level and won."""
_WEIGHT_OF_SCORES = 0.1


def standings(game: Game) -> list[float]:
    """From 0 to 1, by each seat's lead over the mean of the others' scores."""
    scores = game.scores
    total, others = sum(scores), max(1, len(scores) - 1)
    leads = [score - (total - score) / others for score in scores]
    return [0.5 + 0.5 * lead / (abs(lead) + _CLEAR_LEAD) for lead in leads]


def _rating(game: Game, seat: int) -> float:
    try:
        rating = game.rating(seat)
    except RuleError as error:
        raise BotError(f"The rulebook's rating failed in a position that a bot imagined.\n{error}") from None
    if rating is None or not 0 <= rating <= 1:
        raise BotError(
            f"The rulebook's rating gave {rating} for {game.players[seat]}. It must be from 0 to 1."
        )
    return rating


def is_rated(game: Game) -> bool:
    return game.book.rulebook.rating is not None


def worths(game: Game) -> list[float]:
    """From 0 to 1. A shared win is a whole win, which is all that makes a team."""
    seats = range(len(game.players))
    if not game.over:
        return [_rating(game, seat) for seat in seats] if is_rated(game) else standings(game)
    winners = game.winners
    otherwise = 0 if winners or len(seats) == 1 else 1 / len(seats)
    return [
        (1 - _WEIGHT_OF_SCORES) * (1 if seat in winners else otherwise) + _WEIGHT_OF_SCORES * standing
        for seat, standing in enumerate(standings(game))
    ]
