"""Finds a table in YAML: totals mapped to texts, or a list of rows, alone or under `dice:` and a title."""

from ..sheets import Cell, header_key, limits
from ..sheets.cells import Row
from .draft import Draft, Entry
from .grid_table import grid_draft, totals_column
from .ranges import parse_ranges
from .table_dice import mentions_dice


def yaml_draft(root: Cell) -> Draft:
    if isinstance(root.value, str):
        return Draft()
    if isinstance(root.value, list):
        return _list_draft(root.value)
    pairs = [(Cell(key, cell.key_span or cell.span), cell) for key, cell in root.value.items()]
    nested = [(key, cell) for key, cell in pairs if not isinstance(cell.value, str) and not _is_totals(key)]
    words = [cell for key, cell in pairs if isinstance(cell.value, str) and not _is_totals(key)]
    rows = [Entry(key, cell.text.strip()) for key, cell in pairs if _is_totals(key)]
    if len(nested) > (0 if rows else 1):
        raise nested[-1][0].fault("several-tables", "A second table starts here", "Put each in its own file.")
    if not nested:
        return Draft(rows, words)
    heading, inner = nested[0]
    draft = yaml_draft(inner)
    named = [] if header_key(heading.text) in ("rows", "table", "lignes", "results", "entries") else [heading]
    draft.titles[:0] = words + named
    return draft


def _is_totals(key: Cell) -> bool:
    return (key.text[:1].isdigit() and not mentions_dice(key.text)) or parse_ranges(key.text) is not None


def _list_draft(items: list[Cell]) -> Draft:
    mappings = [item.value for item in items if isinstance(item.value, dict)]
    if len(mappings) == len(items) and all(len(mapping) == 1 for mapping in mappings):
        pairs = (pair for mapping in mappings for pair in mapping.items())
        return Draft([Entry(Cell(key, cell.key_span or cell.span), cell.text.strip()) for key, cell in pairs])
    headers: dict[str, Cell] = {}
    for mapping in mappings:
        for key, cell in mapping.items():
            headers.setdefault(header_key(key), Cell(key, cell.key_span or cell.span))
    limits.check_size(len(items), len(headers), len(items) * len(headers), items[0].span)
    rows = [Row(0, list(headers.values()))] if headers else []
    for number, item in enumerate(items, 1):
        if isinstance(item.value, dict):
            by_key = {header_key(key): cell for key, cell in item.value.items()}
            cells = [by_key.get(key, Cell("", item.span)) for key in headers]
        else:
            cells = item.value if isinstance(item.value, list) else [item]
        if any(cell.value for cell in cells):
            rows.append(Row(number, [Cell(_text(cell), cell.span) for cell in cells]))
    column = totals_column(rows)
    return Draft() if column is None else grid_draft(rows, column)


def _text(cell: Cell) -> str:
    """A list of totals, `[3, 4]`, reads as it would in a sheet."""
    return ", ".join(item.text for item in cell.value) if isinstance(cell.value, list) else cell.text.strip()
