"""Drives a state: starts it, gives it answers, and resumes its paused rules until the next decision."""

from collections.abc import Callable
from typing import Any, TypeVar

from . import hooks, scripts, todos
from .decisions import Decision, slot_of
from .errors import RuleError, rule_error
from .limits import HISTORY, STEPS, WORK, RuleFault
from .secrets import veiled
from .state import ENTRY_WIDTH, PAUSE, Finish, State, Stop, resume, resume_or_catch
from .values import Thing, Zone

Result = TypeVar("Result")

_LONGEST_HISTORY = HISTORY * ENTRY_WIDTH
_MAY_BE_SECRET = frozenset([Thing, Zone, tuple, dict])


def launch(game: State, function: Callable[..., Any], *arguments: Any) -> None:
    """Runs `function(game, depth, *arguments)` as a rule, on top of those that are paused."""
    game.stack.append((resume, _launched, (function, arguments)))
    run(game, None)


def _launched(
    game: State, depth: int, function: Callable[..., Any], arguments: tuple[Any, ...], _: None
) -> Any:
    return function(game, depth, *arguments)


def start(game: State) -> None:
    game.stack.append((resume, _begin, ()))
    run(game, None)


def _begin(game: State, depth: int, _: None) -> Any:
    assert game.program.start
    return hooks.fire(game, depth, game.program.start, ())


def give(game: State, decision: Decision, value: Any, options: int) -> None:
    """Answers an open decision, which had so many options, with one of its values."""
    shown = value
    if game.program.has_secrets and type(value) in _MAY_BE_SECRET:
        shown = guarded(game, veiled, 0, value)
    game.history += (decision.site, decision.seat, value, shown, options)
    game.answered += 1
    if game.sealed:
        if skipped := [it for it in game.sealed if it.seat == decision.seat].index(decision):
            game.skipped = game.skipped | {game.history_length - 1: skipped}
        value, game.sealed = (slot_of(decision), value), ()
    run(game, value)


def run(game: State, answer: Any) -> None:
    """Hands `answer` to the innermost frame, and goes on to the next decision or to the end."""
    game.decision = None
    game.fuel = STEPS
    game.work = WORK
    before = game.clone() if game.todo == "ask" else None
    stack, given = game.stack, answer
    while stack:
        frame = stack.pop()
        try:
            if len(game.history) > _LONGEST_HISTORY:
                raise RuleFault(f"This game has logged more than {HISTORY:,} events.")
            if (function := frame[0]) is resume:
                answer = frame[1](game, len(stack), *frame[2], answer)
            else:
                answer = function(game, len(stack), frame=frame, answer=answer)
        except Stop as stop:
            answer = stop
            while stack[-1][0] is not resume_or_catch:
                stack.pop()
        except Finish:
            while stack and stack[-1][0] not in game.program.example_bodies:
                stack.pop()
            answer = None
            if stack:
                scripts.back_in_example(game)
        except todos.NeedsRuling as need:
            assert before
            game.become(before)
            stack, answer = game.stack, todos.ask_for_value(game, need, given)
        except Exception as error:
            raise _broken(game, error) from None
        if answer is PAUSE:
            stack += game.unwound[::-1]
            game.unwound = []
            return
    game.over, game.running = True, ()


def _broken(game: State, error: Exception) -> RuleError:
    game.error = rule_error(game, error, game.seed)
    game.decision, game.sealed = None, ()
    return game.error


def guarded(game: State, function: Callable[..., Result], *arguments: Any) -> Result:
    """Calls into the rules from outside a run, where a missing value cannot be put to a referee.

    What it remembers is not put to the game's account, so checking an invariant has no bearing on later limits.
    """
    policy, remembered = game.todo, game.remembered
    game.todo, game.fuel, game.work, game.remembered = "skip", STEPS, WORK, game.setup.memo
    try:
        return function(game, *arguments)
    except Exception as error:
        raise _broken(game, error) from None
    finally:
        game.todo, game.remembered = policy, remembered


def evaluate(game: State, function: Callable[..., Result], *arguments: Any) -> Result:
    """Calls `function(game, *arguments)` on a copy, so that looking at a game never changes it."""
    copy = game.clone()
    copy.coverage = None
    return guarded(copy, function, *arguments)
