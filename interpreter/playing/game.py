"""A game in progress."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from ..compiled.documents import write_file
from ..runtime import arithmetic, hooks, log, scripts, todos
from ..runtime.decisions import BACK, Decision
from ..runtime.limits import HISTORY, STEPS, RuleFault
from ..runtime.offers import Picking
from ..runtime.point_questions import Placing
from ..runtime.secrets import ONLOOKER, veiled
from ..runtime.state import ENTRY_WIDTH, PAUSE, Finish, State, Stop, resume, resume_or_catch
from ..runtime.values import Point, Thing, Zone
from . import explanations, journal, samples
from .errors import ChoiceError, RuleError, SetupError, rule_error
from .explanations import Reason, Step
from .views import view

if TYPE_CHECKING:
    from .book import Book


LARGEST_SEED = 10**60
_LONGEST_HISTORY = HISTORY * ENTRY_WIDTH
_MAY_BE_SECRET = frozenset([Thing, Zone, tuple, dict])


def _play(game: State, depth: int, _: None) -> Any:
    assert game.program.start
    return hooks.fire(game, depth, game.program.start, ())


class Game(State):
    """Waits on `decision` until it is `over`. `Book.new_game` makes one."""

    __slots__ = ("book", "error", "known_to", "seed")

    book: Book
    seed: int
    error: RuleError | None
    known_to: int | None
    """For a sample, its seat: the only one whose past it may tell."""

    def start(self) -> Self:
        if self.program.start is None:
            raise SetupError(f"{self.book.title} cannot be played: it has no `phase game`.")
        self.stack.append((resume, _play, ()))
        self.run(None)
        return self

    @property
    def decisions(self) -> list[Decision]:
        """All that are open: several under `secretly`."""
        return list(self.sealed) or ([self.decision] if self.decision else [])

    @property
    def scores(self) -> list[int]:
        scores = self.slots[0]
        return [scores[player] for player in self.players]

    @property
    def winners(self) -> list[int]:
        """The seats that won; none until the game is over."""
        return sorted({player.seat for player in scripts.winners(self)}) if self.over else []

    @property
    def options(self) -> dict[str, Any]:
        return dict(self.setup.options)

    def choose(self, option: int | tuple[float, float], decision: Decision | None = None) -> None:
        """Answers with the option at that index. Under `secretly`, `decision` may be any that is open.

        A question for a point also takes any legal `(x, y)`.
        """
        if decision is None:
            decision = self.decision
        elif decision not in self.decisions:
            raise ChoiceError("That decision is not open.")
        if decision is None:
            raise ChoiceError("A rule error has ended this game." if self.error else "The game is over.")
        values = decision._values
        if type(option) is int and 0 <= option < len(values):
            self._answer(decision, values[option])
        elif isinstance(decision._step, Placing) and isinstance(option, tuple | list):
            self._answer(decision, self._legal_point(decision._step, option))
        else:
            self._answer(decision, values[_as_index(option, len(values))])

    def _legal_point(self, placing: Placing, given: Sequence[Any]) -> Point:
        try:
            chosen = arithmetic.point(*[float(coordinate) for coordinate in given])
        except (TypeError, ValueError, OverflowError, RuleFault):
            raise ChoiceError(f"A point is two numbers, not {given!r}.") from None
        if not placing.region.holds(chosen):
            raise ChoiceError(f"{chosen} is not legal here: the point must lie {placing.region}.")
        if not self.evaluate(placing.allows, 0, chosen):
            raise ChoiceError(f"The rules do not allow {chosen} here.")
        return chosen

    def back(self, decision: Decision | None = None) -> None:
        """Takes back the last step of an action or a list that is still being picked."""
        decision = decision or self.decision
        if decision is None or decision not in self.decisions or not decision.can_go_back:
            raise ChoiceError("There is no step to take back here.")
        self._answer(decision, BACK)

    def _answer(self, decision: Decision, value: Any) -> None:
        shown = value
        if type(value) in _MAY_BE_SECRET and self.program.has_secrets:
            shown = self.guarded(veiled, 0, value)
        self.history += (decision.site, decision.seat, value, shown, len(decision._values))
        if self.sealed:
            value, self.sealed = (decision._slot, value), ()
        self.run(value)

    def run(self, answer: Any) -> None:
        """Hands `answer` to the innermost frame, and goes on to the next decision or to the end."""
        self.decision, self.fuel = None, STEPS
        before = self.clone() if self.todo == "ask" else None
        stack, given = self.stack, answer
        while stack:
            frame = stack.pop()
            try:
                if len(self.history) > _LONGEST_HISTORY:
                    raise RuleFault(f"This game has logged more than {HISTORY:,} events.")
                answer = frame[0](self, len(stack), frame=frame, answer=answer)
            except Stop as stop:
                answer = stop
                while stack[-1][0] is not resume_or_catch:
                    stack.pop()
            except Finish:
                while stack and stack[-1][0] not in self.program.example_bodies:
                    stack.pop()
                answer = None
                if stack:
                    scripts.back_in_example(self)
            except todos.NeedsRuling as need:
                assert before
                stack = self.copy_from(before).stack
                answer = todos.ask_for_value(self, need, given)
            except Exception as error:
                raise self._broken(error) from None
            if answer is PAUSE:
                unwound = self.unwound
                while unwound:
                    stack.append(unwound.pop())
                return
        self.over, self.running = True, ()

    def _broken(self, error: Exception) -> RuleError:
        self.error = rule_error(self, error, self.seed)
        self.decision, self.sealed = None, ()
        return self.error

    def guarded(self, function: Any, *arguments: Any) -> Any:
        """Calls into the rules from outside a run, where a missing value cannot be put to a referee."""
        policy, self.todo, self.fuel = self.todo, "skip", STEPS
        try:
            return function(self, *arguments)
        except Exception as error:
            raise self._broken(error) from None
        finally:
            self.todo = policy

    def evaluate(self, function: Any, *arguments: Any) -> Any:
        """Calls `function(game, *arguments)` on a copy, so that looking at a game never changes it."""
        copy = self.clone()
        copy.coverage = None
        return copy.guarded(function, *arguments)

    def clone(self) -> Game:
        """An independent copy, at any decision."""
        copy = Game.__new__(Game).copy_from(self)
        copy.book, copy.seed, copy.error, copy.known_to = self.book, self.seed, self.error, self.known_to
        return copy

    def __copy__(self) -> Game:
        return self.clone()

    def __deepcopy__(self, memo: dict[int, Any]) -> Game:
        return self.clone()

    def _seat(self, seat: int | None) -> int:
        if seat is None:
            return ONLOOKER
        if type(seat) is not int or not 0 <= seat < len(self.players):
            raise SetupError(f"This game has seats 0 to {len(self.players) - 1}, not {seat!r}.")
        return seat

    def view(self, seat: int | None) -> dict[str, Any]:
        """What this seat sees now, ready for JSON. With `None`, what an onlooker sees."""
        seen: dict[str, Any] = self.evaluate(view, self._seat(seat))
        return seen

    def log(self, seat: int | None) -> list[dict[str, Any]]:
        """What this seat has seen happen, oldest first: lines with a `kind`, a `text`, and more (see `runtime.log`)."""
        if self.known_to not in (None, seat):
            return log.log(self, ONLOOKER)
        return log.log(self, self._seat(seat))

    def rating(self, seat: int) -> float | None:
        """How good this position is for a seat, if the manifest names a value that says."""
        function = self.program.document["rating"]
        return (
            None
            if function is None
            else float(self.guarded(self.program.functions[function], 0, self.players[seat]))
        )

    def sample(self, seat: int, seed: int) -> Game:
        """A game that this seat cannot tell from this one, with a new seed and the unseen things dealt anew."""
        if type(seed) is not int or not -LARGEST_SEED < seed < LARGEST_SEED:
            raise SetupError("A seed is a whole number of at most 60 digits.")
        return samples.sample(self, self._seat(seat), seed)

    def why_not(self, with_secrets: bool = False) -> dict[str, list[Reason]]:
        """While a menu is offered, why each of its other actions is not, as far as the seat asked can see."""
        decision = self.decision
        if decision is None or not isinstance(step := decision._step, Picking):
            return {}
        offered = {choice.meaning[0] for choice in step.choices if choice.meaning}
        seat = None if with_secrets else decision.seat
        reasons: dict[str, list[Reason]] = self.evaluate(explanations.why_not, step.offering, offered, seat)
        return reasons

    def explain(self, seat: int | None, value: str, *arguments: Any) -> list[Step]:
        """A value's base and each `adjust` that this seat can see. Things and constants are given by name or label."""
        steps: list[Step] | SetupError = self.evaluate(
            explanations.explain, self._seat(seat), value, arguments
        )
        if isinstance(steps, SetupError):
            raise steps
        return steps

    @property
    def journal(self) -> list[dict[str, Any]]:
        """Every answer so far, as a save holds it."""
        return journal.steps(self._real())

    def save(self, path: str | PathLike[str]) -> None:
        """Writes the rulebook and the journal to one file. It holds every secret of the game."""
        write_file(Path(path), journal.to_save(self._real(), self.seed))

    def _real(self) -> Game:
        if self.known_to is not None:
            raise SetupError("A sample has no journal and cannot be saved: its past is not its own.")
        return self

    def __repr__(self) -> str:
        return f"<Game of {self.book.name}, seed {self.seed}{', over' * self.over}>"


def _as_index(option: Any, options: int) -> int:
    """Accepts other whole numbers, such as NumPy's."""
    if (
        not isinstance(option, bool)
        and hasattr(option, "__index__")
        and 0 <= operator.index(option) < options
    ):
        return operator.index(option)
    raise ChoiceError(f"Choose an index from 0 to {options - 1}, not {option!r}.")
