"""A data file as records: one for each card, its cells named by their headers."""

import math
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ..diagnostics import Diagnostic, RulebookError, Source, Span
from . import limits
from .cells import Cell, Record, Row, quoted, raise_any
from .damage import damage_in
from .decoding import read_bytes
from .delimited import delimited_rows, find_separator
from .formats import is_sheet, parse_file
from .headers import find_header, looks_like_a_card
from .markup import aligned_rows
from .names import header_key
from .values import to_real
from .yaml_tree import duplicate_key

_LIST_OF_MAPPINGS = "Start each item with a dash, as in `- name: Ferry`, and line its other keys up below."


def read_records(path: Path, sheet: str | None = None, *, ignore: Collection[str] = ()) -> list[Record]:
    """The records of a file. Columns in `ignore` are kept, but `#REF!` or a date is no fault there."""
    return parse_records(read_bytes(path), str(path), sheet, ignore=ignore)


def parse_records(data: bytes, name: str, sheet: str | None, *, ignore: Collection[str] = ()) -> list[Record]:
    content = parse_file(data, name, sheet)
    if isinstance(content, Cell):
        return _yaml_records(content)
    rows = _split(content) if isinstance(content, Source) else content
    return _sheet_records(rows, {header_key(header) for header in ignore}) if rows else []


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


def _yaml_records(root: Cell) -> list[Record]:
    if isinstance(root.value, dict) and len(root.value) == 1:
        # A list under one heading, such as `cards:`.
        (only,) = root.value.values()
        root = only if isinstance(only.value, list) else root
    if isinstance(root.value, str):
        if root.value:
            raise root.fault(
                "expected-records", "This file holds text, not a list of items", _LIST_OF_MAPPINGS
            )
        return []
    limits.check_size(len(root.value), 0, 0, root.span)
    if isinstance(root.value, list):
        return [_yaml_record(item, {}, item.span) for item in root.value if item.value != ""]
    records = []
    for name, item in root.value.items():
        span = item.key_span or item.span
        records.append(_yaml_record(item, {"name": Cell(name, span, span)}, span))
    return records


def _yaml_record(item: Cell, named: dict[str, Cell], span: Span) -> Record:
    if not isinstance(item.value, dict) and item.value != "":
        raise item.fault("expected-records", "This item has no `key: value` lines", _LIST_OF_MAPPINGS)
    cells = dict(named)
    seen: dict[str, Cell] = {}
    for header, cell in item.value.items() if isinstance(item.value, dict) else ():
        key = header_key(header)
        if key in seen:
            raise duplicate_key(header, cell.key_span or cell.span, seen[key])
        seen[key] = cell
        if key not in named:
            cells[header] = cell
        elif cell.value != named[key].value:
            cause = f"This item is already named {quoted(named[key].text)} by its key"
            raise cell.fault("duplicate-key", cause, "For the name that players see, write `label:`.")
    return Record(cells, span)


def _sheet_records(rows: list[Row], ignored: set[str]) -> list[Record]:
    start = find_header(rows)
    header = rows[start]
    headers = {at: " ".join(cell.text.split()) for at, cell in enumerate(header.cells) if cell.value}
    if looks_like_a_card(header, rows[start + 1 :]):
        hint = "Add a row of headers above it. If it is one, call the column of names `Name`."
        raise header.filled[0].fault(
            "no-header", f"Row {header.number} looks like a card, not a header", hint
        )
    raise_any(_header_faults(header, headers))
    body = [row for row in rows[start + 1 :] if not row.repeats(header)]
    if len(body) > 1 and _sums_up(body[-1], body[:-1]):
        body.pop()
    limits.check_size(0, 0, len(body) * len(headers), header.span)
    raise_any(misplaced_cells(header, body))
    records = [
        Record({text: _cell(row, at, header, text) for at, text in headers.items()}, row.span) for row in body
    ]
    read = [text for text in headers.values() if header_key(text) not in ignored]
    faults = [found for text in read for found in damage_in([record.cells[text] for record in records])]
    raise_any(sorted(faults, key=lambda found: (found.line, found.column)))
    return records


def _sums_up(last: Row, above: list[Row]) -> bool:
    """Whether the last row is a line of totals: so named, and the sum of at least one column."""
    if header_key(last.filled[0].text).rstrip("_:") not in ("total", "totals", "totaux", "sum", "somme"):
        return False
    for at, cell in enumerate(last.cells):
        with suppress(RulebookError):
            if math.isclose(to_real(cell), sum(to_real(row.cells[at]) for row in above if row.text_at(at))):
                return True
    return False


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
