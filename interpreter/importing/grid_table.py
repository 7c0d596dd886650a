"""Finds a table in rows and columns: which column holds the totals, and where the rows start."""

from dataclasses import replace
from itertools import pairwise

from ..diagnostics import fault
from ..sheets import Cell, header_key
from ..sheets.cells import Row, quoted, raise_any
from ..sheets.damage import damage_of
from ..sheets.records import misplaced_cells
from .draft import Draft, Entry
from .ranges import parse_ranges
from .table_dice import mentions_dice

_SAMPLE_ROWS = 60
_UPPER_BOUND_HEADERS = ("max", "maximum", "to", "high", "jusqu_a")


def totals_column(rows: list[Row]) -> int | None:
    """The column headed by dice, or else the first one that holds mostly totals."""
    sample = [row for row in rows[:_SAMPLE_ROWS] if len(row.filled) > 1]
    columns = []
    for at in range(max((row.extent for row in sample), default=0)):
        count = sum(_holds_totals(row, at) for row in sample)
        if count and count * 2 >= len(sample) - 1:
            columns.append(at)
    headed = (at for at in columns if _dice_header(rows, at) is not None and _is_mostly_dice(rows, at))
    return next(headed, columns[0] if columns else None)


def upright(rows: list[Row]) -> list[Row]:
    """The same table with its totals down the side, if they run along the top."""
    wide = [row for row in rows if len(row.filled) > 1]
    if len(wide) != 2 or wide[0].extent < 3 or wide[1].extent > wide[0].extent:
        return rows
    top, bottom = wide
    if not all(_holds_totals(top, at) for at in range(1, top.extent)):
        return rows
    turned = [Row(top.number, [top.cells[at], *bottom.cells[at : at + 1]]) for at in range(top.extent)]
    return rows[: rows.index(top)] + turned + rows[rows.index(bottom) + 1 :]


def grid_draft(rows: list[Row], column: int) -> Draft:
    start, header = _find_start(rows, column)
    draft = Draft(titles=[cell for row in rows[:start] if row is not header for cell in row.filled])
    body = _without_footnote(rows[start:], column, draft)
    for row in body:
        for at, cell in enumerate(row.cells):
            named = header and header.text_at(at)
            cell.place = f"row {row.number}, column {quoted(named) if named else at + 1}"
    if header:
        body = [row for row in body if not row.repeats(header)]
        header = _with_totals_header(header, column)
        raise_any(misplaced_cells(header, body))
        draft.totals_header = header.cells[column]
        if header_key(header.text_at(column + 1)) in _UPPER_BOUND_HEADERS:
            header = _join_bounds(header, body, column)
    else:
        _check_widths(body, column)
    width = max(row.extent for row in body)
    starts = _folds(header, body, column, width)
    for first, end in zip(starts, [*starts[1:], width], strict=True):
        others = [at for at in range(first if first > column else 0, end) if at != first]
        if header and first == column:
            draft.text_header = next(filter(None, (header.text_at(at).strip() for at in others)), "")
        for row in body:
            if any(row.text_at(at) for at in (first, *others)):
                draft.entries.append(_entry(row, first, others, header))
    return draft


def _holds_totals(row: Row, at: int) -> bool:
    text = row.text_at(at)
    return bool(text and (parse_ranges(text) or damage_of(row.cells[at], any_date=True)))


def _dice_header(rows: list[Row], column: int) -> int | None:
    seen = 0
    for at, (row, below) in enumerate(pairwise(rows[:_SAMPLE_ROWS])):
        if len(row.filled) > 1 and mentions_dice(row.text_at(column)) and _holds_totals(below, column):
            return at
        # One number above the header may be a title's; more are rows.
        seen += _holds_totals(row, column)
        if seen > 1:
            break
    return None


def _is_mostly_dice(rows: list[Row], column: int) -> bool:
    """`Roll (d6)` heads totals, but `Coins lost over 1d4 turns` does not."""
    return len(rows[_dice_header(rows, column) or 0].text_at(column).split()) <= 3


def _find_start(rows: list[Row], column: int) -> tuple[int, Row | None]:
    if (at := _dice_header(rows, column)) is not None:
        return at + 1, rows[at]
    start = next(at for at, row in enumerate(rows) if len(row.filled) > 1 and _holds_totals(row, column))
    # A first row whose totals are mistyped or whose text is missing must be reported, not taken for a title.
    while start and _is_faulty_row(rows[start - 1], column):
        start -= 1
    above = rows[start - 1] if start else None
    is_header = above and (len(above.filled) > 1 or (not above.text_at(column) and above.extent > column))
    return start, above if is_header else None


def _is_faulty_row(row: Row, column: int) -> bool:
    text = row.text_at(column)
    if len(row.filled) == 1:
        return _holds_totals(row, column)
    return text[:1].isdigit() and not mentions_dice(text)


def _without_footnote(body: list[Row], column: int, draft: Draft) -> list[Row]:
    end = len(body)
    while end > 1 and len(body[end - 1].filled) == 1 and body[end - 1].extent <= column + 1:
        if body[end - 1].filled[0].text[0].isdigit() or _holds_totals(body[end - 1], column):
            break
        end -= 1
    if end == len(body) or body[end].number == body[end - 1].number + 1:
        return body
    draft.leave_out(body[end].span)
    return body[:end]


def _with_totals_header(header: Row, column: int) -> Row:
    """The column of totals needs no header of its own."""
    cells = header.cells + [Cell("", header.span)] * (column + 1 - len(header.cells))
    cells[column] = replace(cells[column], value=cells[column].text or " ")
    return Row(header.number, cells)


def _join_bounds(header: Row, body: list[Row], column: int) -> Row:
    """Makes one column of `Min` and `Max`, and gives the header that goes with it."""
    highs = [row.text_at(column + 1) for row in body]
    if not all(parse_ranges(high) for high in highs if high):
        return header
    for row, high in zip(body, highs, strict=True):
        if high and row.text_at(column):
            row.cells[column].value = f"{row.text_at(column)}..{high}"
        elif high:
            row.cells[column].value = f"{high}-"
        del row.cells[column + 1 : column + 2]
    return Row(header.number, header.cells[: column + 1] + header.cells[column + 2 :])


def _check_widths(body: list[Row], column: int) -> None:
    if not body[0].span.source.lines:
        return
    usual = min(len(row.cells) for row in body if len(row.cells) > 1)
    for row in body:
        if row.extent > max(usual, column + 1):
            cause = f"Too many cells: this row has {row.extent}, and others have {usual}"
            hint = "If a text holds the separator (a comma, say), put that text in double quotes."
            raise row.cells[row.extent - 1].fault("too-many-cells", cause, hint)


def _folds(header: Row | None, body: list[Row], column: int, width: int) -> list[int]:
    """The columns of totals: a long table is often printed as two halves side by side."""
    if header and (key := header_key(header.text_at(column))):
        return [at for at in range(column, width) if header_key(header.text_at(at)) == key]
    starts = [column]
    for at in range(column + 2, width - 1):
        above = [parse_ranges(row.text_at(starts[-1])) for row in body if row.text_at(starts[-1])]
        here = parse_ranges(body[0].text_at(at))
        if here and above[-1] and here[0].low == above[-1][-1].high + 1 and at > starts[-1] + 1:
            starts.append(at)
    return starts


def _entry(row: Row, column: int, others: list[int], header: Row | None) -> Entry:
    filled = [at for at in others if row.text_at(at)]
    if not row.text_at(column):
        message = f"Row {row.number} has a text but no totals."
        hint = "Give its totals. If it continues the row above, put both texts in one cell."
        raise fault("bad-totals", message, row.cells[filled[0]].span, hint)
    raise_any([found for at in filled if (found := damage_of(row.cells[at], any_date=False))])
    parts = []
    for at in filled:
        heading = header.text_at(at) if header else ""
        # The main text needs no heading, unless the heading is the totals of a second roll.
        shown = heading and (at != filled[0] or parse_ranges(heading))
        parts.append(f"{heading}: {row.text_at(at)}" if shown else row.text_at(at))
    return Entry(row.cells[column], "; ".join(parts))
