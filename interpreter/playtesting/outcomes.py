"""What is kept of one game, whichever engine played it."""

from dataclasses import dataclass, field

from ..playing import Game
from .measuring import Reading
from .restraints import Offer
from .uses import Item


@dataclass
class Outcome:
    seed: int
    game: Game | None = field(default=None, compare=False, repr=False)
    """Only the Python engine has one to give."""
    status: str = "finished"
    """Or `error`, or `unfinished`."""
    fault: str = ""
    save: str = ""
    """For a game that did not finish, the text of a saved game."""
    choices: list[int] = field(default_factory=list)
    """How many options each decision had."""
    scores: list[int] = field(default_factory=list)
    winners: list[int] = field(default_factory=list)
    uses: dict[Item, list[int | None]] = field(default_factory=dict)
    """For a finished game, the seat behind each use."""
    todos: list[str] = field(default_factory=list)
    reached: list[tuple[str, int]] = field(default_factory=list)
    """The actions, rows and hooks that it reached, as in `Plan.part_numbers`. They come in no order."""
    turns: int = 0
    readings: dict[Reading, int | None] = field(default_factory=dict)
    """Of the rulebook's measures, in thousandths. One that hit a rule error is none."""
    known_secrets: list[int] = field(default_factory=list)
    """The lines of the secrets that some bot's samples could not redraw."""
    offers: list[Offer] = field(default_factory=list)
    """If the plan notes them."""

    def cut_short(self, most_decisions: int) -> None:
        self.status, self.uses = "unfinished", {}
        self.fault = f"The game of seed {self.seed} did not end within {most_decisions:,} decisions."
