"""A game's state, and the way that rules pause.

A rule that must wait returns `PAUSE`. Each caller in turn adds a frame to `unwound` and returns `PAUSE` too.
A frame is a tuple that starts with the function that resumes it, called as `function(game, depth, frame=…,
answer=…)`. Frames never change, so a paused game is plain data and a clone shares them.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from . import limits
from .program import Event, Function, Hooks, Listener, Program, Site
from .values import Thing, Zone

if TYPE_CHECKING:
    from .decisions import Decision

PAUSE: Any = object()

Frame = tuple[Any, ...]
Entry = tuple[Site, Any, Any, Any, Any]
ENTRY_WIDTH = 5
EVERYONE = -1
"""Who sees something is a mask, with bit n for seat n. This one also takes in onlookers."""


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
    memo: dict[Any, Any]
    refusal: str = ""
    """Why the rulebook does not allow these players and options together, if it does not."""


class State:
    __slots__ = (
        *("active", "ask_single", "asked", "busy", "chance", "contents", "coverage", "decision", "draws"),
        *("effects", "every", "touched", "fuel", "history", "key", "over", "owners", "past", "players"),
        *(
            "program",
            "revealed",
            "rulings",
            "running",
            "script",
            "sealed",
            "made",
            "listening",
            "setup",
            "slots",
        ),
        *("stack", "todo", "unwound", "used", "where", "winning"),
    )

    def __init__(self, program: Program, setup: Setup) -> None:
        self.program, self.setup = program, setup
        self.players: tuple[Thing, ...] = ()
        self.key = b""
        self.chance, self.todo, self.ask_single = "seeded", "skip", False
        self.coverage: set[object] | None = None

        # Changed in place, so copied by a clone.
        self.slots: list[Any] = []
        self.contents: dict[Zone, tuple[Thing, ...]] = {}
        self.where: dict[Thing, Zone | None] = {}
        """Holds every thing that exists."""
        self.stack: list[Frame] = []
        self.unwound: list[Frame] = []
        self.history: list[Any] = []
        """Entries laid end to end, which takes half the memory of a tuple each."""

        # Replaced whole when they change, so shared with clones.
        self.past: tuple[Any, ...] = ()
        """History that clones share: the earlier past, a stretch of entries, and the length of it all."""
        self.every: dict[int, tuple[Thing, ...]] = {}
        self.owners: dict[Thing, Thing] = {}
        self.revealed: dict[Thing, int] = {}
        self.effects: dict[Thing, Lasting] = {}
        self.listening: dict[Hooks, list[Listener]] = {}
        """The hooks of `effects`, by the event that they listen to."""
        self.used: dict[Event, tuple[Any, ...]] = {}
        self.touched: dict[tuple[int, Thing], None] = {}
        """The `until` fields that were assigned, so that a reset need not visit every thing."""
        self.rulings: dict[int, Any] = {}
        self.running: tuple[Run, ...] = ()
        self.busy: tuple[Any, ...] = ()
        self.active: Thing | None = None
        self.decision: Decision | None = None
        self.sealed: tuple[Decision, ...] = ()
        self.winning: tuple[Thing, ...] | None = None
        self.script: Any = None
        self.over = False
        self.made: dict[int, int] = {}
        """How many things of each kind play has made."""
        self.draws = self.asked = 0
        self.fuel = limits.STEPS

    def copy_from(self, other: State) -> Self:
        if other.history:
            length = len(other.history) + (other.past[2] if other.past else 0)
            other.past, other.history = (other.past, other.history, length), []
        self.slots = slots = other.slots[:]
        for column in other.program.changing_columns:
            slots[column] = slots[column].copy()
        self.contents = other.contents.copy()
        self.where = other.where.copy()
        self.stack = other.stack[:]
        self.unwound = []
        self.history = []
        # Spelt out: a loop over the names would triple the cost of a clone.
        self.program, self.setup, self.players = other.program, other.setup, other.players
        self.touched, self.key, self.coverage = other.touched, other.key, other.coverage
        self.chance, self.todo, self.ask_single = other.chance, other.todo, other.ask_single
        self.past, self.every, self.owners = other.past, other.every, other.owners
        self.revealed, self.effects, self.used = other.revealed, other.effects, other.used
        self.rulings, self.running, self.busy = other.rulings, other.running, other.busy
        self.active, self.decision, self.sealed = other.active, other.decision, other.sealed
        self.winning, self.script, self.over = other.winning, other.script, other.over
        self.made, self.draws, self.asked = other.made, other.draws, other.asked
        self.fuel, self.listening = other.fuel, other.listening
        return self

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


def resume(game: State, depth: int, frame: Frame, answer: Any) -> Any:
    return frame[1](game, depth, *frame[2], answer)


def resume_or_catch(game: State, depth: int, frame: Frame, answer: Any) -> Any:
    """Marks a frame that is handed a passing `Stop` as its answer."""
    return frame[1](game, depth, *frame[2], answer)


def suspend(game: State, then: Function, *kept: Any) -> Any:
    """Pauses, to go on later with `then(game, depth, *kept, answer)`."""
    game.unwound.append((resume, then, kept))
    return PAUSE
