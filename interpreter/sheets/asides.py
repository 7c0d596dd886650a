"""Finds the rows under a header that are no cards: banners, a row of units, and rows of totals."""

import re

from ..diagnostics import Diagnostic
from .cells import Cell, Row
from .headers import is_unit, naming_column
from .remarks import Remarks, as_warning
from .total_rows import total_rows
from .values import looks_like_number

_DECORATED = re.compile(r"(?:#+|//) .*|([-=*~_#—–]{2,}|[—–=]) ?\w.*\1")
_SAMPLE_ROWS = 200


def rows_to_set_aside(header: Row, body: list[Row], remarks: Remarks) -> set[Row]:
    # Where names are in bold too, a bold text alone on its row may be one of them.
    has_bold_names = any(len(row.filled) > 1 and _is_bold(row.filled[0]) for row in body[:_SAMPLE_ROWS][:-1])
    found = {row: "a banner" for row in body if is_banner(row, header, if_bold=not has_bold_names)}
    if first := next((row for row in body if row not in found), None):
        others = [row for row in body[:_SAMPLE_ROWS] if row is not first and row not in found]
        if _holds_units(first, header, others, remarks):
            found[first] = "a row of units"
    found |= dict.fromkeys(total_rows(header, body, set(found), remarks), "a row of totals")
    remarks.notes += [left_out(row, found[row]) for row in body if row in found]
    _question_bare_rows(header, [row for row in body if row not in found], remarks)
    return set(found)


def totals_among(header: Row, body: list[Row], remarks: Remarks) -> set[Row]:
    found = list(total_rows(header, [row for row in body if row.filled], set(), remarks))
    remarks.notes += [left_out(row, "a row of totals") for row in found]
    return set(found)


def left_out(row: Row, what: str) -> Diagnostic:
    hint = "If it is not, give it a plain name, and values like those of the other rows."
    return as_warning(row.diagnostic("row-left-out", f"is taken for {what}, and left out", hint))


def is_banner(row: Row, header: Row, *, if_bold: bool = True) -> bool:
    """Whether the row is one text that is merged across several columns, or dressed as a heading."""
    filled = [cell for cell in row.filled if not cell.echoes] or row.filled
    if len(filled) != 1 or len(header.filled) < 2:
        return False
    (cell,) = filled
    at = row.cells.index(cell)
    if sum(bool(above.value) for above in header.cells[at : at + cell.breadth]) > 1:
        return True
    return _DECORATED.fullmatch(cell.text[:200]) is not None or (if_bold and _is_bold(cell))


def _is_bold(cell: Cell) -> bool:
    origin = cell.origin
    if origin is None or origin.quoting != "markdown":
        return False
    return cell.span.source.lines[origin.line - 1].startswith(("**", "__"), origin.column - 1)


def _holds_units(row: Row, header: Row, below: list[Row], remarks: Remarks) -> bool:
    if not below or any(looks_like_number(cell.text) for cell in row.filled):
        return False
    named = naming_column(header)
    own = {at: cell.text for at, cell in enumerate(row.cells) if cell.value and cell.echoes != "above"}
    columns = {at: [other.text_at(at) for other in below if other.text_at(at)] for at in own}
    numeric = {at for at, texts in columns.items() if sum(map(looks_like_number, texts)) * 2 > len(texts)}
    if own and all(is_unit(text) or (at in numeric and named not in own) for at, text in own.items()):
        return bool(numeric) or named not in own or (len(own) > 1 and own[named][0] in "([")
    if numeric and all(is_unit(own[at]) and any(map(str.isalpha, own[at])) for at in numeric):
        hint = "If it is, empty its name or remove it."
        remarks.note(row.diagnostic("doubtful-row", "is read as a card, but may be a row of units", hint))
    return False


def _question_bare_rows(header: Row, cards: list[Row], remarks: Remarks) -> None:
    """A banner saved as CSV cannot be told from a card that has only a name."""
    # The last row heads nothing, but it may be a note that is set apart.
    is_footed = len(cards) > 1 and cards[-1].number > cards[-2].number + 1
    rows = cards if is_footed else cards[:-1]
    bare = [row for row in rows if len(row.filled) == 1 and (len(header.filled) > 2 or row.extent == 1)]
    if len(header.filled) > 1 and len(bare) * 2 <= len(cards):
        for row in bare:
            hint = f"If it is a banner or a note, remove it or write `-- {row.filled[0].text[:40]} --`."
            remarks.note(row.diagnostic("doubtful-row", "is read as a card, but fills only one column", hint))
