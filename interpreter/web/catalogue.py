"""A rulebook's cards and tables, with no game in progress."""

import secrets
from collections import Counter
from functools import cached_property
from typing import Any

from ..diagnostics import ArbitreError, folded
from ..dice import distribution, parse
from ..playing import Book
from ..runtime.rows import row_unhooked
from ..runtime.secrets import show
from ..runtime.values import Table, Thing
from ..trials.dry_rolls import roll_dice, roll_table
from .limits import Refusal

Json = dict[str, Any]

_LARGEST_MODIFIER = 1000
_MOST_FACES_SHOWN = 100


class Catalogue:
    def __init__(self, book: Book) -> None:
        self._book = book

    def _card(self, thing: Thing, copies: int) -> Json:
        """With the fields that the thing itself sets."""
        state, program = self._book.first_state(), self._book.program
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

    def _table(self, table: Table, entry: Json) -> Json:
        chances: Counter[Thing | None] = Counter()
        for total, chance in distribution(table.dice).items():
            chances[row_unhooked(self._book.first_state(), 0, table, total)] += chance  # type: ignore[assignment]
        rows = [
            {"spans": row["spans"], "status": row["status"], "label": thing.label}
            | {"text": thing.origin.description, "odds": str(chances[thing]), "chance": float(chances[thing])}
            for thing, row in zip(table.rows, entry["rows"], strict=True)
        ]
        return {"name": table.key, "label": table.label, "dice": str(table.dice), "rows": rows}

    @cached_property
    def contents(self) -> Json:
        program = self._book.program
        kinds: dict[int, list[Json]] = {}
        for copies in program.things:
            if copies and not copies[0].origin.event:
                kinds.setdefault(copies[0].origin.kind, []).append(self._card(copies[0], len(copies)))
        pairs = zip(program.tables, self._book.document["tables"], strict=True)
        return {
            "title": self._book.title,
            "kinds": [{"label": program.kinds[kind].label, "cards": cards} for kind, cards in kinds.items()],
            "tables": sorted((self._table(*pair) for pair in pairs), key=lambda it: folded(it["label"])),
        }

    def roll(self, request: Json) -> Json:
        table, dice, plus = request.get("table"), request.get("dice"), request.get("plus", 0)
        if type(plus) is not int or abs(plus) > _LARGEST_MODIFIER:
            raise Refusal(
                400, f"A modifier is a whole number from -{_LARGEST_MODIFIER} to {_LARGEST_MODIFIER}."
            )
        if not isinstance(table or dice, str):
            raise Refusal(400, "Give a table's name, or dice such as 2d6+1.")
        seed = secrets.randbits(64)
        try:
            rolled = next(
                roll_table(self._book, table, plus, seed)
                if table
                else roll_dice(parse(str(dice)), plus, seed)
            )
        except ArbitreError as error:
            raise Refusal(400, str(error)) from None
        return rolled._asdict() | {"faces": rolled.faces[:_MOST_FACES_SHOWN]}
