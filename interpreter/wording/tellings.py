"""A rulebook's `tell` lines. They are worked out when they are read, on the printed game, so play pays nothing for them."""

from collections.abc import Iterator
from typing import Any

from ..compiled.entries import Telling
from ..runtime.errors import RuleError
from ..runtime.machine import guarded
from ..runtime.state import State


class Tellings:
    def __init__(self, game: State) -> None:
        self._program, self._first = game.program, game.setup.first_state or game
        self._printed: State | None = None
        self._by_topic: dict[tuple[str, int | None], list[tuple[int, Telling]]] = {}
        for rank, telling in enumerate(game.program.rulebook.display.tellings):
            self._by_topic.setdefault((telling.topic, telling.target), []).append((rank, telling))

    def about(self, *subjects: tuple[str, int | None]) -> Iterator[Telling]:
        """Those on any of these topics and targets, in the order in which they are tried."""
        ranked = [pair for subject in subjects for pair in self._by_topic.get(subject, ())]
        return (telling for _, telling in sorted(ranked, key=lambda pair: pair[0]))

    def message(
        self, telling: Telling, arguments: tuple[Any, ...], result: Any = None, game: State | None = None
    ) -> Any:
        """None if it does not apply, or needs something that the reader cannot see."""
        if game is None:
            game = self._printed = self._printed or self._first.clone()
        busy = game.busy
        try:
            return guarded(game, self._program.functions[telling.function], 0, None, (), arguments, result)
        except RuleError:
            game.busy = busy
            return None
