"""Finds dice in the headings of a table."""

import re
from dataclasses import replace

from ..dice import Dice, DiceError, idle_explosion, parse, totals
from ..sheets import Cell
from ..sheets.cells import quoted

_DIE = re.compile(r"(?:^\d+\s|(?<!\w)\d*)d\s?(?:\d+|%|f(?![a-z]))", re.IGNORECASE)
_WORD_END = re.compile(r"[\w%!)](?![\w%!])")
LONGEST_HEADING = 200
_LONGEST_DICE = 40
_ALTERNATIVES = re.compile(
    r"\s*(?:[/;,]\s*(?:(?:or|ou)\s)?|\s(?:or|ou|oder|o)\s)\s*(?=\d*\s?d\s?[\d%f])", re.IGNORECASE
)


def mentions_dice(text: str) -> bool:
    return _DIE.search(text[:LONGEST_HEADING]) is not None


def starts_with_dice(text: str) -> bool:
    return _DIE.match(text.lstrip("#*_( ")) is not None


def dice_in(cell: Cell) -> Dice | None:
    """The dice in a heading such as `Roll (2d6+1)` or `1d6 + Strength`."""
    text = cell.text[:LONGEST_HEADING]
    die = _DIE.search(text)
    if not die:
        return None
    ends = [word.end() for word in _WORD_END.finditer(text, die.end() - 1, die.end() + _LONGEST_DICE)]
    failure = DiceError("They are too long.")
    for attempt in (text, *(text[die.start() : end] for end in reversed(ends))):
        try:
            dice = parse(attempt)
            totals(dice)
        except DiceError as error:
            failure = error
        else:
            if not (complaint := idle_explosion(dice)):
                return dice
            # A shorter attempt would succeed, by leaving the doubtful test out.
            failure = complaint
            break
    cause = f"The dice in {quoted(text)} cannot be used: {failure.message[0].lower()}{failure.message[1:-1]}"
    raise cell.fault("bad-dice", cause, failure.hint or "Give the dice with --dice.")


def is_only_dice(text: str) -> bool:
    return _DIE.fullmatch(text.strip("() ")) is not None


def listed_dice(cell: Cell) -> list[Dice]:
    """Each of the dice in a heading such as `d4/d8`, `1d6 or 2d6` or `1d6;1d6`."""
    first, *others = _ALTERNATIVES.split(cell.text[:LONGEST_HEADING])
    if not mentions_dice(first):
        first, others = cell.text, []
    elif others and not re.search(r"[\d%fF]$", first):
        # In "d6 Foes, 1d4 a night" the second dice are about something else.
        first, others = cell.text, []
    return [dice for text in (first, *others) if (dice := dice_in(replace(cell, value=text)))]


def without_dice(title: str) -> str:
    """`Weather (2d6)` and `d6 Weather` are both called `Weather`."""
    bare = re.sub(r"\([^()]*\)", lambda aside: "" if mentions_dice(aside[0]) else aside[0], title[:200])
    return re.sub(r"^(?:dice: *)?\d*[dD](?:\d+|%)\S*(?: (?:or|ou) \d*[dD]\d+)*", "", bare.strip()).strip(
        " \xa0:-–—"
    )
