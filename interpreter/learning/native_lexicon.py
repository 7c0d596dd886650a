"""A `Lexicon` as the native engine reads it. The twin is `learning/lexicon.rs`."""

import json
from functools import partial
from typing import TYPE_CHECKING

from .. import native
from ..playing import state_of
from ..runtime.state import State
from .askings import parameter_name
from .courses import Course
from .lexicon import Reading, lexicon_of

if TYPE_CHECKING:
    from arbitre_native import Table


def _readings(readings: list[Reading], first: int = 0) -> list[tuple[int, str, bool]]:
    return [(column - first, name, seen_by == "all") for column, name, seen_by in readings]


def _lexicon_json(game: State) -> str:
    program = game.program
    lexicon, rulebook = lexicon_of(program), program.rulebook
    outlines = [
        outline._asdict()
        | {name: _readings(getattr(outline, name)) for name in ("plain", "pointing", "marks")}
        | {
            "name": lexicon.kind_names[kind],
            "is_on_board": kind in lexicon.on_board,
            "is_holding": kind in lexicon.holding,
            "is_counted": kind in lexicon.counted_kinds,
            "is_paired": kind in lexicon.paired_kinds,
            "is_a_fixture": bool(lexicon.fixture_kinds & rulebook.lineages[kind]),
        }
        for kind, outline in enumerate(lexicon.outlines)
    ]
    parameters = {
        it.event: [parameter_name(rulebook.events[it.event].name, choice.name) for choice in it.choices]
        for it in rulebook.actions
    }
    states = _readings(lexicon.states, len(rulebook.fields))
    parts = {"states": states, "sites": lexicon.sites, "menus": lexicon.menus, "parameters": parameters}
    indexes = {copies[0].origin: index for index, copies in enumerate(program.things) if copies}
    named = [(name, indexes[place.origin], place.copy) for name, place in lexicon.named_places(game.setup)]
    facts = {"milestones": list(lexicon.milestones), "is_tactical": lexicon.is_tactical}
    return json.dumps({"outlines": outlines, "named": named} | facts | parts)


def give_lexicon(table: "Table", game: State) -> None:
    """`game` is any with that table's players and options."""
    library = native.library(native.NATIVE)
    assert library
    library.give_lexicon(table, partial(_lexicon_json, game))


def learning_table(course: Course) -> "Table | None":
    """This thread's. None where Python is to play."""
    if table := native.table_for(course.book, course.players, course.options, course.engine):
        give_lexicon(table, state_of(course.book.unstarted_game(course.players, 0, course.options)))
    return table
