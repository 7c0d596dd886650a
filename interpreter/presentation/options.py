"""What a seat may know of the options of its decision, beyond their labels."""

from typing import Any, NamedTuple

from ..playing import Game, state_of
from ..runtime.decisions import Decision, values_of
from ..runtime.machine import evaluate
from ..runtime.offers import action_of, picking_of
from ..runtime.secrets import veiled
from ..runtime.values import Point, Thing
from .sight import Seen, Sight
from .story import voice_of


class Option(NamedTuple):
    """An option that is, or belongs to, a thing that the seat does not see is only its label."""

    label: str
    thing: Seen | None = None
    """The thing that it is, or that holds its action."""
    is_action: bool = False
    description: str = ""
    """Of an action or a row of a table, which no view holds."""
    point: tuple[float, float] | None = None


def _option(sight: Sight, shown: Any, value: Any) -> Option:
    if found := action_of(value):
        action, holder = found
        seen = sight.seen.get(holder.key) if holder else None
        return Option(str(shown), seen, True, action.thing.origin.description if seen or not holder else "")
    if isinstance(shown, Thing):
        description = shown.origin.description if shown.origin.event else ""
        return Option(str(shown), sight.seen.get(shown.key), description=description)
    return Option(str(shown), point=(value.x / 1000, value.y / 1000) if isinstance(value, Point) else None)


def options_of(decision: Decision, sight: Sight) -> list[Option]:
    return [_option(sight, *pair) for pair in zip(decision.options, values_of(decision), strict=True)]


def is_menu(decision: Decision) -> bool:
    """Whether it picks an action, and not one of an action's parameters."""
    picking = picking_of(decision)
    return picking is not None and picking.choice is None


def so_far(game: Game, decision: Decision) -> str:
    """The action whose parameter is being asked, with those already chosen."""
    picking = picking_of(decision)
    if picking is None or picking.choice is None:
        return ""
    picks = evaluate(state_of(game), veiled, 0, picking.picks) if picking.picks else ()
    return " › ".join(map(voice_of(game, decision.seat).value, (picking.choice, *picks)))
