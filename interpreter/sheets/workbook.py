"""One sheet of an XLSX workbook, as the text that its cells show."""

import datetime
import io
import re
import warnings
import zipfile
from dataclasses import replace
from decimal import Decimal
from typing import Any

from ..diagnostics import RulebookError, Source, Span, did_you_mean, fault
from . import limits
from .cells import Cell, Row, quoted, trimmed
from .damage import formula_error, range_as_date
from .decoding import normalised
from .names import header_key

_SAVE_AS = "Open it in a spreadsheet and save it as .xlsx or CSV."
_MERGE = re.compile(rb"<(?:\w+:)?mergeCell\s+ref=[\"']([A-Z]+\d+:[A-Z]+\d+)")
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >/]")
_FORMAT_LITERAL = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].')
# Cells with a format but no value are cheap, yet a sheet can hold billions.
_VISITED_CELLS = 20 * limits.CELLS
_UNSAVED_FORMULA = (
    "unsaved-formula",
    "This cell holds a formula whose result was not saved",
    "Open the workbook in a spreadsheet and save it again.",
)


def workbook_rows(data: bytes, name: str, sheet: str | None) -> list[Row]:
    source = Source(name)
    try:
        _check_archive(data, source)
        with warnings.catch_warnings():
            # openpyxl warns of every feature that it skips, such as validation lists.
            warnings.simplefilter("ignore")
            return _chosen_rows(data, source, sheet)
    except (RulebookError, ImportError):
        raise
    except Exception as error:
        # A damaged workbook surfaces as almost any exception, from zipfile, zlib, the XML parser or openpyxl.
        message = "This file is damaged, or is not an XLSX workbook."
        raise fault("bad-workbook", message, Span(source), _SAVE_AS) from error


def _check_archive(data: bytes, source: Source) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # zipfile never yields more than the size that a member declares.
        if sum(member.file_size for member in archive.infolist()) > limits.UNZIPPED_BYTES:
            raise limits.too_large(f"{limits.UNZIPPED_BYTES // 2**20} MB once unzipped", Span(source))
        if "mimetype" in archive.namelist():
            message = "This is an OpenDocument file, which is not read."
            raise fault("bad-workbook", message, Span(source), _SAVE_AS)


def _open(data: bytes, *, formulas: bool) -> Any:
    import openpyxl

    return openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=not formulas, keep_links=False)


def _chosen_rows(data: bytes, source: Source, wanted: str | None) -> list[Row]:
    sheets = {normalised(sheet.title): sheet for sheet in _open(data, formulas=False).worksheets}
    if wanted is not None:
        alike = [title for title in sheets if header_key(title) == header_key(wanted)]
        if wanted not in sheets and len(alike) != 1:
            hint = did_you_mean(wanted, sheets, f"Its sheets are {', '.join(map(quoted, sheets))}.")
            raise fault("unknown-sheet", f"This workbook has no sheet {quoted(wanted)}.", Span(source), hint)
        return _rows(sheets[wanted if wanted in sheets else alike[0]], data, source)
    shown = {title: sheet for title, sheet in sheets.items() if sheet.sheet_state == "visible"}
    if len(shown) > 1:
        # A cover page or a column of notes is no rival to a table.
        tables = {title: sheet for title, sheet in shown.items() if _wide_rows(sheet, 2) > 1}
        shown = tables or {title: sheet for title, sheet in shown.items() if _wide_rows(sheet, 1)}
    if len(shown) > 1:
        message = f"This workbook has several sheets: {', '.join(map(quoted, shown))}."
        hint = "Name one, with `sheet:` in the manifest or `--sheet` on the command line."
        raise fault("several-sheets", message, Span(source), hint)
    return _rows(next(iter(shown.values())), data, source) if shown else []


def _wide_rows(sheet: Any, width: int) -> int:
    top = sheet.iter_rows(max_row=200, max_col=limits.COLUMNS, values_only=True)
    return sum(len(row) - row.count(None) >= width for row in top)


def _rows(sheet: Any, data: bytes, source: Source) -> list[Row]:
    # In the mode that streams, openpyxl offers no public way to see merged cells.
    with sheet._get_source() as stream:
        xml = stream.read()
    values = len(re.findall(rb"</(?:\w+:)?(?:v|is)>", xml))
    limits.check_size(0, 0, values, Span(source))
    found: dict[tuple[int, int], Cell] = {}
    empty_results = set()
    for stored in _stored_cells(sheet, source):
        if stored.value is not None:
            found[stored.row, stored.column] = _cell(stored, Span(source, stored.row, stored.column))
        elif stored.data_type == "str":
            empty_results.add((stored.row, stored.column))
    if _FORMULA.search(xml):
        for stored in _stored_cells(_open(data, formulas=True)[sheet.title], source):
            at = (stored.row, stored.column)
            if stored.data_type == "f" and at not in found and at not in empty_results:
                found[at] = Cell("=", Span(source, *at), damage=_UNSAVED_FORMULA)
    found = {at: cell for at, cell in found.items() if cell.value}
    _fill_merged(found, xml, source)
    extents: dict[int, int] = {}
    for row, column in sorted(found):
        extents[row] = column
    limits.check_size(len(extents), max(extents.values(), default=0), sum(extents.values()), Span(source))
    return [
        Row(row, [found.get((row, at)) or Cell("", Span(source, row, at)) for at in range(1, extent + 1)])
        for row, extent in extents.items()
    ]


def _stored_cells(sheet: Any, source: Source) -> list[Any]:
    # Some programs write a wrong size for the sheet, and openpyxl would trust it.
    sheet.reset_dimensions()
    stored: list[Any] = []
    visited = rows = 0
    for row in sheet.iter_rows():
        visited += len(row) + 1
        if visited > _VISITED_CELLS:
            raise limits.too_large(f"{_VISITED_CELLS:,} cells, empty ones included", Span(source))
        if used := [cell for cell in row if cell.value is not None or cell.data_type == "str"]:
            stored += used
            rows += 1
            limits.check_size(rows, used[-1].column, len(stored), Span(source, used[0].row))
    return stored


def _fill_merged(found: dict[tuple[int, int], Cell], xml: bytes, source: Source) -> None:
    """A cell merged downwards speaks for each row that it covers. One merged across is a title."""
    from openpyxl.utils import range_boundaries

    covered = 0
    rows_in_use = {row for row, _ in found}
    for reference in _MERGE.findall(xml):
        column, top, _, bottom = (bound or 1 for bound in range_boundaries(reference.decode()))
        if first := found.get((top, column)):
            covered += bottom - top
            limits.check_size(0, 0, covered, first.span)
            for row in rows_in_use.intersection(range(top + 1, bottom + 1)):
                found[row, column] = replace(first, span=Span(source, row, column))


def _cell(stored: Any, span: Span) -> Cell:
    from openpyxl.utils.escape import unescape

    value = stored.value
    if stored.data_type == "e":
        return Cell(value, span, damage=formula_error(value))
    if isinstance(value, str):
        whole = unescape(value).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return Cell(trimmed(normalised(whole)), span)
    if isinstance(value, bool):
        return Cell("TRUE" if value else "FALSE", span)
    shape = _FORMAT_LITERAL.sub("", stored.number_format or "").split(";")[0].lower()
    if isinstance(value, datetime.date):
        return _date_cell(value, shape, span)
    if isinstance(value, datetime.time):
        return Cell(f"{value.hour}:{value:%M:%S}".removesuffix(":00"), span)
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return Cell(f"{minutes // 60}:{minutes % 60:02}:{seconds:02}".removesuffix(":00"), span)
    return Cell(_number_text(value, shape), span, decimal_mark=".")


def _date_cell(date: datetime.date, shape: str, span: Span) -> Cell:
    text = str(date).removesuffix(" 00:00:00")
    # Typing 3-5 gives a date shown without its year, and 3-20 may give one shown without its day.
    if "y" not in shape:
        return Cell(text, span, damage=range_as_date(text, date.day, date.month))
    if "d" not in shape:
        return Cell(text, span, damage=range_as_date(text, date.month, date.year % 100))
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
