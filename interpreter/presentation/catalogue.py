"""A rulebook's cards and tables, with no game in progress."""

from fractions import Fraction
from typing import Any

from ..diagnostics import folded
from ..dice import distribution
from ..playing import Book
from ..runtime.rows import row_unhooked
from ..runtime.values import Table, Thing
from ..wording import Voice

Json = dict[str, Any]


def row_chances(book: Book, table: Table) -> dict[Thing, Fraction]:
    """With the table's usual dice, before modifiers and hooks."""
    chances = dict.fromkeys(table.rows, Fraction(0))
    for total, chance in distribution(table.dice).items():
        if row := row_unhooked(book.first_state(), 0, table, total):
            chances[row] += chance
    return chances


def _worded(value: Any, voice: Voice) -> str:
    """A list keeps its order and its repeats."""
    return ", ".join(map(voice.value, value)) if isinstance(value, tuple) else voice.value(value)


def _card(book: Book, thing: Thing, copies: int, voice: Voice) -> Json:
    """With the fields that the thing itself sets."""
    state, program = book.first_state(), book.program
    usual = program.kinds[thing.origin.kind].settings
    values = [
        (slot.label, state.slots[slot.index][thing])
        for slot in program.fields
        if slot.kind in thing.kinds and thing.origin.settings.get(slot.index) != usual.get(slot.index)
    ]
    facts = [
        [voice.text(label), voice.say("yes") if value is True else _worded(value, voice)]
        for label, value in values
        if value is not False and value not in (None, "", (), {})
    ]
    return {
        "label": voice.label(thing),
        "text": voice.text(thing.origin.description),
        "facts": facts,
        "copies": copies,
    }


def _table(book: Book, index: int, voice: Voice) -> Json:
    table = book.program.tables[index]
    chances = row_chances(book, table)
    rows = [
        {
            "spans": row.spans,
            "status": row.status,
            "label": voice.text(thing.label),
            "text": voice.text(thing.origin.description),
        }
        | {"odds": str(chances[thing]), "chance": float(chances[thing])}
        for thing, row in zip(table.rows, book.rulebook.tables[index].rows, strict=True)
    ]
    return {
        "name": table.key,
        "label": voice.text(table.label),
        "dice": str(table.dice),
        "dice_label": voice.dice(table.dice),
        "rows": rows,
    }


def catalogue(book: Book, voice: Voice) -> Json:
    program = book.program
    kinds: dict[int, list[Json]] = {}
    for copies in program.things:
        if copies and not copies[0].origin.event:
            kinds.setdefault(copies[0].origin.kind, []).append(_card(book, copies[0], len(copies), voice))
    tables = [_table(book, index, voice) for index in range(len(program.tables))]
    return {
        "title": voice.text(book.title),
        "kinds": [
            {"label": voice.text(program.kinds[kind].label), "cards": cards} for kind, cards in kinds.items()
        ],
        "tables": sorted(tables, key=lambda table: folded(table["label"])),
    }
