"""A dice table read from any file, checked against its dice, and written as rules."""

import math
import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from pathlib import PurePath

from ..diagnostics import Diagnostic, RulebookError, Source, Span, fault, printable
from ..dice import Dice, totals
from ..sheets import Cell, identifier
from ..sheets.cells import Row, quoted, raise_any
from ..sheets.damage import damage_of
from ..sheets.delimited import delimited_rows, find_separator
from ..sheets.formats import is_sheet, parse_file
from ..sheets.markup import unformatted
from .draft import Draft, Entry
from .grid_table import grid_draft, totals_column, upright
from .pasted_table import pasted_draft
from .ranges import Range, merged, parse_ranges
from .table_dice import table_dice, without_dice
from .yaml_table import yaml_draft

_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "{": "\\{", "}": "\\}", "\n": "\\n"})
_OTHER_LINE_BREAKS = re.compile("[\x0b\x0c\x85\u2028\u2029]")
# Before one of these, the parser would take `table` itself for a name.
_INFIX_WORD = re.compile("to|by|from|about|times|offers|ranked|until|where|seen|that|privately")
_LONGEST_LABEL = 60
_LISTED_GAPS = 12


@dataclass
class TableRow:
    ranges: list[Range]
    text: str
    totals: Cell


@dataclass
class Table:
    label: str
    dice: Dice
    rows: list[TableRow]
    takes_modifiers: bool
    warnings: list[Diagnostic]

    def to_json(self) -> dict[str, object]:
        rows = [[*part.to_json(), row.text] for row in self.rows for part in row.ranges]
        return {"dice": str(self.dice), "rows": rows}

    def rules_text(self) -> str:
        traits = " with modifiers" if self.takes_modifiers else ""
        name = identifier(self.label)
        name += "_table" if _INFIX_WORD.fullmatch(name) else ""
        lines = [f"table {name} {_literal(self.label)} rolls {self.dice}{traits}:"]
        lines += [f"    {', '.join(map(str, row.ranges))} {_literal(row.text)}" for row in self.rows]
        return "\n".join(lines)


def read_table(
    data: bytes, name: str, *, sheet: str | None = None, dice: Dice | None = None, label: str | None = None
) -> Table:
    """The table in a file's bytes. `dice` and `label` overrule what the file says."""
    draft = _draft(parse_file(data, name, sheet))
    if not draft.entries:
        hint = "Start each row with its totals, then its text, as in `1-3 Rain`."
        raise fault(
            "no-table", "This file holds no row that starts with dice totals.", Span(Source(name)), hint
        )
    rows = _rows(draft.entries)
    top = rows[0].totals.span
    dice = dice or table_dice(draft, [part for row in rows for part in row.ranges], top)
    reachable = totals(dice)
    _read_zero_as_highest(rows, dice)
    raise_any(_gaps(rows, dice, reachable) + _overlaps(rows))
    outside = any(not _within(reachable, part) for row in rows for part in row.ranges)
    label = " ".join(printable(label or _label(draft) or PurePath(name).stem).split())
    return Table(label, dice, rows, outside, draft.warnings)


def _literal(text: str) -> str:
    return f'"{text.translate(_ESCAPES)}"'


def _draft(content: Cell | list[Row] | Source) -> Draft:
    if isinstance(content, Cell):
        return yaml_draft(content)
    rows = upright(_columns(content) if isinstance(content, Source) else content)
    column = totals_column(rows)
    if column is not None:
        return grid_draft(rows, column)
    return pasted_draft(content) if isinstance(content, Source) else Draft()


def _columns(source: Source) -> list[Row]:
    """The rows of a text file, if a separator really cuts it into columns."""
    separator = find_separator(source)
    if separator is None:
        return []
    if is_sheet(source.path) or separator == "\t":
        return delimited_rows(source, separator)
    # In pasted text a comma is mostly prose, or part of the totals: "1,2 Rain".
    cut = re.compile(
        rf"[^{separator}]*\d[^\w{separator}]*\{separator}(?!\s*\d+[\s,])|\D.*\{separator}[\d\W]+$"
    )
    lines = [line for line in source.lines[:100] if line.strip()]
    if sum(bool(cut.match(line[:300])) for line in lines) * 2 < len(lines):
        return []
    return delimited_rows(source, separator)


def _rows(entries: list[Entry]) -> list[TableRow]:
    rows, faults = [], []
    for entry in entries:
        try:
            rows.append(TableRow(_ranges(entry.totals), _text(entry), entry.totals))
        except RulebookError as error:
            faults += error.diagnostics
    raise_any(faults)
    return rows


def _ranges(cell: Cell) -> list[Range]:
    if damage := damage_of(cell, any_date=True):
        raise RulebookError([damage])
    ranges = parse_ranges(cell.text)
    if not ranges:
        hint = "Write totals like 7, 3-5, 2- (or less), 10+ (or more), or a list: 3, 5."
        raise cell.fault("bad-totals", f"{quoted(cell.text)} is not a total or a range of totals", hint)
    if any(low > high for low, high in ranges):
        raise cell.fault(
            "bad-totals", f"The range {quoted(cell.text)} runs backwards", "Put the lower total first."
        )
    if merged(ranges) == [(-math.inf, math.inf)]:
        raise cell.fault("bad-totals", f"{quoted(cell.text)} covers every number", "Close one of its ends.")
    return merged(ranges)


def _text(entry: Entry) -> str:
    text = _OTHER_LINE_BREAKS.sub("\n", entry.text)
    if not text:
        cause = f"The row for {quoted(entry.totals.text)} has no text"
        raise entry.totals.fault("empty-row", cause, 'Give it one, if only "Nothing".')
    if printable(spaced := text.replace("\t", " ")) != spaced:
        cause = f"The text {quoted(text)} holds a control character, which rules cannot spell"
        raise entry.totals.fault("control-character", cause, "Delete the character, or retype the text.")
    return text


def _read_zero_as_highest(rows: list[TableRow], dice: Dice) -> None:
    """A d10 shows 0 for 10, and a d100 shows 00 for 100."""
    highest = {"1d10": 10, "1d100": 100, "1d1000": 1000}.get(str(dice))
    if highest is None or any(part.holds(highest) for row in rows for part in row.ranges):
        return
    for row in rows:
        first, *others = row.ranges
        if first.low == 0:
            rest = [Range(1, first.high)] if first.high else []
            row.ranges = merged([*rest, *others, Range(highest, highest)])


def _within(reachable: list[int], part: Range) -> range:
    """The positions in `reachable` of the totals that a range holds."""
    return range(bisect_left(reachable, part.low), bisect_right(reachable, part.high))


def _gaps(rows: list[TableRow], dice: Dice, reachable: list[int]) -> list[Diagnostic]:
    missing: list[int] = []
    covered = 0
    for part in merged(part for row in rows for part in row.ranges):
        positions = _within(reachable, part)
        missing += reachable[covered : positions.start]
        covered = positions.stop
    missing += reachable[covered:]
    if not missing:
        return []
    gaps = merged(Range(total, total) for total in missing)
    listed = ", ".join(map(str, gaps[:_LISTED_GAPS])) + ("…" if len(gaps) > _LISTED_GAPS else "")
    after = next((row for row in rows if row.ranges[0].low > missing[0]), rows[-1])
    message = f"This table has a gap: {dice} can roll {listed}, which no row covers."
    hint = "Add a row or widen one. If the dice are wrong, give them with --dice."
    return [Diagnostic("table-gap", message, after.totals.span, hint)]


def _overlaps(rows: list[TableRow]) -> list[Diagnostic]:
    faults = []
    parts = sorted(((part, row) for row in rows for part in row.ranges), key=lambda pair: pair[0])
    widest, owner = parts[0]
    for part, row in parts[1:]:
        if part.low <= widest.high:
            shared = Range(part.low, min(part.high, widest.high))
            other = f"{quoted(owner.totals.text)} on line {owner.totals.span.line}"
            cause = f"Two rows overlap on {shared}: this one, and {other}"
            faults.append(row.totals.diagnostic("table-overlap", cause, "Give each total to one row only."))
        if part.high > widest.high:
            widest, owner = part, row
    return faults


def _label(draft: Draft) -> str:
    titles = [title.text for title in draft.titles]
    headings = [title for title in reversed(titles) if title.startswith("#")]
    for title in (*headings, *titles, draft.text_header):
        label = without_dice(unformatted(title[:200].strip("#= ")))
        if 0 < len(label) <= _LONGEST_LABEL and any(map(str.isalpha, label)):
            return label
    return ""
