"""`move`."""

from typing import Any

from .hooks import fire
from .limits import RuleFault
from .program import Site
from .secrets import Secret, veiled, viewers
from .state import EVERYONE, PAUSE, State, suspend
from .things import without
from .values import Thing, Zone

MOVED = Site("move")


def _check_nesting(game: State, thing: Thing, zone: Zone | None) -> None:
    while zone and zone.holder:
        if zone.holder is thing:
            raise RuleFault(f"{thing} cannot be moved into itself.")
        zone = game.where[zone.holder]


def relocate(game: State, depth: int, thing: Thing, _: Any, target: Zone | None, bottom: bool) -> None:
    """The real thing of `move`. A hook may have moved the thing since the event began, so its place is read anew."""
    contents, source = game.contents, game.where[thing]
    has_secrets = game.program.has_secrets
    seen = viewers(game, depth, thing) if has_secrets else 0
    if target:
        if target.holds not in thing.kinds:
            raise RuleFault(
                f"{thing} cannot go to {target}, which holds {game.program.kinds[target.holds].name}."
            )
        if thing.origin.zones:
            _check_nesting(game, thing, target)
        if target not in contents:
            raise RuleFault(f"{target} no longer exists.")
    if source:
        pile = contents[source]
        position = len(pile) - 1 if pile[-1] is thing else pile.index(thing)
        contents[source] = pile[:position] + pile[position + 1 :]
        game.fuel -= len(pile) >> 5
    if target:
        contents[target] = (thing, *contents[target]) if bottom else (*contents[target], thing)
    game.where[thing] = target
    if not has_secrets:
        game.history += (MOVED, thing, source, target, None)
        return
    game.revealed = without(game.revealed, thing)
    # Those who see it at either end know what moved; but it comes from no zone unseen, as from the box.
    seen = viewers(game, depth, thing) | (seen if source else 0)
    # Its position is left out: in a pile that was never shuffled, that would tell what it is.
    either = target or source
    shown: Any = thing
    if seen != EVERYONE:
        shown = Secret(thing, seen, kind=game.program.kinds[either.holds if either else 0].label)
    game.history += (MOVED, shown, veiled(game, depth, source), veiled(game, depth, target), None)


def move(
    game: State, depth: int, things: tuple[Thing, ...], target: Zone | None, bottom: bool, _: Any = None
) -> Any:
    """Moves things one at a time, in order."""
    event = game.program.move
    game.spend(len(things))
    for place, thing in enumerate(things):
        if event.hooks is None and not event.tracked:
            relocate(game, depth, thing, None, target, bottom)
        elif fire(game, depth, event, (thing, game.where[thing], target, bottom)) is PAUSE:
            return suspend(game, move, things[place + 1 :], target, bottom)
    return None
