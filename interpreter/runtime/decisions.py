"""A decision: the one way in which a game waits for anything.

A `Decision` is handed to players and bots, so its attributes hold only what its seat may see. The engine reads the
rest through the functions at the end of this file.
"""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from .program import Site
from .secrets import ONLOOKER, read, veiled
from .state import PAUSE, State
from .values import Choice

BACK = Choice("back", "Back")
DONE = Choice("done", "Done")

_STEPS_FOR_AN_ANSWER = 100
KINDS = {"answer": "player", "chance": "chance", "ruling": "referee", "odds": "odds"}


class Decision(Struct, eq=False):
    """A question that is open. `str(option)` is an option's label, as `seat` may see it."""

    id: int
    site: Site
    seat: int | None
    _prompt: Any
    _values: tuple[Any, ...]
    options: tuple[Any, ...]
    weights: tuple[int, ...] | None = None
    """For chance, how likely each option is."""
    can_go_back: bool = False
    _step: Any = None
    _slot: int | None = None

    @property
    def kind(self) -> str:
        return KINDS[self.site.topic]

    @property
    def prompt(self) -> str:
        return read(self._prompt, ONLOOKER if self.seat is None else self.seat)

    @property
    def region(self) -> dict[str, float] | None:
        """For a question that takes any legal point, the shape in which it lies."""
        return self._step.region.to_json() if hasattr(self._step, "region") else None

    def __repr__(self) -> str:
        return f"<Decision {self.id} for seat {self.seat}: {self.prompt} {list(map(str, self.options))}>"


def record(game: State, depth: int, site: Site, seat: int | None, value: Any, options: int) -> None:
    """Adds an answer to the journal."""
    shown = veiled(game, depth, value) if game.program.has_secrets else value
    game.history += (site, seat, value, shown, options)


def pose(
    game: State,
    depth: int,
    site: Site,
    seat: int | None,
    prompt: Any,
    values: tuple[Any, ...],
    options: tuple[Any, ...],
) -> Any:
    """Opens a decision and pauses, or gives the only possible answer at once."""
    if len(values) == 1 and not game.ask_single:
        game.fuel -= _STEPS_FOR_AN_ANSWER
        record(game, depth, site, seat, values[0], 1)
        return values[0]
    game.asked += 1
    game.decision = Decision(game.asked, site, seat, prompt, values, options)
    return PAUSE


def detail(
    game: State,
    weights: tuple[int, ...] | None = None,
    step: Any = None,
    can_go_back: bool = False,
    slot: int | None = None,
) -> None:
    """Adds to the decision that was just posed, which nothing else holds yet."""
    decision = game.decision
    assert decision
    decision.weights, decision._step, decision.can_go_back, decision._slot = weights, step, can_go_back, slot


values_of: Callable[[Decision], tuple[Any, ...]] = attrgetter("_values")
"""What the rules get for each option. For an option that the seat does not see, that is a secret."""
prompt_of: Callable[[Decision], Any] = attrgetter("_prompt")
"""The question as a veiled message, for a reader to put into words."""
step_of: Callable[[Decision], Any] = attrgetter("_step")
"""The longer answer that a decision is part of. `picking_of`, `list_question_of` and `placing_of` say which."""
slot_of: Callable[[Decision], int | None] = attrgetter("_slot")
"""Its place among the questions that are open together under `secretly`."""


def with_contents(
    decision: Decision,
    change: Callable[[Any], Any] = lambda part: part,
    options: tuple[Any, ...] | None = None,
) -> Decision:
    """A copy in which `change` has been applied to all that may hold things, with other options if they are given."""
    contents = {name: change(getattr(decision, name)) for name in ("_prompt", "_values", "_step")}
    return replace(decision, options=options or decision.options, **contents)
