"""What steers the search: chance and the scores, or what has been learnt."""

import math
from collections.abc import Hashable

from ..learning import Learnt
from ..learning.episodes import outcome_for
from ..learning.features import features_of
from ..learning.lexicon import lexicon_of
from ..learning.memory import Memory
from ..learning.network import chances_of, drawn
from ..learning.portable import log
from ..playing import Game, state_of
from ..runtime.decisions import Decision
from .worth import is_rated, standings, worths

HORIZON = 30
"""The random decisions that a playout takes beyond the tree."""
RATED_HORIZON = 3
LEARNT_HORIZON = 6
"""After so many, a learnt playout ends at the searching seat's next question."""
_EXPLORATION = 0.7
_PLAYOUT_TEMPERATURE = 0.5
_WEIGHT_OF_MERIT = 0.6
_HOPELESS = 6.0
"""An answer whose merit is so far below the best is not tried."""


class Branch:
    """An answer in the tree, with its results for the seat that gave it."""

    __slots__ = ("following", "offered", "total", "visits")

    def __init__(self) -> None:
        self.following: dict[Hashable, dict[Hashable, Branch]] = {}
        """For each question met next, its answers by identity."""
        self.total, self.visits, self.offered = 0.0, 0, 1


class Guide:
    """It knows nothing of the game: seats pick by UCB1 in the tree, and at random beyond it."""

    def __init__(self, game: Game) -> None:
        self.horizon = RATED_HORIZON if is_rated(game) else HORIZON

    def head_starts(self, game: Game, decision: Decision, answers: list[int]) -> dict[int, float]:
        """The answers that are worth trying, each with the total that it starts from."""
        return dict.fromkeys(answers, 0.0)

    def begin(self) -> None:
        """A playout starts."""

    def notice(self, game: Game, decision: Decision, index: int) -> None:
        """This answer is about to be given."""

    def select(self, game: Game, decision: Decision, branches: list[Branch | None], luck: float) -> int:
        if untried := [index for index, branch in enumerate(branches) if branch is None]:
            return untried[int(luck * len(untried))]
        bounds = [
            it.total / (it.visits or 1) + _EXPLORATION * math.sqrt(log(it.offered) / (it.visits or 1))
            for it in filter(None, branches)
        ]
        return bounds.index(max(bounds))

    def play(self, game: Game, decision: Decision, luck: float) -> int:
        return int(luck * len(decision.options))

    def has_seen_enough(self, decision: Decision, taken: int) -> bool:
        return False

    def worths(self, game: Game) -> list[float]:
        return worths(game)

    def worths_when_broken(self, game: Game) -> list[float]:
        return standings(game)


class LearntGuide(Guide):
    """Seats lean to the learnt policy. A playout is worth, to each, the learnt value at its latest question."""

    def __init__(self, game: Game, seat: int, learnt: Learnt) -> None:
        self.horizon, self._seat, self._learnt = HORIZON, seat, learnt
        self._first_memories = [Memory() for _ in game.players]
        for other, memory in enumerate(self._first_memories):
            memory.recall(state_of(game), other, seat)
        for memory in self._first_memories:
            memory.answers = self._first_memories[seat].answers  # The others' own count may be a secret.
        self._first_values = [0.0] * len(game.players)
        self.begin()

    def begin(self) -> None:
        self._memories = [memory.copy() for memory in self._first_memories]
        self._values = list(self._first_values)

    def notice(self, game: Game, decision: Decision, index: int) -> None:
        self._memories[decision.seat or 0].note(state_of(game), decision, index)

    def _merits(self, game: Game, decision: Decision) -> list[float]:
        seat = decision.seat or 0
        features = features_of(state_of(game), decision, self._memories[seat], self._learnt.usual)
        self._values[seat] = self._learnt.value(features)
        return self._learnt.merits(features)

    def head_starts(self, game: Game, decision: Decision, answers: list[int]) -> dict[int, float]:
        merits = self._merits(game, decision)
        self._first_values, least = list(self._values), max([merits[it] for it in answers]) - _HOPELESS
        return {it: _WEIGHT_OF_MERIT * merits[it] for it in answers if merits[it] >= least}

    def select(self, game: Game, decision: Decision, branches: list[Branch | None], luck: float) -> int:
        chances, hope = chances_of(self._merits(game, decision)), self._values[decision.seat or 0]
        offered = max([it.offered if it else 1 for it in branches])
        bounds = []
        for chance, branch in zip(chances, branches, strict=True):
            total, visits = (branch.total, branch.visits) if branch else (0.0, 0)
            bounds.append((hope + total + chance * math.sqrt(offered)) / (1 + visits))
        return bounds.index(max(bounds))

    def play(self, game: Game, decision: Decision, luck: float) -> int:
        return drawn(chances_of(self._merits(game, decision), _PLAYOUT_TEMPERATURE), luck)

    def has_seen_enough(self, decision: Decision, taken: int) -> bool:
        return taken >= LEARNT_HORIZON and decision.seat == self._seat

    def worths(self, game: Game) -> list[float]:
        if game.decision is None:
            return [outcome_for(game, seat, self._learnt.usual) for seat in range(len(self._values))]
        self._merits(game, game.decision)
        return self._values

    def worths_when_broken(self, game: Game) -> list[float]:
        return self._values


class TacticalGuide(LearntGuide):
    """With no chance and nothing hidden, one overlooked reply loses the game. So what is learnt rules nothing out."""

    def head_starts(self, game: Game, decision: Decision, answers: list[int]) -> dict[int, float]:
        merits = self._merits(game, decision)
        self._first_values, best = list(self._values), max([merits[it] for it in answers])
        return {it: (merits[it] - best) / (2.0 + (best - merits[it])) for it in answers}

    def select(self, game: Game, decision: Decision, branches: list[Branch | None], luck: float) -> int:
        if untried := [index for index, branch in enumerate(branches) if branch is None]:
            return max(untried, key=self._merits(game, decision).__getitem__)
        return Guide.select(self, game, decision, branches, luck)

    def has_seen_enough(self, decision: Decision, taken: int) -> bool:
        return decision.seat == self._seat

    def worths(self, game: Game) -> list[float]:
        """A learnt value is only a guess, which must not outweigh an end that is seen."""
        worths = super().worths(game)
        return worths if game.decision is None else [0.25 + 0.5 * it for it in worths]


def learnt_guide(game: Game, seat: int, learnt: Learnt) -> LearntGuide:
    is_tactical = lexicon_of(game.book.program).is_tactical
    return (TacticalGuide if is_tactical else LearntGuide)(game, seat, learnt)
