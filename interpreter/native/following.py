"""Keeps a native twin of a game that Python plays, so that a bot can think there."""

import json
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ..playing import Game, state_of
from ..playing.retakes import open_decision, unstarted_twin
from ..playing.trails import Trail
from ..runtime.decisions import BACK, values_of
from ..runtime.errors import RuleError
from ..runtime.machine import give, start
from ..runtime.state import State
from ..runtime.values import Point, encode
from .engines import declining, library
from .tables import new_table

if TYPE_CHECKING:
    from arbitre_native import Table


Preparation = Callable[["Table", State], None]
"""Is given a new twin and the game, before they start."""


class Follower:
    def __init__(
        self, game: Game, sampling: int, keeps_words: bool = False, prepare: Preparation | None = None
    ) -> None:
        """`sampling` is a mask of the seats that will take samples."""
        self._real = real = state_of(game)
        self._table: Table | None = None
        self._trail = Trail(real)
        # The history holds answers as values, and the twin takes their places. So the game is played again for those.
        self._again = unstarted_twin(real)
        is_plain = real.chance == "seeded" and real.known_to is None
        if is_plain and (table := new_table(game.book, len(real.players), real.setup.options)):
            with declining():
                if prepare:
                    prepare(table, self._again)
                table.start(str(real.seed), real.ask_single, real.todo == "fail", sampling, keeps_words)
                start(self._again)
                self._table = table

    def turns_to(self, game: Game) -> bool:
        """Follows a clone from now on, if it goes on from the game so far."""
        if goes_on := self._trail.leads_to(state_of(game)):
            self._real = state_of(game)
        return goes_on

    def caught_up(self) -> "Table | None":
        """The twin, at the game's decision. None once it is lost, as when a referee has ruled."""
        table, self._table = self._table, None
        self._trail.leads_to(self._real)
        if table and (steps := _steps_since(self._again, self._real)) is not None:
            with declining():
                table.answer(json.dumps(steps))
                self._table = table
        return self._table


def twin_of(game: Game, prepare: Preparation | None = None) -> "Table | None":
    """One twin serves all of a game's bots that need the same `prepare`. None if Python is to think."""
    if library() is None:
        return None
    followers: dict[Preparation | None, Follower] = game._followers or {}
    if prepare not in followers or not followers[prepare].turns_to(game):
        followers[prepare] = Follower(game, 2 ** len(game.players) - 1, prepare=prepare)
    game._followers = followers
    return followers[prepare].caught_up()


def _steps_since(again: State, real: State) -> list[dict[str, Any]] | None:
    steps: list[dict[str, Any]] = []
    first = again.history_length
    for place, (site, seat, value, _, _) in enumerate(real.entries(first), first):
        if site.topic == "ruling" or place in real.skipped:
            return None
        if place < again.history_length:
            continue
        decision = open_decision(again, seat)
        if site.topic != "answer" or decision is None:
            return None
        values = values_of(decision)
        if value is BACK:
            steps.append({"back": seat})
        elif type(value) is Point:
            steps.append({"point": [seat, value.x, value.y]})
        elif (answer := encode(value)) in (answers := list(map(encode, values))):
            steps.append({"option": [seat, answers.index(answer)]})
            value = values[answers.index(answer)]
        else:
            return None
        try:
            give(again, decision, value, len(values))
        except RuleError:
            return None
    is_asking_a_player = again.decision is None or again.decision.kind == "player"
    return steps if again.history_length == real.history_length and is_asking_a_player else None
