"""Making, finding and destroying things."""

from typing import Any

from . import limits
from .limits import RuleFault
from .program import Formula, Origin
from .state import State
from .values import Thing, Zone


def unusable(thing: object) -> RuleFault:
    if thing is None:
        return RuleFault("This uses a value that is `none`.")
    return RuleFault(f"This uses {thing}, which has been destroyed.")


def alive(game: State, thing: Thing) -> Thing:
    if thing not in game.where:
        raise unusable(thing)
    return thing


def owner(game: State, thing: Thing) -> Thing | None:
    while thing.seat < 0:
        zone = game.where[thing]
        if thing in game.owners:
            return game.owners[thing]
        if zone is None or zone.holder is None:
            return None
        thing = zone.holder
    return thing


def zone_owner(game: State, zone: Zone) -> Thing | None:
    return zone.holder and owner(game, zone.holder)


def set_owner(game: State, thing: Thing, player: Thing | None) -> None:
    """With no player, the owner is once more the one that its zone gives."""
    if alive(game, thing).seat >= 0:
        raise RuleFault("A player cannot be given an owner.")
    game.owners = without(game.owners, thing) if player is None else {**game.owners, thing: player}


def without(entries: dict[Any, Any], key: Any) -> dict[Any, Any]:
    if key not in entries:
        return entries
    rest = entries.copy()
    del rest[key]
    return rest


def place(game: State, thing: Thing) -> None:
    """Brings a thing into being, with its zones and with those of its fields that need no computing."""
    game.where[thing] = None
    for column, model in thing.origin.zones:
        zone = game.slots[column][thing] = Zone(model.name, model.label, model.holds, model.seen_by, thing)
        game.contents[zone] = ()
    for column, value in thing.origin.settings.items():
        if not isinstance(value, Formula):
            game.slots[column][thing] = value


def create(game: State, depth: int, origin: Origin, label: str | None, settings: dict[int, Any]) -> Thing:
    if len(game.where) >= limits.THINGS:
        raise RuleFault(
            f"There would be more than {limits.THINGS:,} things. Destroy those that are done with."
        )
    game.made = {**game.made, origin.kind: game.made.get(origin.kind, 0) + 1}
    key, serial = f"{origin.name}@{game.made[origin.kind]}", limits.THINGS + sum(game.made.values())
    thing = Thing(key, label or origin.label, origin, origin.kinds, serial)
    place(game, thing)
    game.spend(len(origin.settings))
    listed = {kind: (*game.every[kind], thing) for kind in origin.kinds if kind in game.every}
    game.every = game.every | listed
    game.spend(sum(map(len, listed.values())) >> 4)
    for column, value in settings.items():
        game.slots[column][thing] = value
        if game.program.rulebook.fields[column].resets:
            game.touched = {**game.touched, (column, thing): None}
    for column, value in origin.settings.items():
        if isinstance(value, Formula) and column not in settings:
            game.slots[column][thing] = value.compute(game, depth, thing)
    return thing


def take_out(game: State, thing: Thing, zone: Zone) -> None:
    pile = game.contents[zone]
    position = pile.index(thing)
    game.contents[zone] = pile[:position] + pile[position + 1 :]


def destroy(game: State, things: tuple[Thing, ...]) -> None:
    """What their own zones held is left in no zone."""
    for thing in things:
        if thing in game.where:
            _destroy(game, thing)
        elif thing is None or thing.origin not in game.program.effects:
            # An effect may have run out by itself, so ending it twice is no fault.
            raise unusable(thing)


def _destroy(game: State, thing: Thing) -> None:
    if thing.seat >= 0 or thing.origin.event:
        raise RuleFault(f"{thing} cannot be destroyed: players, rows and actions last the whole game.")
    if zone := game.where.pop(thing):
        take_out(game, thing, zone)
    for column, _ in thing.origin.zones:
        for held in game.contents.pop(game.slots[column].pop(thing)):
            game.where[held] = None
    for column in game.program.kinds[thing.origin.kind].columns:
        game.slots[column].pop(thing, None)
    for kind in thing.kinds & game.every.keys():
        game.spend(len(game.every[kind]) >> 2)
        game.every = game.every | {kind: tuple([other for other in game.every[kind] if other is not thing])}
    game.owners = without(game.owners, thing)
    game.revealed = without(game.revealed, thing)
    if thing in game.effects:
        game.effects = without(game.effects, thing)
        game.stop_listening(thing)


def existing(game: State, things: tuple[Thing, ...]) -> tuple[Thing, ...]:
    return tuple([thing for thing in things if thing in game.where])


def cast(game: State, thing: Thing | None, kind: int) -> Thing:
    if thing is None:
        raise unusable(thing)
    if kind not in thing.kinds:
        raise RuleFault(f"{thing} is not a {game.program.kinds[kind].name}.")
    return thing
