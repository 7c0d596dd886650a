"""Dice: one notation, its rolls and its exact odds."""

from .building import combine, combined, constant, pool
from .errors import DiceError
from .modifiers import MODIFIERS
from .odds import distribution
from .parsing import parse
from .reach import totals
from .rolling import is_plain_sum, roll
from .trees import Dice, Die

__all__ = [
    "MODIFIERS",
    "Dice",
    "DiceError",
    "Die",
    "combine",
    "combined",
    "constant",
    "distribution",
    "is_plain_sum",
    "parse",
    "pool",
    "roll",
    "totals",
]
