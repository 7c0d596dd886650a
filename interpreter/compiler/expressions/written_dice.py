"""Dice as rules and cells spell them: what the compiler takes note of, and words that may be dice."""

import re

from ...diagnostics import Span
from ...dice import MODIFIERS, Dice, counts_extra_dice, idle_explosion
from ...syntax import nodes
from ..core.unit import Unit

# Not a word that ends in `x`: in `d6x>=5`, the test has already been cut off as a comparison.
_DICE_WORD = re.compile(rf"d([0-9]{{1,19}}|F)({MODIFIERS})(?<!x)")


def dice_spelt_as_name(name: nodes.Name) -> nodes.DiceLiteral | None:
    """A word such as `d6r` is a legal name, so it is dice only where nothing has that name."""
    found = _DICE_WORD.fullmatch(name.text)
    if not found:
        return None
    return nodes.DiceLiteral(name.span, 1, "F" if found[1] == "F" else int(found[1]), found[2])


def note_dice(dice: Dice, span: Span, unit: Unit) -> None:
    unit.counts_extra_dice |= counts_extra_dice(dice)
    if complaint := idle_explosion(dice):
        unit.report("never-explodes", complaint.message, span, complaint.hint, "warning")
