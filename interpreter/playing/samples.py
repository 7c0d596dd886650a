"""A game that one seat cannot tell from the real one: all that it does not see is dealt anew."""

import random
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ..runtime import legality, offers, questions
from ..runtime.decisions import DONE, Decision, DetailedDecision, detail
from ..runtime.offers import Picking
from ..runtime.secrets import Secret, option_for, viewers
from ..runtime.state import State
from ..runtime.values import Choice, Thing, Zone
from .errors import RuleError

if TYPE_CHECKING:
    from .game import Game

Swap = dict[Any, Any]
"""What takes the place of each thing that moves, and of each of its zones."""


def unseen_things(game: State, seat: int) -> list[Thing]:
    if game.program.sees.hooks:
        return [thing for thing in game.where if not viewers(game, 0, thing) >> seat & 1]
    piles = [
        pile for zone, pile in game.contents.items() if zone.viewers is None or not zone.viewers >> seat & 1
    ]
    return [thing for pile in piles for thing in pile if not viewers(game, 0, thing) >> seat & 1]


def _shuffled(game: State, groups: Iterable[list[Thing]], generator: random.Random) -> Swap:
    swap: Swap = {}
    for group in groups:
        # Sorted first, so that the result owes nothing to where things really are.
        dealt = sorted(group, key=lambda thing: thing.serial)
        generator.shuffle(dealt)
        swap.update(zip(group, dealt, strict=True))
    for old, new in list(swap.items()):
        swap.update({game.slots[column][old]: game.slots[column][new] for column, _ in old.origin.zones})
    return swap


def _mapped(value: Any, swap: Swap) -> Any:
    sort = type(value)
    if sort is Thing or sort is Zone:
        return swap.get(value, value)
    if isinstance(value, tuple):
        items = [_mapped(item, swap) for item in value]
        return tuple(items) if sort is tuple else sort._make(items)
    if sort is dict:
        return {_mapped(key, swap): _mapped(item, swap) for key, item in value.items()}
    if sort is Choice and value is not DONE:
        return Choice(value.key, _mapped(value.label, swap), _mapped(value.meaning, swap))
    if sort is Secret:
        return replace(value, value=_mapped(value.value, swap), zone=_mapped(value.zone, swap))
    return _mapped_decision(value, swap) if isinstance(value, Decision) else value


def _mapped_decision(decision: Decision, swap: Swap) -> Decision:
    """Once for each decision, since a frame and the game may both hold it."""
    if decision not in swap:
        prompt, values = _mapped(decision._prompt, swap), _mapped(decision._values, swap)
        copy = swap[decision] = type(decision)(
            decision.id, decision.site, decision.seat, prompt, values, decision.options
        )
        if isinstance(copy, DetailedDecision):
            copy.weights, copy.can_go_back, copy._slot = (
                decision.weights,
                decision.can_go_back,
                decision._slot,
            )
            copy._step = _mapped(decision._step, swap)
    mapped: Decision = swap[decision]
    return mapped


def _holds_things(sort: str) -> bool:
    return sort.strip("[]?") not in ("int", "real", "bool", "text", "point", "shape", "dice")


def _swap_fields(game: State, swap: Swap, groups: list[list[Thing]]) -> None:
    """What is printed on a thing stays with it. What play wrote on things that began alike stays in place."""
    program, first = game.program, game.setup.first_slots
    for index in program.changing_columns:
        if index >= len(program.fields):
            continue
        column = game.slots[index]
        for group in groups:
            if group[0] in column:
                began = [first[index].get(thing, thing.origin.settings.get(index)) for thing in group]
                if began.count(began[0]) == len(began):
                    column.update({swap[thing]: column[thing] for thing in group})
        if _holds_things(program.document["fields"][index]["type"]):
            column.update({thing: _mapped(value, swap) for thing, value in column.items() if value})
    for slot in program.states:
        game.slots[slot.index] = _mapped(game.slots[slot.index], swap)


def _deal(game: State, groups: list[list[Thing]], generator: random.Random) -> None:
    swap = _shuffled(game, groups, generator)
    _swap_fields(game, swap, groups)
    moved = swap.get
    piles = {
        moved(zone, zone): tuple(map(moved, pile, pile))
        for zone, pile in game.contents.items()
        if pile or zone in swap
    }
    game.contents.update(piles)
    for zone, pile in piles.items():
        game.where.update(dict.fromkeys(pile, zone))
    game.stack = [_mapped(frame, swap) for frame in game.stack]
    for name in ("owners", "revealed", "effects", "used", "touched", "running", "busy", "decision", "sealed"):
        setattr(game, name, _mapped(getattr(game, name), swap))
    game.listen_anew()


def _reopen(game: "Game", seat: int) -> None:
    """Other seats' questions start over, from what they now hold."""
    decision, ask_single, game.ask_single = game.decision, game.ask_single, True
    history, game.history = game.history, []
    if game.sealed:
        _, _, (keys, sealed) = game.stack.pop()
        questions.reopen(game, keys, sealed, seat)
    elif decision and decision.seat != seat and isinstance(picking := decision._step, Picking):
        game.stack.pop()
        menu, player, arguments = picking.offering[:3]
        way_out = next((choice.label for choice in picking.choices if choice.meaning is None), None)
        if way_out is None and not legality.legal_actions(game, 0, menu, player, arguments)[1]:
            way_out = "Pass"
        offers.offer(game, 0, menu, player, *arguments, way_out, picking.site)
    elif decision and decision.seat != seat and decision.kind == "player":
        options = tuple([option_for(game, 0, decision.seat or 0, value) for value in decision._values])
        game.decision = Decision(
            decision.id, decision.site, decision.seat, decision._prompt, decision._values, options
        )
        detail(game, None, decision._step, decision.can_go_back)
    game.stack += game.unwound
    game.unwound, game.ask_single, game.history = [], ask_single, history


def _is_sound(game: "Game") -> bool:
    functions = game.program.functions
    try:
        return all(game.guarded(functions[it["function"]], 0) for it in game.program.document["invariants"])
    except RuleError:
        return False


def _grouped(things: list[Thing], game: State, by_zone: bool) -> list[list[Thing]]:
    groups: dict[Any, list[Thing]] = {}
    for thing in things:
        groups.setdefault((thing.origin.kind, game.where[thing] if by_zone else None), []).append(thing)
    return [group for group in groups.values() if len(group) > 1]


def sample(real: "Game", seat: int, seed: int) -> "Game":
    """Things are exchanged within each kind; or, if that breaks an invariant, within each zone."""
    generator = random.Random(seed)
    unseen = real.evaluate(unseen_things, seat)
    for by_zone in (False, True, None):
        game = real.clone()
        if by_zone is None or not (groups := _grouped(unseen, game, by_zone)):
            break
        _deal(game, groups, generator)
        if _is_sound(game):
            break
    game.seed, game.key, game.draws = seed, b"%d" % seed, 0
    game.known_to = seat
    game.guarded(_reopen, seat)
    return game
