"""The sheets of an XLSX workbook, as the text that their cells show."""

from collections import Counter
from dataclasses import replace
from itertools import takewhile

from ..diagnostics import RulebookError, Source, Span, did_you_mean, fault
from . import limits
from .cells import Cell, Grid, Row, quoted
from .decoding import normalised
from .names import header_key
from .number_formats import shown_cell
from .xlsx import SAVE_AS, Archive, Sheet

_SAMPLE_ROWS = 200
_CALCULATE = "Open the workbook in a spreadsheet, have it calculated, and save it again."
_UNSAVED = ("unsaved-formula", "This cell holds a formula whose result was not saved", _CALCULATE)
_NEVER_CALCULATED = (
    "unsaved-formula",
    "This formula was never calculated: the program that wrote the workbook saved 0 for every result",
    _CALCULATE,
)

_Cells = dict[tuple[int, int], Cell]


def workbook_grids(data: bytes, name: str, sheet: str | None, *, every_sheet: bool) -> list[Grid]:
    source = Source(name)
    try:
        archive = Archive(data, source)
        sheets = _chosen(archive, source, sheet)
        if len(sheets) > 1 and not every_sheet:
            message = f"This workbook has several sheets: {', '.join(map(quoted, sheets))}."
            hint = "Name one, with `sheet:` in the manifest or `--sheet`. `import table --all` takes all."
            raise fault("several-sheets", message, Span(source), hint)
        grids, cells = [], 0
        for title, chosen in sheets.items():
            # Among several sheets, a message has to say which one it is about.
            own = Source(f"{name} ({title})") if len(sheets) > 1 else source
            rows = _rows(archive, chosen, own)
            cells += sum(len(row.cells) for row in rows)
            limits.check_size(0, 0, cells, Span(source))
            grids.append(Grid(title if len(sheets) > 1 else "", Span(own), rows))
    except (RulebookError, ImportError):
        raise
    except Exception as error:
        message = "This file is damaged, or is not an XLSX workbook."
        raise fault("bad-workbook", message, Span(source), SAVE_AS) from error
    return grids


def _chosen(archive: Archive, source: Source, wanted: str | None) -> dict[str, Sheet]:
    sheets = {normalised(sheet.title): sheet for sheet in archive.sheets}
    if wanted is not None:
        alike = [title for title in sheets if header_key(title) == header_key(wanted)]
        if wanted not in sheets and len(alike) != 1:
            hint = did_you_mean(wanted, sheets, f"Its sheets are {', '.join(map(quoted, sheets))}.")
            raise fault("unknown-sheet", f"This workbook has no sheet {quoted(wanted)}.", Span(source), hint)
        return {wanted: sheets[wanted if wanted in sheets else alike[0]]}
    shown = {title: sheet for title, sheet in sheets.items() if sheet.is_visible}
    if len(shown) < 2:
        return shown
    # A cover page or a column of notes is no rival to a table.
    widths = {title: _top_widths(archive, sheet) for title, sheet in shown.items()}
    tables = [title for title in shown if sum(width > 1 for width in widths[title]) > 1]
    return {title: shown[title] for title in tables or filter(widths.get, shown)}


def _top_widths(archive: Archive, sheet: Sheet) -> list[int]:
    top = takewhile(lambda stored: stored.row <= _SAMPLE_ROWS, archive.cells(sheet))
    return list(Counter(stored.row for stored in top if stored.value).values())


def _rows(archive: Archive, sheet: Sheet, source: Source) -> list[Row]:
    found = _cells(archive, sheet, source)
    _mark_merged(found, archive, sheet)
    extents: dict[int, int] = {}
    for row, column in sorted(found):
        extents[row] = column
    limits.check_size(len(extents), max(extents.values(), default=0), sum(extents.values()), Span(source))
    return [
        Row(row, [found.get((row, at)) or Cell("", Span(source, row, at)) for at in range(1, extent + 1)])
        for row, extent in extents.items()
    ]


def _cells(archive: Archive, sheet: Sheet, source: Source) -> _Cells:
    archive.check_size(sheet)
    found: _Cells = {}
    rows, zero_results, is_calculated = set(), [], not archive.asks_to_be_calculated
    for stored in archive.cells(sheet):
        span = Span(source, stored.row, stored.column)
        rows.add(stored.row)
        limits.check_size(len(rows), stored.column, len(found), span)
        if stored.value:
            cell = shown_cell(stored, span, counts_from_1904=archive.counts_from_1904)
        else:
            cell = Cell("", span) if stored.type == "str" else Cell("=", span, damage=_UNSAVED)
        if stored.is_formula and stored.value == "0":
            zero_results.append(cell)
        elif stored.is_formula and stored.value:
            is_calculated = True
        if cell.value:
            found[stored.row, stored.column] = cell
    for cell in [] if is_calculated else zero_results:
        cell.doubt = _NEVER_CALCULATED
    return found


def _mark_merged(found: _Cells, archive: Archive, sheet: Sheet) -> None:
    """A cell merged downwards speaks for each row that it covers.

    One merged across only learns its breadth here: it may be a title, a banner or a shared value.
    """
    covered = 0
    rows_in_use = {row for row, _ in found}
    for top, left, bottom, right in archive.merges(sheet):
        if first := found.get((top, left)):
            covered += bottom - top
            limits.check_size(0, 0, covered, first.span)
            first.breadth = right - left + 1
            for row in rows_in_use.intersection(range(top + 1, bottom + 1)):
                found[row, left] = replace(first, span=first.span._replace(line=row), echoes="above")
