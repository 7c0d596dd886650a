"""A rulebook's cards and tables, with no game in progress."""

from fractions import Fraction
from typing import Any

from ..diagnostics import folded
from ..dice import distribution
from ..playing import Book
from ..runtime.rows import row_unhooked
from ..runtime.secrets import show
from ..runtime.values import Table, Thing

Json = dict[str, Any]


def row_chances(book: Book, table: Table) -> dict[Thing, Fraction]:
    """With the table's usual dice, before modifiers and hooks."""
    chances = dict.fromkeys(table.rows, Fraction(0))
    for total, chance in distribution(table.dice).items():
        if row := row_unhooked(book.first_state(), 0, table, total):
            chances[row] += chance
    return chances


def _card(book: Book, thing: Thing, copies: int) -> Json:
    """With the fields that the thing itself sets."""
    state, program = book.first_state(), book.program
    usual = program.kinds[thing.origin.kind].settings
    values = [
        (slot.label, state.slots[slot.index][thing])
        for slot in program.fields
        if slot.kind in thing.kinds and thing.origin.settings.get(slot.index) != usual.get(slot.index)
    ]
    facts = [
        [label, "yes" if value is True else show(value, None)]
        for label, value in values
        if value is not False and value not in (None, "", (), {})
    ]
    return {"label": thing.label, "text": thing.origin.description, "facts": facts, "copies": copies}


def _table(book: Book, index: int) -> Json:
    table = book.program.tables[index]
    chances = row_chances(book, table)
    rows = [
        {"spans": row.spans, "status": row.status, "label": thing.label}
        | {"text": thing.origin.description, "odds": str(chances[thing]), "chance": float(chances[thing])}
        for thing, row in zip(table.rows, book.rulebook.tables[index].rows, strict=True)
    ]
    return {"name": table.key, "label": table.label, "dice": str(table.dice), "rows": rows}


def catalogue(book: Book) -> Json:
    program = book.program
    kinds: dict[int, list[Json]] = {}
    for copies in program.things:
        if copies and not copies[0].origin.event:
            kinds.setdefault(copies[0].origin.kind, []).append(_card(book, copies[0], len(copies)))
    tables = [_table(book, index) for index in range(len(program.tables))]
    return {
        "title": book.title,
        "kinds": [{"label": program.kinds[kind].label, "cards": cards} for kind, cards in kinds.items()],
        "tables": sorted(tables, key=lambda table: folded(table["label"])),
    }
