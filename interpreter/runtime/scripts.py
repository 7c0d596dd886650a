"""The statements of an `example`. They leave a script in the game, for whoever runs the example to follow.

Where a person has taken the example over there is no script, and they do nothing.
"""

from typing import Any, NamedTuple

from .decisions import Decision
from .limits import RuleFault
from .program import Function, Site
from .secrets import show
from .state import PAUSE, State
from .values import Thing


class Cue(NamedTuple):
    """One scripted answer or outcome."""

    value: Any
    at: int
    player: Thing | None = None


class Plan(NamedTuple):
    """An action with some of its arguments, by their place; at -1, its holder."""

    action: Thing
    wanted: tuple[tuple[int, Any], ...]


class Script(NamedTuple):
    answers: tuple[Cue, ...] = ()
    chance: tuple[Cue, ...] = ()
    otherwise: str = "fail"
    """What a question with no answer left does: `fail`, take one at `random`, or `return` to the example."""
    failure: Cue | None = None
    plan: Cue | None = None
    """The action whose parameters are being asked."""
    outcome: bool | None = None
    """Of the condition whose odds are being worked out."""


class Unexpected(RuleFault):
    """An `expect` that does not hold."""


def add_cues(game: State, site: Site, queue: str, values: tuple[Any, ...], player: Thing | None) -> None:
    if game.script is None:
        return
    cues = getattr(game.script, queue) + tuple([Cue(value, site.at, player) for value in values])
    game.script = game.script._replace(**{queue: cues})
    if queue == "chance" and game.chance == "seeded":
        game.chance = "explicit"


def answer_otherwise(game: State, way: str) -> None:
    if game.script is None:
        return
    game.script = game.script._replace(otherwise=way)


def expect_failure(game: State, site: Site, words: str) -> None:
    if game.script is None:
        return
    game.script = game.script._replace(failure=Cue(words, site.at))


def unexpected(game: State, sides: tuple[Any, ...]) -> None:
    if game.script is None:
        return
    if sides:
        raise Unexpected(f"This does not hold: it has {show(sides[0], None)} against {show(sides[1], None)}.")
    raise Unexpected("This does not hold.")


def expect_odds(game: State, site: Site, condition: Function, odds: Any, arguments: tuple[Any, ...]) -> Any:
    if game.script is None:
        return None
    game.decision = Decision(game.asked, site, None, "", (condition, odds, arguments), ())
    return PAUSE


def back_in_example(game: State) -> None:
    """After `finish`, the example goes on outside any rule."""
    game.running, game.busy, game.active = (), (), None
    game.winning = winners(game)


def winners(game: State) -> tuple[Thing, ...]:
    """Those that `finish` named, or else the highest scores."""
    if game.winning is not None:
        return game.winning
    scores = game.slots[0]
    highest = max(scores[player] for player in game.players)
    return tuple([player for player in game.players if scores[player] == highest])


def set_active(game: State, player: Thing | None) -> None:
    game.active = player
