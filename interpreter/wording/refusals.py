"""Tells a player what stands against an action: the rulebook's own excuse, or else a sentence made from its labels.

The game that it is given is a copy without what the reader cannot see, so no sentence can depend on a secret.
"""

from collections.abc import Iterator
from typing import Any

from ..compiled.trees import Node
from ..runtime.legality import Refusal, excuse_for
from ..runtime.program import Action, Hook, Parameter, Requirement
from ..runtime.secrets import veiled
from ..runtime.state import State
from ..runtime.values import Thing
from .conditions import Condition, expression_of
from .grammar import capitalised
from .labels import bare_label
from .voice import Voice


def _sentence(clause: str | None) -> str | None:
    return clause and capitalised(clause) + "."


def _excuse(voice: Voice, message: Any) -> str:
    """It may open with such words as "a card from the deck"."""
    opens_unseen = isinstance(message, tuple) and not all(map(voice.sees, message[:1]))
    return capitalised(voice.message(message)) if opens_unseen else voice.message(message)


def _seen(game: State, voice: Voice, thing: Any) -> Iterator[str]:
    """Its label, if it is a thing that has one and that the reader sees."""
    if isinstance(thing, Thing) and thing.label and voice.sees(veiled(game, 0, thing)):
        yield voice.label(thing)


def _already_done(condition: Condition, unused: Node, player: Thing) -> str:
    game, voice = condition.game, condition.voice
    runs = [run for run in game.running if run.event.index == unused.ref and run.label]
    subject = condition.value(unused.args[0])[-1]
    if subject is not player:
        for thing in _seen(game, voice, subject):
            if runs:
                period = voice.message(runs[-1].label)
                return voice.say(
                    "This has already been done for {thing} during “{period}”.", thing=thing, period=period
                )
            return voice.say("This has already been done for {thing}.", thing=thing)
    elif runs:
        return voice.say(
            "You have already done this during “{period}”.", period=voice.message(runs[-1].label)
        )
    return voice.say("This has already been done, and cannot be done again yet.")


def _unmet(
    game: State, voice: Voice, player: Thing, action: Action, refusal: Refusal, excuse: Any
) -> str | None:
    rulebook = game.program.rulebook
    assert isinstance(refusal.cause, Requirement)
    entry = rulebook.events[action.event.index].requirements[action.event.requirements.index(refusal.cause)]
    condition = Condition(game, voice, player, entry.holds, refusal.arguments)
    test = expression_of(rulebook.functions[entry.holds])
    if test and test.op == "unused":
        # The compiler gives a bare `once per` this excuse, which is for authors.
        period = bare_label(rulebook.events[test.ref].name)
        if excuse == f"once per {period}":
            return _already_done(condition, test, player)
    return _excuse(voice, excuse) if excuse is not None else _sentence(condition.demand(True))


def _forbidden(
    game: State, voice: Voice, player: Thing, hook: Hook, arguments: tuple[Any, ...]
) -> str | None:
    for holder in _seen(game, voice, arguments[0]):
        return capitalised(voice.say("{thing} forbids this.", thing=holder))
    functions = game.program.functions
    guards = (
        it.guard
        for it in game.program.rulebook.hooks
        if it.guard is not None and functions[it.guard] is hook.guard
    )
    guard = next(guards, None)
    return (
        None if guard is None else _sentence(Condition(game, voice, player, guard, arguments).demand(False))
    )


def _no_choice(game: State, voice: Voice, parameter: Parameter, arguments: tuple[Any, ...]) -> str:
    if parameter.prompt is None:
        return voice.say("There is nothing to choose for this.")
    question = voice.message(parameter.prompt(game, 0, *arguments))
    return voice.say("There is nothing to choose for “{question}”.", question=question)


def in_words(game: State, voice: Voice, player: Thing, action: Action, refusal: Refusal | None) -> str:
    """With no refusal, nothing that the reader sees forbids the action."""
    if refusal is None:
        return voice.say("It depends on something that you cannot see.")
    cause, arguments = refusal
    if cause is None:
        return voice.say("Another action must be taken.")
    if isinstance(cause, Parameter):
        return _no_choice(game, voice, cause, arguments)
    excuse = excuse_for(game, refusal)
    if isinstance(cause, Requirement):
        return _unmet(game, voice, player, action, refusal, excuse) or voice.say(
            "Its conditions are not met at the moment."
        )
    if excuse is not None:
        return _excuse(voice, excuse)
    return _forbidden(game, voice, player, cause, arguments) or voice.say(
        "The rules forbid this at the moment."
    )
