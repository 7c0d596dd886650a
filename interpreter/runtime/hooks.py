"""Runs an event that acts: its `instead of` hooks, then `before`, its own body, and `after`.

`fire` fixes who listens. `proceed` runs the next `instead of` hook that applies, handing it the rest of the
chain, or else the event's own body, `real`. Any hook may ask a question, so every step here can pause: each
function either finishes its step and calls the next, or suspends with the next one.
"""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from . import lasting
from .decisions import pose
from .limits import WORK_OF_A_STEP
from .listeners import applies, gather, in_acting_order, level_of, named_in, owner_of, with_owners
from .program import TRACED, Event, Listener, Site
from .secrets import shown_to, veiled, viewers, words
from .state import PAUSE, Run, State, Stop, resume_or_catch, suspend
from .things import owner
from .values import Choice, Thing

Arguments = tuple[Any, ...]
Listeners = tuple[Listener, ...]

_TIMINGS = ("instead", "before", "after")
_FEW_LISTENERS = 50
_WORK_OF_RUNNING_HOOKS = 30 * WORK_OF_A_STEP
ORDERING = Site("answer", "hook order", private=True)


class Chain(NamedTuple):
    event: Event
    arguments: Arguments
    instead: Listeners
    before: Listeners
    after: Listeners
    batch: int = 0
    """If `after` must wait for other events, the place in `postponed` at which their batch starts, from 1."""


def fire(game: State, depth: int, event: Event, arguments: Arguments) -> Any:
    if event.hooks and (listeners := gather(game, depth, event.hooks, arguments)):
        game.toil(_WORK_OF_RUNNING_HOOKS)
        timings = event.hooks.timings
        if game.program.remember_owners:
            listeners = with_owners(game, listeners)
        before = in_acting_order(game, listeners, "before") if "before" in timings else ()
        after = in_acting_order(game, listeners, "after") if "after" in timings else ()
        if "instead" not in timings or not (instead := in_acting_order(game, listeners, "instead")):
            return _real(game, depth, event, arguments, before, after)
        return _next_instead(game, depth, Chain(event, arguments, instead, before, after), instead)
    if event.tracked:
        return _real(game, depth, event, arguments, (), ())
    return event.real(game, depth, *arguments)


def fire_together(game: State, depth: int, event: Event, each: list[Arguments]) -> Any:
    """Several runs of an event as one: all listeners are fixed first, and all `after` hooks come last."""
    batch, chains = len(game.postponed) + 1, []
    game.postponed += (None,)
    game.toil(len(each) * (_WORK_OF_RUNNING_HOOKS + len(each)))
    for arguments in each:
        listeners = gather(game, depth, event.hooks, arguments) if event.hooks else []
        if game.program.remember_owners:
            listeners = with_owners(game, listeners)
        instead, before, after = (in_acting_order(game, listeners, timing) for timing in _TIMINGS)
        chains.append(Chain(event, arguments, instead, before, after, batch))
    return _run_batch(game, depth, tuple(chains), batch)


def _run_batch(game: State, depth: int, chains: tuple[Chain, ...], batch: int, _: Any = None) -> Any:
    for place, chain in enumerate(chains):
        if _next_instead(game, depth, chain, chain.instead) is PAUSE:
            return suspend(game, _run_batch, chains[place + 1 :], batch)
    # A batch that a `stop` cut short may have left its own among them.
    waiting = tuple([chain for chain in game.postponed[batch:] if chain and chain.batch == batch])
    game.postponed = game.postponed[: batch - 1]
    return _run_postponed(game, depth, waiting)


def _run_postponed(game: State, depth: int, chains: tuple[Chain, ...], _: Any = None) -> Any:
    for place, chain in enumerate(chains):
        if _run_all(game, depth, chain.event, chain.arguments, chain.after, (), None) is PAUSE:
            return suspend(game, _run_postponed, chains[place + 1 :])
    return None


def proceed(game: State, depth: int, chain: Chain, changes: dict[int, Any]) -> Any:
    if changes:
        chain = _redirected(game, depth, chain, changes)
    return _next_instead(game, depth, chain, chain.instead)


def _redirected(game: State, depth: int, chain: Chain, changes: dict[int, Any]) -> Chain:
    """With new arguments. A thing that becomes one brings the hooks in which it names itself."""
    hooks = chain.event.hooks
    assert hooks
    listeners = [*chain.instead, *chain.before, *chain.after]
    for position, value in changes.items():
        if value is not chain.arguments[position]:
            known = [listener[:2] for listener in listeners]
            joining = [new for new in named_in(game, depth, hooks, position, value) if new[:2] not in known]
            listeners += with_owners(game, joining) if game.program.remember_owners else joining
    arguments = tuple([changes.get(position, value) for position, value in enumerate(chain.arguments)])
    instead, before, after = (in_acting_order(game, listeners, timing) for timing in _TIMINGS)
    return Chain(chain.event, arguments, instead, before, after, chain.batch)


def _next_instead(game: State, depth: int, chain: Chain, pending: Listeners) -> Any:
    event, arguments = chain.event, chain.arguments
    pending = _from_next(game, depth, event, arguments, pending, None, ())
    if pending is PAUSE:
        return suspend(game, _instead_chosen, chain)
    if not pending:
        if chain.batch:
            game.postponed += (chain,)
        return _real(game, depth, event, arguments, chain.before, () if chain.batch else chain.after)
    return _run_hook(game, depth, pending[0], event, arguments, chain._replace(instead=pending[1:]))


def _instead_chosen(game: State, depth: int, chain: Chain, choice: Choice) -> Any:
    first, *rest = choice.meaning
    return _run_hook(game, depth, first, chain.event, chain.arguments, chain._replace(instead=tuple(rest)))


def _from_next(
    game: State,
    depth: int,
    event: Event,
    arguments: Arguments,
    pending: Listeners,
    result: Any,
    expired: tuple[Thing, ...],
) -> Any:
    """`pending`, from the first hook that applies. Pauses if a player may choose between several."""
    if len(pending) > _FEW_LISTENERS:
        game.toil(len(pending))  # Each hook that runs copies the list of those that are left.
    while pending and not applies(game, depth, pending[0], event, arguments, result, expired):
        pending = pending[1:]
        if len(pending) > _FEW_LISTENERS:
            game.toil(len(pending))
    if not (pending and game.program.asks_for_order):
        return pending

    def applying(listeners: Iterable[Listener]) -> list[Listener]:
        game.toil(4 * WORK_OF_A_STEP * len(pending))
        return [it for it in listeners if applies(game, depth, it, event, arguments, result, expired)]

    first = pending[0]
    if (
        game.program.affected_chooses
        and first[0].timing == "instead"
        and (player := _affected(game, event, arguments))
    ):
        # A question about a card that the player does not see would give it away.
        rivals = applying(it for it in pending if it[1] and viewers(game, depth, it[1]) >> player.seat & 1)
        if first in rivals and len({owner_of(game, it) for it in rivals}) > 1:
            return _ask_order(game, depth, player, words("Which effect comes first?"), rivals, pending)
    if game.program.owners_order_hooks and (player := owner_of(game, first)):
        level = level_of(game, first)
        rivals = applying(
            it for it in pending if level_of(game, it) == level and owner_of(game, it) is player
        )
        if len(rivals) > 1:
            return _ask_order(
                game, depth, player, words("Which of your effects comes first?"), rivals, pending
            )
    return pending


def _affected(game: State, event: Event, arguments: Arguments) -> Thing | None:
    """The first of the event's arguments that is a player, or else the owner of the first that has one."""
    things = [it for it in arguments[: event.arity] if type(it) is Thing and it in game.where]
    owners = (owner(game, it) for it in sorted(things, key=lambda it: it.seat < 0))
    return next(filter(None, owners), None)


def _ask_order(
    game: State, depth: int, player: Thing, prompt: Any, rivals: list[Listener], pending: Listeners
) -> Any:
    choices: list[Choice] = []
    times_met: Counter[str] = Counter()
    for first in rivals:
        hook, holder, _ = first
        assert holder
        order = (first, *[other for other in pending if other is not first])
        label = (veiled(game, depth, holder), f": {hook.label}")
        # A thing can have two hooks of one name, and a saved game must tell them apart.
        times_met[key := f"{holder.key} {hook.label}"] += 1
        choices.append(Choice(key if times_met[key] == 1 else f"{key} {times_met[key]}", label, order))
    seat, options = shown_to(game, depth, player, tuple(choices))
    return pose(game, depth, ORDERING, seat, prompt, tuple(choices), options)


def _run_hook(
    game: State, depth: int, listener: Listener, event: Event, arguments: Arguments, extra: Any
) -> Any:
    hook, holder, kept = listener
    assert hook.body
    if game.coverage is not None:
        game.coverage.add(hook)
        if game.program.traced:
            game.history += (TRACED, len(game.running), hook.label, (holder,) if holder else (), hook.at)
    busy = game.busy
    game.busy = (*busy, (hook, holder, event, arguments[: event.arity]))
    result = hook.body(game, depth, holder, kept, arguments, extra)
    if result is PAUSE:
        return suspend(game, restore_busy, busy)
    game.busy = busy
    return result


def restore_busy(game: State, depth: int, busy: tuple[Any, ...], result: Any) -> Any:
    game.busy = busy
    return result


def _run_all(
    game: State,
    depth: int,
    event: Event,
    arguments: Arguments,
    pending: Listeners,
    expired: tuple[Thing, ...],
    result: Any,
) -> Any:
    """Runs `before` or `after` hooks, each of which is given the result and gives it back."""
    while pending := _from_next(game, depth, event, arguments, pending, result, expired):
        if pending is PAUSE:
            return suspend(game, _hook_chosen, event, arguments, expired, result)
        result = _run_hook(game, depth, pending[0], event, arguments, result)
        pending = pending[1:]
        if result is PAUSE:
            return suspend(game, _run_all, event, arguments, pending, expired)
    return result


def _hook_chosen(
    game: State,
    depth: int,
    event: Event,
    arguments: Arguments,
    expired: tuple[Thing, ...],
    result: Any,
    choice: Choice,
) -> Any:
    result = _run_hook(game, depth, choice.meaning[0], event, arguments, result)
    if result is PAUSE:
        return suspend(game, _run_all, event, arguments, choice.meaning[1:], expired)
    return _run_all(game, depth, event, arguments, choice.meaning[1:], expired, result)


def _real(
    game: State, depth: int, event: Event, arguments: Arguments, before: Listeners, after: Listeners
) -> Any:
    run = lasting.begin(game, depth, event, arguments) if event.tracked else None
    try:
        if before:
            game.turns += event.is_turn  # A turn has begun by now, though its body has yet to count it.
            is_paused = _run_all(game, depth, event, arguments, before, (), None) is PAUSE
            result = (
                suspend(game, _body, event, arguments)
                if is_paused
                else _body(game, depth, event, arguments, None)
            )
        else:
            result = event.real(game, depth, *arguments)
    except Stop as stop:
        result = stop
    if result is PAUSE:
        game.unwound.append((resume_or_catch, _conclude, (event, arguments, after, run)))
        return PAUSE
    return _conclude(game, depth, event, arguments, after, run, result)


def _body(game: State, depth: int, event: Event, arguments: Arguments, _: Any) -> Any:
    game.turns -= event.is_turn
    return event.real(game, depth, *arguments)


def _conclude(
    game: State,
    depth: int,
    event: Event,
    arguments: Arguments,
    after: Listeners,
    run: Run | None,
    result: Any,
) -> Any:
    if isinstance(result, Stop):
        if run is None or result.level != run.level:
            raise result
        # Whatever was left may have changed the active player.
        game.active = event.active(game, depth, *arguments) if event.active else run.active
        result = None
    if run and event.hooks in game.listening:
        after = _with_latecomers(game, run, after)
    expired = lasting.end(game, depth) if run else ()
    if after:
        result = _run_all(game, depth, event, arguments, after, expired, result)
    if run and event.active:
        if result is PAUSE:
            return suspend(game, _restore_active, run.active)
        game.active = run.active
    return result


def _with_latecomers(game: State, run: Run, after: Listeners) -> Listeners:
    """An effect that ends with a run hears its `after`, even if it began during that run."""
    assert run.event.hooks
    game.toil(len(game.listening[run.event.hooks]) * (WORK_OF_A_STEP + len(after)))
    late = [
        listener
        for listener in game.listening[run.event.hooks]
        if listener[1] and game.effects[listener[1]].run == run.level and listener not in after
    ]
    return in_acting_order(game, [*after, *late], "after") if late else after


def _restore_active(game: State, depth: int, active: Thing | None, result: Any) -> Any:
    game.active = active
    return result
