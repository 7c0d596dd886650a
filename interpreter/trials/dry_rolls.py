"""Rolls dice and tables with no game in progress."""

import contextlib
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from .. import dice as notation
from ..compiled import ACTION_HEADER
from ..diagnostics import ArbitreError, did_you_mean
from ..dice import Dice
from ..playing import Book, RuleError, state_of
from ..runtime import chance, rows
from ..runtime.log import log
from ..runtime.machine import launch
from ..runtime.program import Program
from ..runtime.secrets import ONLOOKER
from ..runtime.state import State
from ..runtime.values import Table, Thing


class DryRoll(NamedTuple):
    total: int
    faces: list[int | str]
    label: str | None = None
    then: tuple[str, ...] = ()
    """What resolving the row rolled and said."""
    needs_a_game: bool = False
    """Resolving the row stopped short, at a question or at something that only a game has."""


def table_named(program: Program, name: str) -> Table:
    tables = {table.key: table for table in program.tables}
    for table in program.tables:
        if name == table.key or (name not in tables and name.casefold() == table.label.casefold()):
            return table
    known = f"Its tables are: {', '.join(tables)}." if tables else "It has none."
    raise ArbitreError(f"{program.rulebook.title} has no table `{name}`. {did_you_mean(name, tables, known)}")


def _throws(dice: Dice, plus: int, source: chance.Draws) -> Iterator[DryRoll]:
    while True:
        total, faces = notation.roll(dice, lambda faces: chance.draw(source, len(faces)))
        yield DryRoll(total + plus, [face if isinstance(face, int) else str(face) for face in faces])


class _Seeded:
    def __init__(self, seed: int) -> None:
        self.key, self.draws = b"%d" % seed, 0


def roll_dice(dice: Dice, plus: int, seed: int) -> Iterator[DryRoll]:
    return _throws(dice, plus, _Seeded(seed))


def _resolved(blank: State, row: Thing, hear: Callable[[State], None] | None) -> dict[str, Any]:
    """Resolves a row in a game that has not begun, with `none` for each of its parameters."""
    assert row.origin.event
    game, arguments = blank.clone(), (None,) * (row.origin.event.arity - ACTION_HEADER)
    with contextlib.suppress(RuleError):
        launch(game, rows.resolve, row, arguments)
    blank.draws = game.draws
    if hear:
        hear(game)
    lines = [line["text"] for line in log(game, ONLOOKER) if line["kind"] in ("roll", "row", "say", "todo")]
    return {"then": tuple(lines), "needs_a_game": not game.over}


def roll_table(
    book: Book, name: str, plus: int, seed: int, hear: Callable[[State], None] | None = None
) -> Iterator[DryRoll]:
    """`hear` is given each game in which a row has been resolved."""
    table, blank = table_named(book.program, name), state_of(book.unstarted_game(seed=seed))
    for throw in _throws(table.dice, plus, blank):
        row = rows.row_unhooked(blank, 0, table, throw.total)
        if row is None:
            raise ArbitreError(
                f"`{table.key}` has no row for {throw.total}. Add one, or make it `with nearest`."
            )
        yield throw._replace(label=row.label, **_resolved(blank, row, hear))
