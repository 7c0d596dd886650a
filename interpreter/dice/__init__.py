"""Dice: one notation, its rolls and its exact odds."""

from .building import combine, combined, constant, pool
from .doubts import counts_extra_dice, idle_explosion, parse_meant, times_or_explosion
from .errors import DiceError
from .modifiers import MODIFIERS, STRICT_MODIFIERS, may_count_extra_dice, strictly_spelt
from .odds import distribution
from .parsing import parse, parse_compiled
from .reach import totals
from .rolling import is_plain_sum, roll
from .trees import Dice, Die

__all__ = [
    "MODIFIERS",
    "STRICT_MODIFIERS",
    "Dice",
    "DiceError",
    "Die",
    "combine",
    "combined",
    "constant",
    "counts_extra_dice",
    "distribution",
    "idle_explosion",
    "is_plain_sum",
    "may_count_extra_dice",
    "parse",
    "parse_compiled",
    "parse_meant",
    "pool",
    "roll",
    "strictly_spelt",
    "times_or_explosion",
    "totals",
]
