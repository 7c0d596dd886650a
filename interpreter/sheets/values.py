"""Numbers and truth values as people type them."""

import math
import re
import unicodedata
from decimal import Decimal
from functools import lru_cache

from ..diagnostics import RulebookError, folded
from .cells import Cell, quoted
from .damage import damage_of

_TRUE = frozenset(("yes", "oui", "true", "vrai", "x", "1", "y", "on", "✓", "✔"))
_FALSE = frozenset(("no", "non", "false", "faux", "0", "n", "off"))
_LONGEST_NUMBER = 60
_PLAIN_SIGNS = str.maketrans("−–—‐‑－＋．，０１２３４５６７８９", "------+.,0123456789")
_NUMBER = re.compile(
    r"(?P<sign>[-+]?) ?"
    r"(?P<whole>[1-9]\d{0,2}(?P<gap>[ '’.,])\d{3}(?:(?P=gap)\d{3})*(?![eE])|\d*)"
    r"(?:(?P<mark>[.,])(?P<fraction>\d+))?(?P<exponent>[eE][-+]?\d{1,3})?",
    re.ASCII,
)
_DECIMAL_OR_THOUSANDS = re.compile(r"[-+]? ?[1-9]\d{0,2}(?P<mark>[.,])\d{3}")


def to_int(cell: Cell) -> int:
    number = _number(cell, "a whole number", "3 or -2", decimal_mark="")
    # A spreadsheet that shows 1.23E+15 has dropped digits.
    if number != number.to_integral_value() or "e" in cell.text.lower():
        raise _not_a_number(cell, "a whole number", "3 or -2")
    if not -(2**63) <= number < 2**63:
        raise _too_large(cell)
    return int(number)


def to_real(cell: Cell) -> float:
    number = float(_number(cell, "a number", "3, -2 or 1.5", cell.decimal_mark))
    if not math.isfinite(number):
        raise _too_large(cell)
    return number


def to_bool(cell: Cell) -> bool:
    word = folded(cell.text.strip())
    if word in _TRUE or word in _FALSE:
        return word in _TRUE
    cause = f"{_shown(cell)} is neither yes nor no"
    raise cell.fault("not-yes-or-no", cause, "Write yes or no (or oui, non, true, false, x, 1, 0).")


def is_yes_or_no(text: str) -> bool:
    return folded(text[:10]) in _TRUE | _FALSE


def looks_like_number(text: str) -> bool:
    return _match_number(text) is not None


@lru_cache(maxsize=4096)
def _match_number(text: str) -> re.Match[str] | None:
    if len(text) > _LONGEST_NUMBER:
        return None
    # Only blanks are made plain: NFKC would also read "2²" as 22.
    signs = (" " if unicodedata.category(sign) == "Zs" else sign for sign in text.strip())
    match = _NUMBER.fullmatch("".join(signs).translate(_PLAIN_SIGNS))
    if not match or not (match["whole"] or match["fraction"]):
        return None
    return None if match["mark"] and match["mark"] == match["gap"] else match


def _number(cell: Cell, expected: str, examples: str, decimal_mark: str) -> Decimal:
    match = _match_number(cell.text)
    if not match:
        if damage := damage_of(cell, any_date=True):
            raise RulebookError([damage])
        raise _too_large(cell) if cell.text.isdecimal() else _not_a_number(cell, expected, examples)
    digits = re.sub(r"\D", "", match["whole"])
    if doubt := _DECIMAL_OR_THOUSANDS.fullmatch(match[0]):
        decimal = f"{match['sign']}{digits[:-3]}.{digits[-3:]}"
        if doubt["mark"] == decimal_mark:
            return Decimal(decimal)
        short = decimal.rstrip("0").rstrip(".")
        hint = f"Write {match['sign']}{digits}, or else {short if short != decimal else decimal + '0'}."
        cause = f"{_shown(cell)} is ambiguous: its {quoted(doubt['mark'])} may mark decimals or thousands"
        raise cell.fault("ambiguous-number", cause, hint)
    return Decimal(f"{match['sign']}{digits or 0}.{match['fraction'] or 0}{match['exponent'] or ''}")


def _shown(cell: Cell) -> str:
    return quoted(cell.text) if cell.text.strip() else "An empty cell"


def _not_a_number(cell: Cell, expected: str, examples: str) -> RulebookError:
    return cell.fault("not-a-number", f"{_shown(cell)} is not {expected}", f"Write it like {examples}.")


def _too_large(cell: Cell) -> RulebookError:
    return cell.fault("number-too-large", f"{_shown(cell)} is too large", "Keep numbers to 18 digits.")
