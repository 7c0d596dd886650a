"""A seat that plays what has been learnt."""

import random
from collections.abc import Sequence

from ..playing import Game, state_of
from ..runtime.decisions import Decision
from .features import features_of
from .learnt import Learnt
from .memory import Memory
from .network import chances_of, drawn

TEMPERATURE = 0.25
"""Nearly always the best option, yet not so surely that two bots go round in circles."""
_LONGEST_RUT, _WARMING = 200, 0.1


class LearntBot:
    """At a `temperature` of 0 it takes the best option, and at 1 it varies as it did in training."""

    def __init__(self, learnt: Learnt, generator: random.Random, temperature: float = TEMPERATURE) -> None:
        self._learnt, self._generator, self._temperature = learnt, generator, temperature
        self._memory = Memory()
        self._followed: tuple[Game, int] | None = None
        self._entries_read = 0
        self._moment, self._rut = (0, 0), 0

    def _remembered(self, game: Game, seat: int) -> Memory:
        state = state_of(game)
        if self._followed != (game, seat) or state.history_length < self._entries_read:
            self._memory, self._followed, self._entries_read = Memory(), (game, seat), 0
        self._memory.recall(state, seat, seat, self._entries_read)
        self._entries_read = state.history_length
        return self._memory

    def merits(self, game: Game, decision: Decision) -> list[float]:
        """Of each option. One more makes it e times as likely, at a temperature of 1."""
        memory = self._remembered(game, decision.seat or 0)
        return self._learnt.merits(features_of(state_of(game), decision, memory, self._learnt.usual))

    def _restlessness(self, game: Game) -> float:
        """A rulebook may let a move be undone for free. With no new turn and no draw for long, the bot tries others."""
        moment = state_of(game).turns, state_of(game).draws
        self._moment, self._rut = moment, self._rut + 1 if moment == self._moment else 0
        return max(0, self._rut - _LONGEST_RUT) * _WARMING

    def __call__(self, game: Game, decision: Decision, among: Sequence[int] | None = None) -> int:
        indexes = range(len(decision.options)) if among is None else among
        if len(indexes) == 1:
            return indexes[0]
        merits = self.merits(game, decision)
        merits = [merits[index] for index in indexes]
        if not (temperature := self._temperature + self._restlessness(game)):
            return indexes[merits.index(max(merits))]
        return indexes[drawn(chances_of(merits, temperature), self._generator.random())]
