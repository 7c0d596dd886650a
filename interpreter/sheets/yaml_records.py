"""A YAML tree as records."""

from dataclasses import replace

from ..diagnostics import Span
from . import limits
from .asides import totals_among
from .cells import Cell, Grid, Record, Row, quoted
from .choosing import chosen_table
from .names import header_key
from .remarks import Remarks
from .yaml_tree import duplicate_key

_LIST_OF_MAPPINGS = "Start each item with a dash, as in `- name: Ferry`, and line its other keys up below."


def yaml_records(root: Cell, wanted: str | None, how_to_choose: str, remarks: Remarks) -> list[Record]:
    root = _chosen_list(root, wanted, how_to_choose)
    if isinstance(root.value, str):
        if root.value:
            raise root.fault(
                "expected-records", "This file holds text, not a list of items", _LIST_OF_MAPPINGS
            )
        return []
    limits.check_size(len(root.value), 0, 0, root.span)
    if isinstance(root.value, list):
        records = [_record(item, {}, item.span) for item in root.value if item.value]
    else:
        spans = {name: item.key_span or item.span for name, item in root.value.items()}
        records = [_record(root.value[name], {"name": Cell(name, at, at)}, at) for name, at in spans.items()]
    return _without_totals(records, remarks)


def _chosen_list(root: Cell, wanted: str | None, how_to_choose: str) -> Cell:
    """A list may stand under a heading, such as `cards:`."""
    headed = root.value if isinstance(root.value, dict) else {}
    if any(isinstance(cell.value, dict) for cell in headed.values()):
        headed = {}
    lists = {
        Grid(heading, cell.key_span or cell.span, []): cell
        for heading, cell in headed.items()
        if isinstance(cell.value, list)
        and (len(headed) == 1 or any(isinstance(item.value, dict) for item in cell.value))
    } or {Grid("", root.span, []): root}
    return lists[chosen_table(list(lists), wanted, how_to_choose)]


def _record(item: Cell, named: dict[str, Cell], span: Span) -> Record:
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


def _without_totals(records: list[Record], remarks: Remarks) -> list[Record]:
    """A sheet that was converted brings its row of totals along."""
    headers = list(dict.fromkeys(header for record in records for header in record.cells))
    if not any(headers) or len(headers) * len(records) > limits.CELLS:
        return records

    def flat(record: Record, header: str) -> Cell:
        cell = record.cells.get(header) or Cell("", record.span)
        return cell if isinstance(cell.value, str) else replace(cell, value="…")

    rows = {Row(it.span.line, [flat(it, header) for header in headers]): it for it in records}
    totals = totals_among(Row(0, [Cell(header, records[0].span) for header in headers]), list(rows), remarks)
    remarks.set_aside += [record for row, record in rows.items() if row in totals]
    return [record for row, record in rows.items() if row not in totals]
