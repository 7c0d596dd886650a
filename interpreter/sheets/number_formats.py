"""A workbook's stored value as the text that its cell shows."""

import datetime
import re
from decimal import Decimal
from functools import lru_cache

from ..diagnostics import Span
from .cells import Cell, trimmed
from .damage import formula_error, range_as_date
from .decoding import normalised
from .xlsx import Stored

_FORMAT_LITERAL = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].')


def shown_cell(stored: Stored, span: Span, *, counts_from_1904: bool) -> Cell:
    from openpyxl.utils import datetime as dates

    if stored.type == "e":
        return Cell(stored.value, span, damage=formula_error(stored.value))
    if stored.type == "b":
        return Cell("TRUE" if int(stored.value) else "FALSE", span)
    shape, is_date, is_duration = _meaning(stored.number_format)
    if stored.type == "d":
        return _time_cell(dates.from_ISO8601(stored.value), shape, span)
    if stored.type != "n":
        return Cell(trimmed(normalised(stored.value)), span)
    number = float(stored.value) if re.search("[.eE]", stored.value) else int(stored.value)
    if not is_date:
        return Cell(_number_text(number, shape), span, decimal_mark=".")
    epoch = dates.MAC_EPOCH if counts_from_1904 else dates.WINDOWS_EPOCH
    try:
        return _time_cell(dates.from_excel(number, epoch, timedelta=is_duration), shape, span)
    except (OverflowError, ValueError):
        return Cell("#VALUE!", span, damage=formula_error("#VALUE!"))


@lru_cache(maxsize=256)
def _meaning(number_format: str) -> tuple[str, bool, bool]:
    """The format without its literal text, whether it shows a date or time, and whether a duration."""
    from openpyxl.styles.numbers import is_date_format, is_timedelta_format

    shape = _FORMAT_LITERAL.sub("", number_format).split(";")[0].lower()
    return shape, is_date_format(number_format), is_timedelta_format(number_format)


def _time_cell(value: object, shape: str, span: Span) -> Cell:
    if isinstance(value, datetime.time):
        return Cell(f"{value.hour}:{value:%M:%S}".removesuffix(":00"), span)
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return Cell(f"{minutes // 60}:{minutes % 60:02}:{seconds:02}".removesuffix(":00"), span)
    if not isinstance(value, datetime.date):
        raise ValueError("not a date")
    text = str(value).removesuffix(" 00:00:00")
    # Typing 3-5 gives a date shown without its year, and 3-20 may give one shown without its day.
    if "y" not in shape:
        return Cell(text, span, damage=range_as_date(text, value.day, value.month))
    if "d" not in shape:
        return Cell(text, span, damage=range_as_date(text, value.month, value.year % 100))
    return Cell(text, span)


def _number_text(value: float, shape: str) -> str:
    """The number with the zeros that its format adds (007, 1.10), but never rounded to that format."""
    # Spreadsheets show 15 digits, which hides the noise in 0.1 + 0.2.
    number = Decimal(value if isinstance(value, int) else f"{value:.15g}")
    percent = "%" if "%" in shape else ""
    whole, _, fraction = f"{abs(number) * (100 if percent else 1):f}".partition(".")
    fraction = fraction.rstrip("0")
    if zeros := re.fullmatch(r"[#, ]*(0+)(?:\.(0*)#*)?%?", shape.strip()):
        whole, fraction = whole.zfill(len(zeros[1])), fraction.ljust(len(zeros[2] or ""), "0")
    return f"{'-' if number < 0 else ''}{whole}{'.' if fraction else ''}{fraction}{percent}"
