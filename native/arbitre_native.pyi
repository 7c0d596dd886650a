"""The door to the native engine. Only `arbitre.native` opens it: it may change in any release."""

from collections.abc import Callable, Mapping
from typing import Any

VERSION: str
PROTOCOL: int

class Declined(Exception):
    """The Python engine must do this: a rule failed, a limit is near, or this engine cannot judge."""

class Rules:
    def __init__(self, rulebook: str, facts: str) -> None:
        """Both are JSON."""

class Table:
    """The rules for some players and options, and one game of them. It serves one thread at a time."""

    def __init__(self, rules: Rules, setup: str) -> None: ...
    def playouts(self, seed: int, games: int, most_decisions: int) -> tuple[int, list[int], list[int]]:
        """The decisions, each seat's wins, and the seeds that it declined."""

    def play(self, plan: str, seeds: list[str]) -> list[tuple[Any, ...] | None]:
        """For each seed, the parts of an outcome; or None if it declined."""

    def start(self, seed: str, ask_single: bool, fails_on_todo: bool, sampling: int, keeps_words: bool) -> None:
        """Starts a game to follow. `sampling` is a mask of the seats that will take samples."""

    def answer(self, steps: str) -> None:
        """A JSON list of `{"option": [seat, index]}`, `{"back": seat}` and `{"point": [seat, x, y]}`."""

    def think(self, seat: str, seed: str, decision: int) -> int:
        """A bot's answer. `seat` is JSON. The bot lasts for as long as its seat is asked with the same seed."""

    def position(self) -> str:
        """As JSON: the open decisions, the winners and the number of draws."""

    def describe(self, sample: tuple[int, int] | None = None) -> str:
        """The game as JSON, or its sample for a seat and a seed."""

def give_lexicon(table: Table, lexicon: Callable[[], str]) -> None:
    """A table needs it before a game with a learnt bot starts. `lexicon` is called only the first time."""

_Usual = tuple[float, float]
_Heads = Mapping[str, tuple[dict[str, list[float]], dict[str, list[float]]]]
_Slopes = list[tuple[str, list[tuple[str, list[float]]], list[tuple[str, list[float]]]]]

class Weights:
    """What has been learnt. A seat names it by its number, for as long as this lasts."""

    number: int

    def __init__(self, usual: _Usual, heads: _Heads) -> None: ...

class Pupil:
    """A bot in the course of its learning. Several threads may `play` at once, each on its own table."""

    def __init__(self, usual: _Usual, heads: _Heads) -> None: ...
    def play(
        self, table: Table, terms: tuple[int, float, float, float, int, float], games: list[tuple[int, int | None]]
    ) -> list[tuple[int, float, int, float, bool] | None]:
        """Each game is a seed and the learner's seat. Keeps their lessons, and gives their summaries; None if declined."""

    def add(self, seed: int, slopes: _Slopes) -> None:
        """The lesson of a game that was played elsewhere."""

    def hand_over(self, seed: int) -> _Slopes: ...
    def take_in(self, paces: tuple[float, float], usual: _Usual) -> None:
        """Ends a round: its lessons are added up in the order of their seeds."""

    def remember_self(self, weights: tuple[_Usual, _Heads] | None = None) -> None: ...
    def weights(self, rank: int | None = None) -> tuple[_Usual, _Heads]:
        """Its own, or those of an earlier self."""
