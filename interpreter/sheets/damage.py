"""Recognises what a spreadsheet made of the author's text: error values, and dates that were ranges or fractions."""

import re
from collections.abc import Sequence

from ..diagnostics import Diagnostic, folded
from .cells import Cell, quoted
from .names import word_set, words_of
from .remarks import Remarks

_ERROR = re.compile(
    r"#(?:REF|DIV/0|VALUE|VALEUR|NUM|NOMBRE|NULL?|SPILL|CALC|ERROR|BEZUG|WERT|ZAHL|¡REF|¡VALOR|¡DIV/0) ?!"
    r"|#(?:NAME|NOM|¿NOMBRE) ?\?|#N/A|#NV|Err ?:\d{3}|#{5,}"
)
_MONTH_NAMES = (
    "jan janv ene gen january janvier",
    "feb fev fevr february fevrier",
    "mar mars mrz march",
    "apr avr abr april avril",
    "may mai mag",
    "jun juin giu june",
    "jul juil lug july juillet",
    "aug aout ago august",
    "sep sept september septembre",
    "oct okt ott october octobre",
    "nov november novembre",
    "dec dez dic december decembre",
)
_MONTHS = {name: month for month, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
_SHORT_DATES = (
    re.compile(r"(?P<number>\d\d?)(?:-|\. ?)(?P<month>[a-z]+)\.?"),
    re.compile(r"(?P<month>[a-z]+)\.?-(?P<number>\d\d)"),
)
_FULL_DATES = (
    re.compile(r"\d{4}([-/])(?P<number>\d\d?)\1(?P<other>\d\d?)(?:[ t][\d:]+)?"),
    re.compile(r"(?P<number>\d\d?)([-/.])(?P<other>\d\d?)\2\d{4}(?: [\d:]+)?"),
    re.compile(r"(?P<number>\d\d)/(?P<other>\d\d)/\d\d"),
    re.compile(r"(?P<number>\d\d?)[- ](?P<month>[a-z]+)\.?[- ](?:\d\d){1,2}"),
)
# Cards are numbered like MAR-07. A spreadsheet shows month and year only past 12, and not in capitals.
_SET_CODE = re.compile(r"[A-Z]+-\d\d|[A-Za-z]+-(?:0[1-9]|1[0-2])")
_RANGE = re.compile(r"\d\d? ?[-–] ?\d\d?|\d\d?\+?")
_FRACTION = re.compile(r"[\d*xX?+-]{1,3} ?/ ?[\d*xX?+-]{1,3}")
_DATE_WORDS = re.compile(
    r"dat|fecha|day|jour|when|quand|time|year|annee|edit|creat|cree|modif|updat|maj|chang|revis|version|releas|"
    r"sortie|paru|publi|print|imprim|add|ajout|test|due|deadline|echeance|last|dernier|born|birth|naiss|since|depuis"
)
_FRACTION_WORDS = word_set(
    "stats stat pt ratio fraction odds chance chances cote range reach portee cr fp power strength force "
    "attack attaque atk damage degats cost cout score players joueurs"
)
_LARGEST_PART = 12


def damage_in(cells: Sequence[Cell]) -> list[Diagnostic]:
    """What is spoilt in one column. A whole date is suspect only among small numbers and ranges."""
    among_ranges = any(_RANGE.fullmatch(cell.text) for cell in cells)
    return [found for cell in cells if (found := damage_of(cell, any_date=among_ranges))]


def question_column(header: str, cells: Sequence[Cell], remarks: Remarks) -> None:
    """Remarks on the first formula that was never calculated, and on a date that was a fraction."""
    if doubted := next((cell for cell in cells if cell.doubt), None):
        assert doubted.doubt
        remarks.doubts.append(doubted.diagnostic(*doubted.doubt))
    dates = {
        cell: numbers
        for cell in cells
        if len(cell.text) <= 30 and (numbers := _date_numbers(cell.text, _FULL_DATES))
    }
    words = words_of(header)
    if not dates or any(map(_DATE_WORDS.match, words)) or any(re.search(":(?!00)", it.text) for it in dates):
        return
    cell, (one, other) = next(
        ((it, pair) for it, pair in dates.items() if pair[0] != pair[1]), next(iter(dates.items()))
    )
    fractions = " or ".join(dict.fromkeys([f"{one}/{other}", f"{other}/{one}"]))
    cause = f"{quoted(cell.text)} is a date: the spreadsheet probably made it out of {fractions}"
    hint = (
        "Format the column as text, then type its cells again. If they are dates, put `date` in their header."
    )
    found = cell.diagnostic("range-as-date", cause, hint)
    # A spreadsheet gives every fraction the year in which it was typed.
    years = {year for it in dates for year in re.findall(r"\d{4}", it.text)}
    are_small = len(years) < 2 and max(map(max, dates.values())) <= _LARGEST_PART
    among_fractions = any(_FRACTION.fullmatch(it.text) for it in cells)
    if among_fractions or "/" in header or not _FRACTION_WORDS.isdisjoint(words):
        remarks.doubts.append(found)
    elif are_small:
        remarks.note(found)


def damage_of(cell: Cell, *, any_date: bool) -> Diagnostic | None:
    if cell.damage:
        return cell.diagnostic(*cell.damage)
    text = cell.text
    if len(text) > 30:
        return None
    if _ERROR.fullmatch(text):
        return cell.diagnostic(*formula_error(text))
    if not any_date and _SET_CODE.fullmatch(text):
        return None
    numbers = _date_numbers(text, _SHORT_DATES + _FULL_DATES if any_date else _SHORT_DATES)
    return cell.diagnostic(*range_as_date(text, *numbers)) if numbers else None


def formula_error(text: str) -> tuple[str, str, str]:
    cause = f"This cell holds the spreadsheet error {text} instead of a value"
    return "spreadsheet-error", cause, "Mend the formula or type the value, and save again."


def range_as_date(text: str, one: int, other: int) -> tuple[str, str, str]:
    low, high = sorted((one, other))
    cause = f"{quoted(text)} is a date: the spreadsheet probably made it out of {low}/{high} or the range {low}-{high}"
    return "range-as-date", cause, "Format the column as text, then type the cell again."


def _date_numbers(text: str, shapes: Sequence[re.Pattern[str]]) -> tuple[int, int] | None:
    if text.isdigit() or not (text[:1].isdigit() or text[-1:].isdigit()):
        return None
    plain = folded(text)
    for shape in shapes:
        if match := shape.fullmatch(plain):
            parts = match.groupdict()
            other = int(parts["other"]) if "other" in parts else _MONTHS.get(parts["month"])
            if other:
                return int(parts["number"]), other
    return None
