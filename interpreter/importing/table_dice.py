"""Finds a table's dice in its headings, or else works them out from its totals."""

import math
import re

from ..diagnostics import Diagnostic, Span, fault
from ..dice import Dice, DiceError, parse, totals
from ..sheets import Cell
from ..sheets.cells import quoted
from .draft import Draft
from .ranges import Range, merged

_DIE = re.compile(r"(?:^\d+\s|(?<!\w)\d*)d\s?(?:\d+|%|f(?![a-z]))", re.IGNORECASE)
_WORD_END = re.compile(r"[\w%!)](?![\w%!])")
_LONGEST_HEADING = 200
_LONGEST_DICE = 40
_USUAL_SIDES = (4, 6, 8, 10, 12, 20)


def mentions_dice(text: str) -> bool:
    return _DIE.search(text[:_LONGEST_HEADING]) is not None


def starts_with_dice(text: str) -> bool:
    return _DIE.match(text.lstrip("#*_( ")) is not None


def dice_in(cell: Cell) -> Dice | None:
    """The dice in a heading such as `Roll (2d6+1)` or `1d6 + Strength`."""
    text = cell.text[:_LONGEST_HEADING]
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
            return dice
    cause = f"The dice in {quoted(text)} cannot be used: {failure.message[0].lower()}{failure.message[1:-1]}"
    raise cell.fault("bad-dice", cause, failure.hint or "Give the dice with --dice.")


def without_dice(title: str) -> str:
    """`Weather (2d6)` and `d6 Weather` are both called `Weather`."""
    bare = re.sub(r"\([^()]*\)", lambda aside: "" if mentions_dice(aside[0]) else aside[0], title[:200])
    return re.sub(r"^\d*[dD](?:\d+|%)\S*", "", bare.strip()).strip(" \xa0:-–—")


def table_dice(draft: Draft, ranges: list[Range], span: Span) -> Dice:
    lowest = min(low for low, _ in ranges)
    guess = _guess(ranges)
    for heading in filter(None, (draft.totals_header, *reversed(draft.titles))):
        if dice := dice_in(heading):
            in_passing = heading is not draft.totals_header and not starts_with_dice(heading.text)
            if in_passing and guess and totals(parse(guess)) != totals(dice):
                message = f"The dice {dice} are taken from this title, but the totals suggest {guess}."
                hint = "If the title means something else, use --dice."
                draft.warnings.append(Diagnostic("dice-guessed", message, heading.span, hint, "warning"))
            return _read_as_digits(dice, lowest)
    if not guess:
        hint = "Write the dice above the totals, as in `2d6`, or give them with --dice."
        raise fault("no-dice", "This table does not say which dice it rolls.", span, hint)
    message = f"This table names no dice; its totals suggest {guess}."
    draft.warnings.append(Diagnostic("dice-guessed", message, span, "If not, use --dice.", "warning"))
    return parse(guess)


def _read_as_digits(dice: Dice, lowest: float) -> Dice:
    """Like d66, a d88 or d666 whose rows start at 11 or 111 is one die for each digit."""
    repeated = re.fullmatch(r"1d(([2-9])\2{1,2})", str(dice))
    if not repeated or lowest != int("1" * len(repeated[1])):
        return dice
    weights = ("*100", "*10", "")[-len(repeated[1]) :]
    return parse("+".join(f"1d{repeated[2]}{weight}" for weight in weights))


def _guess(ranges: list[Range]) -> str | None:
    whole = merged(ranges)
    low, high = whole[0].low, whole[-1].high
    if math.isinf(low) or not 1 < high <= 10_000:
        return None
    if (low, high) == (11, 66):
        return "d66"
    if low == 0 and high in (9, 99, 999):
        return f"1d{high + 1}"
    if low == 1:
        return f"1d{high}"
    return f"{low}d{high // low}" if 1 < low <= 6 and high / low in _USUAL_SIDES else None
