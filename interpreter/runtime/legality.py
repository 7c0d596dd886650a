"""Which actions of a menu are legal, with which arguments. Nothing here changes the game."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from .listeners import applies, gather, in_play
from .program import EFFECT_LEVEL, TOP_LEVEL, Action, Event, Listener, Requirement
from .state import State
from .values import Thing

Picks = tuple[Any, ...]
Header = tuple[Any, ...]
"""What every function of an action takes first: `this`, `player`, the holder, its kept locals, menu arguments."""

_STRENGTHS = {"cannot": 0, "must": 1, "may": 2}
_SILENCE = (TOP_LEVEL + 1, _STRENGTHS["may"])


class Offering(NamedTuple):
    """One offer of a menu to a player."""

    menu: Event
    player: Thing
    arguments: tuple[Any, ...]
    rulings: tuple[Listener, ...]
    """The `cannot`, `must` and `may` that apply to the whole menu."""
    forced: bool = False
    """Some legal action is a `must`, so only those count."""


def _rulings(game: State, depth: int, event: Event, arguments: tuple[Any, ...]) -> tuple[Listener, ...]:
    if event.permissions is None:
        return ()
    listeners = gather(game, depth, event.permissions, arguments)
    found = tuple([listener for listener in listeners if applies(game, depth, listener, event, arguments)])
    if game.coverage is not None:
        game.coverage.update(listener[0] for listener in found)
    return found


def _verdict(rulings: tuple[Listener, ...]) -> int:
    """The most specific level has the last word; there, the strongest."""
    words = [(hook.level, _STRENGTHS[hook.timing]) for hook, _, _ in rulings if not hook.lifts]
    return min(words, default=_SILENCE)[1]


def event_arguments(action: Action, header: Header, picks: Picks) -> tuple[Any, ...]:
    return (*header, *[picks[place] for place in action.layout]) if picks else header


def _unmet(
    game: State, depth: int, action: Action, header: Header, picks: Picks, rulings: tuple[Listener, ...]
) -> Requirement | None:
    for requirement in action.liftable:
        lifted = any(requirement.name in hook.lifts for hook, _, _ in rulings)
        if not lifted and not requirement.holds(game, depth, *header, *picks[: requirement.choices]):
            return requirement
    return None


def completes(
    game: State, depth: int, offering: Offering, action: Action, header: Header, picks: Picks
) -> bool:
    """Whether `picks` can be the start of a legal use of the action."""
    if len(picks) < len(action.parameters):
        candidates = action.parameters[len(picks)].candidates(game, depth, *header, *picks)
        if len(picks) + 1 == len(action.parameters) and _is_plain(offering, action):
            return bool(candidates)
        game.spend(len(candidates))
        return any(completes(game, depth, offering, action, header, (*picks, pick)) for pick in candidates)
    if _is_plain(offering, action):
        return True
    rulings = offering.rulings + _rulings(game, depth, action.event, event_arguments(action, header, picks))
    verdict = _verdict(rulings)
    if verdict == _STRENGTHS["cannot"] or (offering.forced and verdict != _STRENGTHS["must"]):
        return False
    return _unmet(game, depth, action, header, picks, rulings) is None


def _is_plain(offering: Offering, action: Action) -> bool:
    return not (offering.rulings or offering.forced or action.liftable or action.event.permissions)


def next_picks(
    game: State, depth: int, offering: Offering, action: Action, header: Header, picks: Picks
) -> Picks:
    candidates: Picks = action.parameters[len(picks)].candidates(game, depth, *header, *picks)
    if len(picks) + 1 == len(action.parameters) and _is_plain(offering, action):
        return candidates
    return tuple(
        [pick for pick in candidates if completes(game, depth, offering, action, header, (*picks, pick))]
    )


def _in_force(
    game: State, depth: int, menu: Event, player: Thing, arguments: Picks
) -> list[tuple[Action, Header]]:
    found: list[tuple[Action, Header]] = []
    for action in menu.actions:
        if action.level == TOP_LEVEL:
            found.append((action, (action.thing, player, None, (), arguments)))
        elif action.level == EFFECT_LEVEL:
            for effect, lasting in game.effects.items():
                if action in effect.origin.actions:
                    found.append((action, (action.thing, player, effect, lasting.kept, arguments)))
        elif action.holders:
            for holder in in_play(game, depth, action.holders):
                found.append((action, (action.thing, player, holder, (), arguments)))
    return found


def legal_actions(
    game: State, depth: int, menu: Event, player: Thing, arguments: tuple[Any, ...]
) -> tuple[Offering, list[tuple[Action, Header]]]:
    offering = Offering(menu, player, arguments, _rulings(game, depth, menu, (player, *arguments)))
    legal, may_be_forced = [], bool(offering.rulings)
    for entry in _in_force(game, depth, menu, player, arguments):
        action, header = entry
        if action.gate and not action.gate(game, depth, *header):
            continue
        if completes(game, depth, offering, action, header, ()):
            legal.append(entry)
            if action.event.permissions and "must" in action.event.permissions.timings:
                may_be_forced = True
    if may_be_forced:
        strict = offering._replace(forced=True)
        if musts := [entry for entry in legal if completes(game, depth, strict, *entry, ())]:
            return strict, musts
    return offering, legal


def offers(
    game: State,
    depth: int,
    menu: Event,
    player: Thing,
    arguments: Picks,
    thing: Thing | None,
    wanted: dict[int, Any],
) -> bool:
    """Whether an action is on offer. `wanted` holds arguments by their place; at -1, the holder."""
    offering, legal = legal_actions(game, depth, menu, player, arguments)

    def reaches(action: Action, header: Header, picks: Picks) -> bool:
        if len(picks) > max(wanted, default=-1):
            return True
        return any(
            reaches(action, header, (*picks, pick))
            for pick in next_picks(game, depth, offering, action, header, picks)
            if wanted.get(len(picks), pick) == pick
        )

    return any(
        thing in (None, action.thing)
        and wanted.get(-1, header[2]) is header[2]
        and reaches(action, header, ())
        for action, header in legal
    )


def _refusals(
    game: State, depth: int, offering: Offering, action: Action, header: Header, picks: Picks
) -> Iterator[tuple[Any, int | None]]:
    game.spend(1)
    unmet = None
    for requirement in action.event.requirements:
        due = requirement.choices == len(picks) and requirement not in action.liftable
        if due and not requirement.holds(game, depth, *header, *picks):
            unmet = requirement
            break
    if not unmet and len(picks) < len(action.parameters):
        parameter = action.parameters[len(picks)]
        candidates = parameter.source(game, depth, *header, *picks)
        if not candidates:
            yield f"There is nothing to choose as `{parameter.name}`.", action.event.site.at
        for pick in candidates:
            yield from _refusals(game, depth, offering, action, header, (*picks, pick))
        return
    if not unmet:
        arguments = event_arguments(action, header, picks)
        own = _rulings(game, depth, action.event, arguments)
        unmet = _unmet(game, depth, action, header, picks, offering.rulings + own)
        if not unmet and _verdict(offering.rulings + own) != _STRENGTHS["cannot"]:
            yield "Another action must be taken." if offering.forced else None, None
        elif not unmet:
            for listener in offering.rulings + own:
                hook, holder, kept = listener
                given = arguments if listener in own else (offering.player, *offering.arguments)
                if hook.timing == "cannot":
                    at = game.program.document["hooks"][hook.order]["at"]
                    yield (
                        hook.body(game, depth, holder, kept, given, None) if hook.body else _text(game, at),
                        at,
                    )
    if unmet and unmet.excuse:
        yield unmet.excuse(game, depth, *header, *picks[: unmet.choices]), unmet.at
    elif unmet:
        yield _text(game, unmet.at), unmet.at


def _text(game: State, at: int) -> str:
    return str(game.program.document["lines"][at]["text"])


def refusals(game: State, offering: Offering, action: Action) -> Iterator[tuple[Any, int | None]]:
    """A message and a line for each way of using a top-level action. The message is none where nothing forbids it."""
    menu, player, arguments = offering[:3]
    offering = offering._replace(rulings=_rulings(game, 0, menu, (player, *arguments)))
    return _refusals(game, 0, offering, action, (action.thing, player, None, (), arguments), ())
