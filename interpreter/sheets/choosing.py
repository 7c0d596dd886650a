"""Picks one of the tables in a file."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from ..diagnostics import Span, did_you_mean, fault
from .cells import quoted
from .names import identifier

_LISTED = 12


class Titled(Protocol):
    @property
    def title(self) -> str: ...
    @property
    def span(self) -> Span: ...


T = TypeVar("T", bound=Titled)


def chosen_table(tables: Sequence[T], wanted: str | None, how: str) -> T:
    """The only table, or the one whose title or number is `wanted`. `how` tells the user how to choose."""
    if wanted is None:
        numbers = list(range(len(tables)))
    elif wanted.isdecimal() and len(wanted) < 9 and 1 <= int(wanted) <= len(tables):
        numbers = [int(wanted) - 1]
    else:
        numbers = [at for at, table in enumerate(tables) if table.title == wanted] or [
            at for at, table in enumerate(tables) if identifier(table.title) == identifier(wanted)
        ]
    if len(numbers) == 1:
        return tables[numbers[0]]
    if numbers:
        named = "" if wanted is None else f" called {quoted(wanted)}"
        message = f"This file holds several tables{named}: {_listed(tables, numbers)}."
        raise fault("several-tables", message, tables[numbers[1]].span, how)
    listed = f"Give the title or the number of one: {_listed(tables, range(len(tables)))}."
    hint = did_you_mean(wanted or "", [table.title for table in tables], listed)
    raise fault(
        "unknown-table", f"This file has no table {quoted(wanted or '')}.", Span(tables[0].span.source), hint
    )


def _listed(tables: Sequence[Titled], numbers: Sequence[int]) -> str:
    entries = [
        f"{at + 1}. {quoted(tables[at].title) if tables[at].title else 'untitled'} (line {tables[at].span.line})"
        for at in numbers[:_LISTED]
    ]
    more = f", and {len(numbers) - _LISTED} more" if len(numbers) > _LISTED else ""
    return ", ".join(entries) + more
