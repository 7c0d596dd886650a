"""A plan's games on the native engine, as the outcomes that Python's would give."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from .. import native
from ..bots.native_seats import make_ready, native_seat
from .native_subjects import NativeSubjects
from .outcomes import Outcome
from .uses import Item

if TYPE_CHECKING:
    from .games import Plan

_CATEGORIES = ("action", "held", "chosen", "row")


class NativeGames:
    def __init__(self, plan: Plan, seats: list[Any]) -> None:
        self._plan, self._seats, program = plan, seats, plan.book.program
        self._subjects = NativeSubjects(program)
        orders = {"seats": seats, "fails_on_todo": plan.todo == "fail", "most_decisions": plan.most_decisions}
        orders |= {"notes_offers": plan.notes_offers, "keeps_unfinished": not plan.needs_saves}
        self._orders = json.dumps(orders | {"restraints": self._subjects.restraints(plan.restraints)})
        rulebook, numbers = program.rulebook, plan.part_numbers
        # The native engine numbers origins so: declared things, kinds, and then effects.
        self._origins = [it.name for it in rulebook.things] + [
            it.name for it in program.kinds + program.effects
        ]
        self._parts: tuple[Any, ...] = (
            [numbers.get(event) for event in program.events],
            [numbers.get(copies[0]) if copies else None for copies in program.things],
            {hook.order: numbers.get(hook) for hook in program.hooks},
        )

    def play(self, seeds: Iterable[int]) -> list[Outcome | None]:
        """None for each game that Python is to play."""
        plan, seeds = self._plan, list(seeds)
        table = native.table_for(plan.book, len(plan.seats), plan.options, plan.engine)
        if table:
            make_ready(table, self._seats, plan.book, len(plan.seats), plan.options)
        played = table.play(self._orders, list(map(str, seeds))) if table else [None] * len(seeds)
        return [
            self._outcome(seed, *parts) if parts else None for seed, parts in zip(seeds, played, strict=True)
        ]

    def _item(self, category: int, index: int) -> Item:
        program, name = self._plan.book.program, _CATEGORIES[category]
        if name == "action":
            return name, program.events[index].name
        return name, program.things[index][0].key if name == "row" else self._origins[index]

    def _outcome(self, seed: int, *parts: Any) -> Outcome:
        choices, scores, winners, items, todos, reached, turns, readings, known_secrets, offers = parts
        uses: dict[Item, list[int | None]] = {}
        for category, index, seats in items:
            uses.setdefault(self._item(category, index), []).extend(seats)
        notes = self._plan.book.rulebook.todo
        outcome = Outcome(
            seed,
            choices=choices,
            scores=scores,
            winners=winners or [],
            uses=uses,
            todos=list(dict.fromkeys([notes[it].text for it in todos])),
            reached=[
                part
                for table, hit in zip(self._parts, reached, strict=True)
                for it in hit
                if (part := table[it])
            ],
            turns=turns,
            readings=dict(readings),
            known_secrets=known_secrets,
            offers=self._subjects.offers(offers),
        )
        if winners is None:
            outcome.cut_short(self._plan.most_decisions)
        return outcome


def native_games(plan: Plan) -> NativeGames | None:
    """None if Python is to play them all."""
    if native.library(plan.engine) is None:
        return None
    seats = [native_seat(name, plan.book, len(plan.seats), plan.options) for name in plan.seats]
    if None in seats:
        name = plan.seats[seats.index(None)]
        native.refused(
            f"The bot `{name}` plays only on the Python engine. Leave out `--engine`.", plan.engine
        )
        return None
    is_held = native.table_for(plan.book, len(seats), plan.options, plan.engine)
    return NativeGames(plan, seats) if is_held else None
