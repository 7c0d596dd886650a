"""All that a study of balance measured."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...native import PYTHON
from ...playing import Book
from ..estimates import Rate
from ..tallies import Failure
from .judging import RIVALS

TOO_STRONG, RATHER_STRONG, NEVER_WORTH_TAKING, STAPLE = "too-strong", "strong", "never-worth-taking", "staple"
DEALT = "dealt"
_GAMES_FOR_A_THING = 2


class Card(NamedTuple):
    """A card, or an action that the rulebook declares at the top level."""

    name: str
    label: str
    sort: str
    """`take`, `use` or `action`, as for a subject; or `dealt`."""
    strength: Rate
    """The chance of winning that it adds. For a staple, that each copy does."""
    experiment: str
    """`denied`, `forced` or `dealt`."""
    games: int
    verdict: str = ""
    with_it: float | None = None
    without_it: float | None = None
    popularity: float | None = None
    """The share of the seats that could take it, which did."""
    copies: float | None = None
    """How many times such a seat took it."""
    points: float | None = None
    """What each copy scores, if that is too much for its price."""


class Match(NamedTuple):
    """Two ways of playing, against each other. Where all win together, each plays games of its own."""

    first: str
    second: str
    games: int
    share: Rate
    """Of the wins, which went to the first. A half is level, for any number of players."""
    wins: tuple[float, float]
    """Of a seat of each."""


class Ending(NamedTuple):
    """How the games of one sort of player ended."""

    games: int = 0
    unfinished: int = 0
    errors: int = 0
    draws: int = 0
    decisions: float = 0.0
    """In a finished game, on average."""


@dataclass
class Balance:
    book: Book
    players: int
    options: dict[str, Any]
    seed: int
    effort: float
    engine: str = PYTHON
    mode: str = RIVALS
    most_decisions: int = 0
    learnt_from: int = 0
    player: str = "random"
    """Who played the free games and the experiments: `learnt`, unless it did no better than `random`."""
    at_random: Ending = field(default_factory=Ending)
    practised: Ending = field(default_factory=Ending)
    free: Ending = field(default_factory=Ending)
    skill: Match | None = None
    seats: list[Rate] = field(default_factory=list)
    favoured_seat: int | None = None
    cards: list[Card] = field(default_factory=list)
    """The strongest first."""
    is_circular: bool = False
    """The cards beat one another in a circle, so their strengths tell only of the bot's habits."""
    is_for_stakes: bool = False
    """Scores add up to nothing and come in several sizes, so a win may not be all that players want."""
    untested: list[str] = field(default_factory=list)
    never_offered: list[str] = field(default_factory=list)
    matches: list[Match] = field(default_factory=list)
    """Among the rulebook's strategies and the learnt bot."""
    tricks: list[Match] = field(default_factory=list)
    """A seat that always takes the card named first, and otherwise plays at random, against the learnt bot."""
    games: int = 0
    errors: int = 0
    decisions: int = 0
    failures: list[Failure] = field(default_factory=list)
    seconds: float = 0.0
    stopped: str = ""

    @property
    def has_practised_enough(self) -> bool:
        """For the bot's failure to tell of the game, and not of the bot."""
        return self.learnt_from >= _GAMES_FOR_A_THING * len(self.book.rulebook.things)

    def label(self, name: str) -> str:
        """Of a card or an action."""
        return next((it.label for it in self.book.rulebook.things if it.name == name), "") or name
