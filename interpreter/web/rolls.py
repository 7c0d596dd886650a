"""A roll of dice or of a table that a page asks for, outside any game."""

import secrets
from typing import Any

from ..diagnostics import ArbitreError
from ..dice import parse_meant
from ..playing import Book
from ..trials.dry_rolls import roll_dice, roll_table
from .limits import Refusal

_LARGEST_MODIFIER = 1000
_MOST_FACES_SHOWN = 100


def roll(book: Book, request: dict[str, Any]) -> dict[str, Any]:
    table, dice, plus = request.get("table"), request.get("dice"), request.get("plus", 0)
    if type(plus) is not int or abs(plus) > _LARGEST_MODIFIER:
        raise Refusal(400, f"A modifier is a whole number from -{_LARGEST_MODIFIER} to {_LARGEST_MODIFIER}.")
    if not isinstance(table or dice, str):
        raise Refusal(400, "Give a table's name, or dice such as 2d6+1.")
    seed = secrets.randbits(64)
    try:
        rolled = next(
            roll_table(book, table, plus, seed) if table else roll_dice(parse_meant(str(dice)), plus, seed)
        )
    except ArbitreError as error:
        raise Refusal(400, str(error)) from None
    return rolled._asdict() | {"faces": rolled.faces[:_MOST_FACES_SHOWN]}
