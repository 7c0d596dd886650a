"""One game between bots, with invariants checked, and what is kept of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ..bots import MOST_DECISIONS, BotError, learnt_for, learnt_seats, make_bot
from ..learning import Learnt
from ..native import NATIVE, PYTHON
from ..playing import Book, RuleError, journal, started, state_of
from ..playing.game import checked_seed, secrets_kept
from ..trials.coverage import Part, coverable
from ..trials.invariants import check_invariants
from .measuring import AT_THE_END, readings
from .native_games import NativeGames, native_games
from .outcomes import Outcome
from .restraints import Restraint, offer_at, restrained
from .uses import Item, Listing, catalogue, todos_hit, uses_in

_AT_ONCE = 100
"""The outcomes that are held together."""


@dataclass
class Plan:
    """All that a game depends on, but for its seed."""

    book: Book
    seats: Sequence[str]
    options: dict[str, Any] = field(default_factory=dict)
    todo: str = "skip"
    most_decisions: int = MOST_DECISIONS
    restraints: Sequence[Restraint] = ()
    notes_offers: bool = False
    needs_saves: bool = True
    """If not, a game that does not end on the native engine is not played again for its save."""
    engine: str | None = field(default=None, kw_only=True)
    """`native` or `python`, to insist on one."""

    def __post_init__(self) -> None:
        self._learnt = learnt_for(self.seats, self.book, self.options)

    @cached_property
    def native(self) -> NativeGames | None:
        return native_games(self)

    @property
    def engine_used(self) -> str:
        return NATIVE if self.native else PYTHON

    @cached_property
    def parts(self) -> dict[str, dict[object, Part]]:
        return coverable(self.book.program)

    @cached_property
    def part_numbers(self) -> dict[object, tuple[str, int]]:
        """Names for the parts that hold in any process."""
        return {part: (category, n) for category, parts in self.parts.items() for n, part in enumerate(parts)}

    @cached_property
    def catalogue(self) -> dict[Item, Listing]:
        return catalogue(self.book.program)

    def label(self, item: Item) -> str:
        return (self.catalogue[item].label if item in self.catalogue else "") or item[1]

    def __reduce__(self) -> tuple[Any, ...]:
        return _plan_again, (
            self._learnt,
            self.engine,
            self.book,
            self.seats,
            self.options,
            self.todo,
            self.most_decisions,
            self.restraints,
            self.notes_offers,
            self.needs_saves,
        )


def _plan_again(learnt: dict[str, Learnt], engine: str | None, *fields: Any) -> Plan:
    """A worker may have neither the learnt bots' files nor the cache."""
    for key, one in learnt.items():
        learnt_seats.keep(key, one)
    return Plan(*fields, engine=engine)


def outcomes(plan: Plan, first_seed: int, numbers: Sequence[int]) -> Iterator[Outcome]:
    """On the plan's engine. Python plays a game that the native one declines, and so explains its failure."""
    for first in range(0, len(numbers), _AT_ONCE):
        some = [checked_seed(first_seed + number) for number in numbers[first : first + _AT_ONCE]]
        played = plan.native.play(some) if plan.native else [None] * len(some)
        yield from (outcome or play(plan, seed) for seed, outcome in zip(some, played, strict=True))


def play(plan: Plan, seed: int) -> Outcome:
    """On the Python engine."""
    game = plan.book.unstarted_game(len(plan.seats), seed, plan.options, todo=plan.todo)
    bots = [make_bot(name, seed, seat, plan.book) for seat, name in enumerate(plan.seats)]
    for seat in {it.seat for it in plan.restraints}:
        bots[seat] = restrained(bots[seat], [it for it in plan.restraints if it.seat == seat])
    state, outcome = state_of(game), Outcome(seed, game)
    state.coverage = set()
    try:
        check_invariants(started(game))
        while (decision := game.decision) and len(outcome.choices) < plan.most_decisions:
            if state.turns != outcome.turns:
                outcome.turns = state.turns
                outcome.readings |= readings(game, state.turns)
            outcome.choices.append(len(decision.options))
            index = bots[decision.seat or 0](game, decision)
            if plan.notes_offers and (offer := offer_at(game, decision, index)):
                outcome.offers.append(offer)
            game.choose(index)
            check_invariants(game)
    except RuleError as error:
        outcome.status, outcome.fault = "error", str(error)
    except BotError as error:
        outcome.status, outcome.fault = "error", f"{error}\n    The seed was {seed}."
    else:
        if game.over:
            outcome.winners, outcome.uses = game.winners, uses_in(game)
            outcome.readings |= readings(game, AT_THE_END)
        else:
            outcome.cut_short(plan.most_decisions)
    outcome.todos, outcome.turns = todos_hit(game), state.turns
    outcome.scores, outcome.known_secrets = game.scores, sorted(secrets_kept(game))
    outcome.reached = [plan.part_numbers[part] for part in state.coverage if part in plan.part_numbers]
    outcome.save = "" if outcome.status == "finished" else journal.to_save(state)
    return outcome
