"""A data file as records: one for each card, its cells named by their headers."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from ..diagnostics import Diagnostic, Source, Span
from . import limits
from .asides import rows_to_set_aside
from .cells import Cell, Grid, Record, Row, quoted, raise_any
from .choosing import chosen_table
from .damage import damage_in, question_column
from .decoding import read_bytes
from .delimited import delimited_rows, find_separator
from .formats import Choices, is_sheet, parse_file
from .headers import find_header, looks_like_a_card, naming_column, whole_header
from .markup import aligned_rows
from .names import header_key
from .remarks import Remarks
from .values import is_yes_or_no, looks_like_number
from .yaml_records import yaml_records

_NAME_ONE = "Give the title or the number of one, with `table:` in the manifest or `--table`."


def read_records(path: Path, sheet: str | None = None, *, ignore: Collection[str] = ()) -> list[Record]:
    return parse_records(read_bytes(path), str(path), Choices(sheet), Remarks(), ignore=ignore)


def parse_records(
    data: bytes, name: str, choices: Choices, remarks: Remarks, *, ignore: Collection[str] = ()
) -> list[Record]:
    """The records of a file. Columns in `ignore` are kept, but `#REF!` or a date is no fault there."""
    content = parse_file(data, name, choices, remarks)
    if isinstance(content, Cell):
        remarks.is_blank = not any(map(str.strip, content.span.source.lines))
        return yaml_records(content, choices.table, _NAME_ONE, remarks)
    if isinstance(content, Source):
        content = [Grid("", Span(content), _split(content))]
    if not any(grid.rows or grid.faults for grid in content):
        remarks.is_blank = True
        return []
    grid = chosen_table(content, choices.table, _NAME_ONE)
    raise_any(grid.faults)
    return _sheet_records(grid.rows, {header_key(header) for header in ignore}, remarks) if grid.rows else []


def _split(source: Source) -> list[Row]:
    separator = find_separator(source)
    if separator in (None, ",") and not is_sheet(source.path):
        rows = aligned_rows(source)
        if sum(len(row.cells) > 1 for row in rows) * 3 > len(rows) * 2:
            return _under_headers(rows[find_header(rows) :])
    return delimited_rows(source, separator)


def _under_headers(rows: list[Row]) -> list[Row]:
    """Spaces cannot show an empty cell, so the cells of a short row go by their position."""
    starts = [cell.span.column for cell in rows[0].cells]
    for row in rows[1:]:
        if len(row.cells) < len(starts):
            by_start = {cell.span.column: cell for cell in row.cells}
            if stray := next((cell for start, cell in by_start.items() if start not in starts), None):
                hint = "Start it right under its header, or separate the columns with tabs."
                raise stray.fault(
                    "unaligned-cell", f"It is unclear which column {quoted(stray.text)} is in", hint
                )
            row.cells = [by_start.get(start) or Cell("", row.span._replace(column=start)) for start in starts]
    return rows


def _sheet_records(rows: list[Row], ignored: set[str], remarks: Remarks) -> list[Record]:
    header, body = whole_header(rows)
    headers = {at: " ".join(cell.text.split()) for at, cell in enumerate(header.cells) if cell.value}
    if looks_like_a_card(header, body):
        hint = "Add a row of headers above it. If it is one, call the column of names `Name`."
        raise header.filled[0].fault(
            "no-header", f"Row {header.number} looks like a card, not a header", hint
        )
    raise_any(_header_faults(header, headers))
    limits.check_size(0, 0, len(body) * len(headers), header.span)

    def record(row: Row) -> Record:
        return Record({text: _cell(row, at, header, text) for at, text in headers.items()}, row.span)

    aside = rows_to_set_aside(header, body, remarks)
    remarks.set_aside += [record(row) for row in body if row in aside]
    body = [row for row in body if row not in aside]
    _share_merged_values(header, body)
    raise_any(misplaced_cells(header, body))
    records = list(map(record, body))
    read = [text for text in headers.values() if header_key(text) not in ignored]
    columns = {text: [record.cells[text] for record in records] for text in read}
    faults = [found for cells in columns.values() for found in damage_in(cells)]
    raise_any(sorted(faults, key=lambda found: (found.line, found.column)))
    for text, cells in columns.items():
        question_column(text, cells, remarks)
    return records


def _share_merged_values(header: Row, body: list[Row]) -> None:
    """A value merged across counts for each column that holds its like. A name or a long text only wants room."""
    merged = [(row, at) for row in body for at, cell in enumerate(row.cells) if cell.breadth > 1]
    if not merged:
        return
    named = naming_column(header)
    contents = {
        at: {_content(row.text_at(at)) for row in body if row.text_at(at)}
        for at, cell in enumerate(header.cells)
        if cell.value and at != named
    }
    for row, at in merged:
        if at != named:
            content = _content(row.text_at(at))
            covered = (other for other in contents if at < other < at + row.cells[at].breadth)
            row.share_merged(
                at,
                [
                    it
                    for it in covered
                    if contents[it] & {content, "text"} or (not contents[it] and content != "text")
                ],
            )


def _content(text: str) -> str:
    return "number" if looks_like_number(text) else "yes or no" if is_yes_or_no(text) else "text"


def _cell(row: Row, at: int, header: Row, text: str) -> Cell:
    cell = row.cells[at] if at < len(row.cells) else Cell("", _missing_span(row, at))
    cell.key_span = header.cells[at].span
    cell.place = f'row {row.number}, column "{text[:60]}"'
    return cell


def _missing_span(row: Row, at: int) -> Span:
    last = row.cells[-1].span
    return last._replace(column=last.column + last.width if last.source.lines else at + 1, width=1)


def _header_faults(header: Row, headers: dict[int, str]) -> list[Diagnostic]:
    faults = []
    seen: dict[str, int] = {}
    for at, text in headers.items():
        cell = replace(header.cells[at], place=f"row {header.number}, column {at + 1}")
        faults += damage_in([cell])
        first = seen.setdefault(header_key(text), at)
        if first != at:
            cause = f"Duplicate column {quoted(text)}: column {first + 1} is already {quoted(headers[first])}"
            faults.append(cell.diagnostic("duplicate-column", cause, "Rename or remove one of the two."))
    return faults


def misplaced_cells(header: Row, body: list[Row]) -> list[Diagnostic]:
    """Cells that lie under no header, most often pushed there by a separator inside unquoted text."""
    faults = []
    width, written = header.extent, len(header.cells)
    in_text_file = bool(header.span.source.lines)
    # If other rows leave the last cell empty, a spare empty cell may be that one, pushed along.
    spare_is_suspect = any(len(row.cells) == written and row.extent < width for row in body)
    for row in body:
        pushed = in_text_file and len(row.cells) > written and row.extent == width
        pushed = pushed and (spare_is_suspect or (_spaced(row, width) and not _spaced(header, width)))
        at = next((at for at, cell in enumerate(row.cells) if cell.value and not header.text_at(at)), None)
        if pushed or (in_text_file and row.extent > width and len(row.cells) > written):
            count = max(row.extent, width + 1)
            cell = replace(row.cells[count - 1], place=f"row {row.number}, column {count}")
            cause = f"Too many cells: this row has {count}, and the header has {width}"
            hint = "If a text holds the separator (a comma, say), put that text in double quotes."
            faults.append(cell.diagnostic("too-many-cells", cause, hint))
        elif at is not None:
            cell = replace(row.cells[at], place=f"row {row.number}, column {at + 1}")
            hint = f"Give the column a header in row {header.number}, or empty it."
            faults.append(
                cell.diagnostic("unnamed-column", f"{quoted(cell.text)} is in a column with no header", hint)
            )
    return faults


def _spaced(row: Row, width: int) -> bool:
    """Whether a comma in the row is followed by a space, as in a sentence."""
    lines = row.span.source.lines
    return any(
        lines[cell.span.line - 1][: cell.span.column - 1].endswith(", ") for cell in row.cells[1:width]
    )
