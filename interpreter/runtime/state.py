"""A game's state, and the way that rules pause.

A rule that must wait returns `PAUSE`. Each caller in turn adds a frame to `unwound` and returns `PAUSE` too.
A frame is a tuple that starts with the function that resumes it, called as `function(game, depth, frame=…,
answer=…)`. Frames never change, so a paused game is plain data and a clone shares them.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, NamedTuple

from . import limits
from .program import Event, Function, Hooks, Listener, Program, Site
from .state_fields import Clone, Role, copier, declared
from .values import Thing, Zone

if TYPE_CHECKING:
    from .decisions import Decision
    from .errors import RuleError
    from .remembered import Computation, Remembered

PAUSE: Any = object()

Frame = tuple[Any, ...]
Entry = tuple[Site, Any, Any, Any, Any]
ENTRY_WIDTH = 5
EVERYONE = -1
"""Who sees something is a mask, with bit n for seat n. This one also takes in onlookers."""


record_of = tuple.__new__
"""`record_of(Run, parts)` makes a named tuple in a third of the time that `Run(*parts)` takes."""


class Stop(Exception):
    """Unwinds to one run of a phase."""

    def __init__(self, level: int) -> None:
        self.level = level


class Finish(Exception):
    """Unwinds everything: the game is over."""


class Run(NamedTuple):
    """One run of a tracked event, with what to put back when it ends."""

    level: int
    """Its place in `running`."""
    event: Event
    arguments: tuple[Any, ...]
    label: Any
    active: Thing | None
    busy: tuple[Any, ...]
    used: tuple[Any, ...]


class Lasting(NamedTuple):
    """A lasting effect's kept locals, and its end."""

    kept: tuple[Any, ...]
    event: Event | None = None
    moment: str = "ends"
    pattern: tuple[tuple[int, Any], ...] = ()
    run: int | None = None


@dataclass(eq=False)
class Setup:
    """What all games with the same players and options share."""

    options: dict[str, Any]
    option_values: tuple[Any, ...]
    first_slots: list[Any]
    memo: dict[Any, Remembered]
    """The remembered values that any of those games has worked out."""
    first_state: State | None = None
    refusal: str = ""
    """Why the rulebook does not allow these players and options together, if it does not."""


@dataclass(eq=False, slots=True, repr=False)
class State:
    """Every field is declared here and nowhere else: see `state_fields` for what its role means.

    Unless it says that a clone has its own, a field is replaced whole when it changes, and so is shared with clones.
    """

    program: Program = declared(Role.SETTING)
    setup: Setup = declared(Role.SETTING)
    players: tuple[Thing, ...] = declared(Role.SETTING, ())
    seed: int = declared(Role.SETTING, 0)
    key: bytes = declared(Role.SETTING, b"")
    """The seed, as the key of the game's draws."""
    chance: str = declared(Role.SETTING, "seeded")
    todo: str = declared(Role.SETTING, "skip")
    ask_single: bool = declared(Role.SETTING, False)
    known_to: int | None = declared(Role.SETTING, None)
    """For a sample, its seat: the only one whose past it may tell."""

    slots: list[Any] = declared(Role.LAYOUT, list, Clone.COPIES)
    """For each field, a column of values by thing; for each global variable, its value."""
    contents: dict[Zone, tuple[Thing, ...]] = declared(Role.LAYOUT, dict, Clone.COPIES)
    where: dict[Thing, Zone | None] = declared(Role.LAYOUT, dict, Clone.COPIES)
    """Holds every thing that exists."""
    every: dict[int, tuple[Thing, ...]] = declared(Role.LAYOUT, dict)
    listening: dict[Hooks, list[Listener]] = declared(Role.LAYOUT, dict)
    """The hooks of `effects`, by the event that they listen to."""

    stack: list[Frame] = declared(Role.POSITION, list, Clone.COPIES)
    owners: dict[Thing, Thing] = declared(Role.POSITION, dict)
    revealed: dict[Thing, int] = declared(Role.POSITION, dict)
    set_aside: dict[Thing, int] = declared(Role.POSITION, dict)
    """Who still sees each thing that went from a hidden place into no zone."""
    effects: dict[Thing, Lasting] = declared(Role.POSITION, dict)
    used: dict[Event, tuple[Any, ...]] = declared(Role.POSITION, dict)
    """What each `once per` has used up, by its period."""
    rulings: dict[int, Any] = declared(Role.POSITION, dict)
    running: tuple[Run, ...] = declared(Role.POSITION, ())
    busy: tuple[Any, ...] = declared(Role.POSITION, ())
    """The hooks that are running, so that none is entered again with the same arguments."""
    postponed: tuple[Any, ...] = declared(Role.POSITION, ())
    """Under `move_together`, the `after` hooks that wait for the last thing to have moved."""
    arrivals: dict[Thing, int] = declared(Role.POSITION, dict)
    """Under `arrival_order`, the rank in which each thing came into play. The latest is last."""
    active: Thing | None = declared(Role.POSITION, None)
    winning: tuple[Thing, ...] | None = declared(Role.POSITION, None)
    script: Any = declared(Role.POSITION, None)
    over: bool = declared(Role.POSITION, False)

    decision: Decision | None = declared(Role.DERIVED, None)
    sealed: tuple[Decision, ...] = declared(Role.DERIVED, ())
    """The decisions that are open together, under `secretly`."""
    touched: dict[tuple[int, Thing], None] = declared(Role.DERIVED, dict)
    """The `until` fields that were assigned, so that a reset need not visit every thing."""

    history: list[Any] = declared(Role.RECORD, list, Clone.STARTS_EMPTY)
    """Entries laid end to end, which takes half the memory of a tuple each."""
    past: tuple[Any, ...] = declared(Role.RECORD, ())
    """History that clones share: the earlier past, a stretch of entries, and the length of it all."""
    unwound: list[Frame] = declared(Role.RECORD, list, Clone.STARTS_EMPTY)
    made: dict[int, int] = declared(Role.RECORD, dict)
    """How many things of each kind play has made."""
    draws: int = declared(Role.RECORD, 0)
    redrawn: dict[int, int] = declared(Role.RECORD, dict)
    """While a secret is retaken, the numbers that stand for some of the draws."""
    before_shuffling: list[Any] | None = declared(Role.RECORD, None)
    """If it is not none, it is kept at the fields as they were when things were last shuffled."""
    pools: dict[int, Any] = declared(Role.RECORD, dict)
    """For each seat that has taken a sample, what it could tell by then of where things are."""
    asked: int = declared(Role.RECORD, 0)
    turns: int = declared(Role.RECORD, 0)
    """How many runs have begun of the phase that the manifest calls a turn. No rule reads it."""
    answered: int = declared(Role.RECORD, 0)
    skipped: dict[int, int] = declared(Role.RECORD, dict)
    """By the place of an answer in the history, how many earlier questions its seat left open, if any."""
    fuel: int = declared(Role.RECORD, limits.STEPS)
    """The steps that are left until the next decision."""
    work: int = declared(Role.RECORD, limits.WORK)
    """Likewise, the units of work."""
    remembered: dict[Any, Remembered] = declared(Role.RECORD, dict, Clone.COPIES)
    """The remembered values that this game has paid for."""
    computing: Computation | None = declared(Role.RECORD, None)
    coverage: set[object] | None = declared(Role.RECORD, None)
    error: RuleError | None = declared(Role.RECORD, None)

    def clone(self) -> State:
        if self.history:
            length = len(self.history) + (self.past[2] if self.past else 0)
            self.past, self.history = (self.past, self.history, length), []
        copy = _copied(self)
        slots = copy.slots
        for column in self.program.changing_columns:
            slots[column] = slots[column].copy()
        return copy

    def become(self, other: State) -> None:
        """Takes over all of `other`, which must not be used again."""
        for field in fields(self):
            setattr(self, field.name, getattr(other, field.name))

    @property
    def history_length(self) -> int:
        return (len(self.history) + (self.past[2] if self.past else 0)) // ENTRY_WIDTH

    def entries(self, start: int = 0) -> Iterator[Entry]:
        """The history, oldest first, from entry `start` on."""
        chunks, past = [(self.history, self.past[2] if self.past else 0)], self.past
        while past and past[2] > start * ENTRY_WIDTH:
            past, chunk, length = past
            chunks.append((chunk, length - len(chunk)))
        for chunk, offset in reversed(chunks):
            values = iter(chunk[max(0, start * ENTRY_WIDTH - offset) :])
            yield from zip(*[values] * ENTRY_WIDTH, strict=True)

    def listen(self, effect: Thing) -> None:
        self.listening = listening = self.listening.copy()
        for (hooks, _), own in effect.origin.hooks.items():
            listening[hooks] = listening.get(hooks, []) + [
                (hook, effect, self.effects[effect].kept) for hook in own
            ]

    def stop_listening(self, effect: Thing) -> None:
        self.listening = listening = self.listening.copy()
        for hooks, _ in effect.origin.hooks:
            if others := [listener for listener in listening.pop(hooks, ()) if listener[1] is not effect]:
                listening[hooks] = others

    def listen_anew(self) -> None:
        self.listening = {}
        for effect in self.effects:
            self.listen(effect)

    def spend(self, steps: int) -> None:
        self.fuel -= steps
        if self.fuel < 0:
            raise limits.too_many_steps()

    def toil(self, work: int) -> None:
        self.work -= work
        if self.work < 0:
            raise limits.too_much_work()


_copied = copier(State)


def resume(game: State, depth: int, frame: Frame, answer: Any) -> Any:
    return frame[1](game, depth, *frame[2], answer)


def resume_or_catch(game: State, depth: int, frame: Frame, answer: Any) -> Any:
    """Marks a frame that is handed a passing `Stop` as its answer."""
    return frame[1](game, depth, *frame[2], answer)


def suspend(game: State, then: Function, *kept: Any) -> Any:
    """Pauses, to go on later with `then(game, depth, *kept, answer)`."""
    game.unwound.append((resume, then, kept))
    return PAUSE
