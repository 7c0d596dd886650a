"""A game that one seat cannot tell from the real one: all that it does not see is dealt anew."""

import random
from collections.abc import Iterable
from typing import Any

from ..compiled.types import PLAIN_TAGS
from ..runtime import legality, offers, questions
from ..runtime.decisions import values_of, with_contents
from ..runtime.errors import RuleError
from ..runtime.machine import evaluate, guarded
from ..runtime.secrets import option_for, viewers
from ..runtime.state import State
from ..runtime.substitution import Swap, substitute_in_position, substituted
from ..runtime.values import Thing


def unseen_things(game: State, seat: int) -> list[Thing]:
    if game.program.sees.hooks:
        return [thing for thing in game.where if not viewers(game, 0, thing) >> seat & 1]
    piles = [
        pile for zone, pile in game.contents.items() if zone.viewers is None or not zone.viewers >> seat & 1
    ]
    piles.append(tuple(game.set_aside))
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
        if program.rulebook.fields[index].type.innermost.tag not in PLAIN_TAGS:
            column.update({thing: substituted(value, swap) for thing, value in column.items() if value})
    for slot in program.states:
        game.slots[slot.index] = substituted(game.slots[slot.index], swap)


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
    game.where.update({moved(thing, thing): None for thing in game.set_aside})
    for zone, pile in piles.items():
        game.where.update(dict.fromkeys(pile, zone))
    substitute_in_position(game, swap)


def _reopen(game: State, seat: int) -> None:
    """Other seats' questions start over, from what they now hold."""
    decision, ask_single, game.ask_single = game.decision, game.ask_single, True
    history, game.history = game.history, []
    if game.sealed:
        _, _, (keys, sealed) = game.stack.pop()
        questions.reopen(game, keys, sealed, seat)
    elif decision and decision.seat != seat and (picking := offers.picking_of(decision)):
        game.stack.pop()
        menu, player, arguments = picking.offering[:3]
        way_out = next((choice.label for choice in picking.choices if choice.meaning is None), None)
        if way_out is None and not legality.legal_actions(game, 0, menu, player, arguments)[1]:
            way_out = "Pass"
        offers.offer(game, 0, menu, player, *arguments, way_out, picking.site)
    elif decision and decision.seat != seat and decision.kind == "player":
        options = tuple([option_for(game, 0, decision.seat or 0, value) for value in values_of(decision)])
        game.decision = with_contents(decision, options=options)
    game.stack += game.unwound
    game.unwound, game.ask_single, game.history = [], ask_single, history


def _is_sound(game: State) -> bool:
    functions = game.program.functions
    try:
        return all(guarded(game, functions[it.function], 0) for it in game.program.rulebook.invariants)
    except RuleError:
        return False


def _grouped(things: list[Thing], game: State, by_zone: bool) -> list[list[Thing]]:
    groups: dict[Any, list[Thing]] = {}
    for thing in things:
        groups.setdefault((thing.origin.kind, game.where[thing] if by_zone else None), []).append(thing)
    return [group for group in groups.values() if len(group) > 1]


def sample(real: State, seat: int, seed: int) -> State:
    """Things are exchanged within each kind; or, if that breaks an invariant, within each zone."""
    generator = random.Random(seed)
    unseen = evaluate(real, unseen_things, seat)
    for by_zone in (False, True, None):
        game = real.clone()
        if by_zone is None or not (groups := _grouped(unseen, game, by_zone)):
            break
        _deal(game, groups, generator)
        if _is_sound(game):
            break
    game.seed, game.key, game.draws = seed, b"%d" % seed, 0
    game.known_to = seat
    guarded(game, _reopen, seat)
    return game
