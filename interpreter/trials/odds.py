"""The exact odds of a condition, by following every outcome and merging equal states.

The states form a graph, with cycles where rules roll again. Removing its nodes one by one, last found first,
leaves the first state with its exact chance of ending true.
"""

import contextlib
from collections import deque
from fractions import Fraction
from typing import Any

from ..playing import Game, state_of
from ..runtime import limits
from ..runtime.decisions import values_of
from ..runtime.machine import launch
from ..runtime.program import Function, Program
from ..runtime.state import State, resume
from ..runtime.state_fields import Role, names_of
from ..runtime.values import Choice, Thing, Zone
from .scripted_answers import give, mismatch, scripted

_TRUE, _FALSE = -1, -2


def _frozen(value: Any) -> Any:
    """Hashable, and equal for things that two branches each made for themselves."""
    if isinstance(value, tuple | list):
        return tuple(map(_frozen, value))
    if isinstance(value, dict):
        return dict, tuple(map(_frozen, value.items()))
    if isinstance(value, Choice):
        return value.key, _frozen(value.meaning)
    return (type(value), value.key) if isinstance(value, Thing | Zone) else value


def _comparable(value: Any) -> Any:
    return tuple(value.items()) if type(value) is dict else tuple(value) if type(value) is list else value


def _key(game: State, things_at_first: tuple[Thing, ...]) -> Any:
    """Equal for two states that go on alike. Of the layout, the other fields follow from those that are here."""
    program, slots = game.program, game.slots
    assert game.decision
    key = (
        *[tuple(slots[column].values()) for column in program.changing_columns],
        *[slots[slot.index] for slot in program.states],
        tuple(game.contents.values()),
        *[_comparable(getattr(game, name)) for name in names_of(State, Role.POSITION)],
        *(game.decision.site, values_of(game.decision)),
    )
    if len(game.where) == len(things_at_first) and next(reversed(game.where)) is things_at_first[-1]:
        with contextlib.suppress(TypeError):  # Maps cannot be hashed as they stand.
            hash(key)
            return key
    return _frozen((key, tuple(game.where)))


def _note_outcome(game: State, depth: int, outcome: bool) -> None:
    game.script = game.script._replace(outcome=outcome)


def _chance_mode(program: Program, condition: Function) -> str:
    """The fewer ways in which dice are told apart, the fewer states. Other examples' bodies do not count."""
    elsewhere, survey = program.example_bodies - {condition}, program.survey
    if {program.functions[index] for index in survey.face_order_readers} - elsewhere:
        return "explicit"
    return (
        "unordered" if {program.functions[index] for index in survey.face_readers} - elsewhere else "totals"
    )


def _settle(game: Game, at: int) -> None:
    """Follows the script up to the next decision that it leaves to chance."""
    for _ in range(limits.ODDS_STATES):
        if game.decision is None or (index := scripted(game, game.decision)) is None:
            return
        give(game, index)
    raise mismatch(game, "These odds cannot be worked out: the rules never end.", at)


def _solve(edges: list[dict[int, Fraction]]) -> Fraction | None:
    """None if some outcome never ends."""
    sources: list[set[int]] = [set() for _ in edges]
    for state, targets in enumerate(edges):
        for target in targets:
            if target >= 0:
                sources[target].add(state)
    for state in reversed(range(len(edges))):
        leaves = 1 - edges[state].pop(state, Fraction(0))
        if not leaves:
            return None
        onward = edges[state] = {target: chance / leaves for target, chance in edges[state].items()}
        for source in sources[state]:
            if source < state:
                weight = edges[source].pop(state)
                for target, chance in onward.items():
                    edges[source][target] = edges[source].get(target, 0) + weight * chance
                    if target >= 0:
                        sources[target].add(source)
    return edges[0].get(_TRUE, Fraction(0))


def exact_odds(scene: Game, condition: Function, kept: tuple[Any, ...], at: int) -> Fraction:
    """The chance that `condition` holds, played from `scene`, which is left as it is."""
    first = scene.clone()
    state = state_of(first)
    things = tuple(state.where)
    state.chance, state.stack = _chance_mode(state.program, condition), [(resume, _note_outcome, ())]
    launch(state, condition, kept)
    numbers: dict[Any, int] = {}
    waiting: deque[Game] = deque()

    def number_of(game: Game) -> int:
        _settle(game, at)
        state = state_of(game)
        if game.over:
            return _TRUE if state.script.outcome else _FALSE
        key = _key(state, things)
        if key not in numbers:
            if len(numbers) >= limits.ODDS_STATES:
                message = (
                    f"These odds need more than {limits.ODDS_STATES:,} states. Script part of the chance."
                )
                raise mismatch(scene, message, at)
            numbers[key] = len(numbers)
            state.past, state.history = (), []
            waiting.append(game)
        return numbers[key]

    if (start := number_of(first)) < 0:
        return Fraction(start == _TRUE)
    edges: list[dict[int, Fraction]] = []
    while waiting:
        game = waiting.popleft()
        assert game.decision
        weights = game.decision.weights or (1,) * len(game.decision.options)
        reached: dict[int, int] = {}
        for index, weight in enumerate(weights):
            branch = game.clone()
            branch.choose(index)
            target = number_of(branch)
            reached[target] = reached.get(target, 0) + weight
        edges.append({target: Fraction(weight, sum(weights)) for target, weight in reached.items()})
    if (odds := _solve(edges)) is None:
        raise mismatch(scene, "These odds cannot be worked out: the rules never end.", at)
    return odds
