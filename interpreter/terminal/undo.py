"""Finds the game as it stood before something was typed."""

import json
from collections import deque

from ..playing import Game, journal, saves, state_of
from .seats import is_bots_secret

_MOST_KEPT = 200


class Past:
    """A seat can take back its own answers, and anyone those of the whole table: dice and rulings."""

    def __init__(self) -> None:
        self._games: deque[tuple[int | None, Game]] = deque(maxlen=_MOST_KEPT)

    def keep(self, game: Game, seat: int | None) -> None:
        self._games.append((seat, game))

    def undo(self, game: Game, seats: list[int], can_replay: bool) -> Game | None:
        """The game at the last answer that one of `seats` typed. What came after it is forgotten."""
        for place in reversed(range(len(self._games))):
            seat, earlier = self._games[place]
            if seat is None or seat in seats:
                while len(self._games) > place:
                    self._games.pop()
                return earlier
        replayed = _replayed(game, seats) if can_replay else None
        if replayed:
            self._games.clear()
        return replayed


def _replayed(game: Game, seats: list[int]) -> Game | None:
    """Goes further back than the games that were kept, as after a resume."""
    save = json.loads(journal.to_save(state_of(game)))
    for place, step in reversed(list(enumerate(save["steps"]))):
        asked = save["ask_single"] or "single" not in step
        if asked and (step["kind"] != "player" or step["seat"] in seats):
            earlier = saves.replay({**save, "steps": save["steps"][:place]}, game.book.name, game.book)
            if step["kind"] == "player" or not (earlier.decision and is_bots_secret(earlier.decision, seats)):
                return earlier
    return None
