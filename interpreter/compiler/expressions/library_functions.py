"""Functions that only the library can call. It uses them to take a short cut where the result is sure to be the same.

`_is_original(Kind.value)` holds if the rulebook neither replaces, overrides nor adjusts that value. `_is_fixed(a, b…)`
also needs each to read nothing that play can change. Either one is the whole condition of an `… if … else …`.
"""

from ...compiled.operations import Nature
from ...compiled.survey import Survey
from ...compiled.trees import PARENTS_LINE
from ...sources.library_names import PREFIX
from ...syntax import nodes
from ..core.code import Code
from ..core.symbols import Event, Kind
from ..core.types import BOOL, list_of, map_of
from ..core.unit import Unit
from .scope import Scope


def _inverted(call: nodes.Call, scope: Scope) -> Code:
    entries = scope.value(call.arguments[0].value)
    key, values = entries.type.of
    return Code("inverted", [entries], type=map_of(values.item, list_of(key)))


def _event_named(node: nodes.Node, unit: Unit) -> object:
    if isinstance(node, nodes.Member) and isinstance(node.target, nodes.Name):
        kind = unit.names.get(node.target.text)
        return kind.member(node.name.text) if isinstance(kind, Kind) else None
    return unit.names.get(node.text) if isinstance(node, nodes.Name) else None


def _assumption(call: nodes.Call, scope: Scope) -> Code:
    """False for now: only the whole rulebook can tell."""
    assert isinstance(call.target, nodes.Name)
    unit, events = scope.unit, [_event_named(argument.value, scope.unit) for argument in call.arguments]
    own = [event.index for event in events if isinstance(event, Event) and unit.in_library(event.span)]
    if len(own) < len(events):
        return Code("const", value=False, type=BOOL)
    unit.assumptions.append((own, call.target.text.endswith("_is_fixed")))
    return Code("const", ref=len(unit.assumptions) - 1, value=False, type=BOOL)


LIBRARY_FUNCTIONS = {
    f"{PREFIX}_inverted": _inverted,
    f"{PREFIX}_is_original": _assumption,
    f"{PREFIX}_is_fixed": _assumption,
}


def settle_assumptions(unit: Unit) -> None:
    """Puts in the place of each such choice the side that applies."""
    if not unit.assumptions:
        return
    survey = Survey(unit.rulebook, with_examples=True)

    def holds(event: int, must_be_fixed: bool) -> bool:
        functions = survey.graph.implementations[event]
        if len(functions) != 1 or event in survey.hooked:
            return False
        return not must_be_fixed or survey.natures[min(functions)] == Nature.FIXED

    # The inner ones come first, so that what takes an outer one's place is already settled.
    for _, choice in reversed(list(survey.graph.find("choose"))):
        condition, short_cut, long_way = choice.args
        if condition.op == "const" and condition.ref >= 0:
            events, must_be_fixed = unit.assumptions[condition.ref]
            side = short_cut if all(holds(event, must_be_fixed) for event in events) else long_way
            choice.op, choice.args, choice.ref, choice.value = side.op, side.args, side.ref, side.value
            choice.at = choice.at if side.at == PARENTS_LINE else side.at
    del unit.rulebook.graph
