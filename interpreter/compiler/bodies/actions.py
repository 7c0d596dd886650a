"""Actions and rows: their parameters, their requirements, and their effect."""

from collections.abc import Callable

from ...compiled import ACTION, PLAYER, entries
from ...compiled.call_graph import Uses
from ...diagnostics import fault
from ...syntax import nodes
from ..core.code import Code
from ..core.symbols import Event, Kind, Parameter
from ..core.types import BOOL, BROKEN, Type, fits, is_vague, list_of
from ..core.unit import Unit
from ..entries.things import label_of, new_thing, with_event
from ..expressions.conversions import mismatch
from ..expressions.narrowing import facts
from ..expressions.questions import bounds
from ..expressions.scope import ACTION_HEADER, HOLDER, MENU_ARGUMENTS, THIS, Scope, local
from ..expressions.scope import PLAYER as ACTOR
from ..expressions.texts import has_holes, message_function
from .hooks import require_in_play, shared_parameters
from .settings import check_complete, set_from_arguments

_FIXED = "Make a local from it with `let`."
_LARGEST_SHARED = 300
_OPENING = (nodes.Requires, nodes.Once, nodes.Description)


def declare_action(unit: Unit, node: nodes.Action, prefix: str = "") -> Event:
    kind = unit.kinds[ACTION]
    with unit.recovering():
        kind = unit.find(node.of_kind.kind, Kind) if node.of_kind else kind
    thing = new_thing(unit, prefix + node.name.text, label_of(node.label, node.name.text), kind, node.span)
    event = with_event(unit, thing, "action", node.name.text)
    event.choices = [choice.name.text for choice in node.choices or ()]
    return event


def _require(
    event: Event,
    scope: Scope,
    picks: list[int],
    node: nodes.Node,
    name: str | None,
    condition: Code,
    excuse: nodes.Text | None,
) -> None:
    """Adds a requirement, to be tested as soon as the parameters that it names are known."""
    words = message_function(excuse, [], scope)
    functions = scope.unit.rulebook.functions
    used = {code.ref for code in condition.walk() if code.op == "local"}
    if words is not None:
        used |= Uses(functions[words].code).refs("local")
    choices = (
        len(picks)
        if event.sort == "row"
        else max((place + 1 for place, pick in enumerate(picks) if pick in used), default=0)
    )
    parameters = ACTION_HEADER + picks[:choices]
    if words is not None:
        functions[words].parameters = parameters
    holds = scope.function(parameters, condition, node.span)
    event.entry.requirements.append(
        entries.Requirement(name, choices, holds, words, scope.unit.at(node.span))
    )
    event.requirements |= {name} if name else set()


def _opening(event: Event, body: list[nodes.Node], scope: Scope, picks: list[int]) -> list[nodes.Node]:
    """Reads the description, `requires` and `once per`, and gives the statements of the effect."""
    end = max((place + 1 for place, node in enumerate(body) if isinstance(node, _OPENING)), default=0)
    pure = scope.inner(pure="a requirement")
    effect: list[nodes.Node] = []
    for place, node in enumerate(body[:end]):
        with scope.unit.recovering():
            if isinstance(node, nodes.Description) and event.thing:
                event.thing.entry.description = node.text.plain
            elif isinstance(node, nodes.Requires):
                condition = pure.typed(node.condition, BOOL)
                _require(
                    event, pure, picks, node, node.name.text if node.name else None, condition, node.excuse
                )
                if node.name is None:  # A named one may be lifted, and then proves nothing.
                    for inner in (pure, scope):
                        inner.narrow(facts(node.condition, inner, True))
            elif isinstance(node, nodes.Once):
                _once(event, node, pure, picks)
            elif isinstance(node, nodes.Let):
                # Each requirement is a function of its own, so there the name stands for the expression.
                value = local(0, BROKEN)
                with scope.unit.recovering():
                    value = _shared(node, pure)
                pure.bind(node.name.text, value, _FIXED)
                effect.append(node)
            elif isinstance(node, nodes.HouseStatement) and not node.body:
                effect.append(node)
            else:
                return effect + body[place:]
    return effect + body[end:]


def _shared(node: nodes.Let, scope: Scope) -> Code:
    value = scope.value(node.value)
    if any(place > _LARGEST_SHARED for place, _ in enumerate(value.walk())):
        raise fault(
            "too-complex", "This is too long to be used in requirements.", node.span, "Make it a `value`."
        )
    return value


def _once(event: Event, node: nodes.Once, scope: Scope, picks: list[int]) -> None:
    period = scope.unit.find(node.period, Event, "phase", "rule", "menu", "action")
    key = Code(
        "list", [local(THIS), local(HOLDER), scope.value(node.subject) if node.subject else local(ACTOR)]
    )
    excuse = node.excuse or nodes.Text(node.span, [f"once per {label_of(None, period.name)}"])
    _require(event, scope, picks, node, "once", Code("unused", [key], period.index), excuse)
    event.entry.once.append(entries.Once(period.index, scope.function(ACTION_HEADER + picks, key, node.span)))


def define_effect(
    event: Event, body: list[nodes.Node], scope: Scope, picks: list[int], layout: list[int]
) -> None:
    statements = scope.statements(_opening(event, body, scope, picks))
    event.entry.arity = len(ACTION_HEADER) + len(picks)
    event.entry.function = scope.function(
        ACTION_HEADER + [picks[place] for place in layout], statements, event.span
    )


def _choice(node: nodes.Choice, scope: Scope, picks: list[int]) -> tuple[entries.Choice, Type]:
    pure, parameters = scope.inner(pure="a parameter's list"), ACTION_HEADER + picks
    source = pure.items(node.source)
    form: entries.Form = "one"
    if node.several:
        form, least, most = bounds(node.several, pure)
        operands = [source] if form == "order" else [source, least, most]
        source = Code(f"{form}s", operands, type=list_of(source.type))
    type_: Type = source.type.item
    if is_vague(type_):
        raise fault(
            "type-mismatch",
            "There is never anything to choose here.",
            node.source.span,
            "Give a list with items.",
        )
    if node.guard:
        number = pure.declare(node.name.text, type_, _FIXED)
        clause = Code("clause", [source, pure.in_loop(node).typed(node.guard, BOOL)], number)
        source, type_ = (
            Code("gather", [clause, local(number)], value="list"),
            facts(node.guard, pure, True).get(node.name.text, type_),
        )
    prompt = message_function(node.prompt, parameters, scope)
    return entries.Choice(node.name.text, prompt, scope.function(parameters, source, node.span), form), type_


def _layout(node: nodes.Action, event: Event, kind: Kind, types: list[Type]) -> list[int]:
    """The event's parameters are its kind's, then the others."""
    for parameter in kind.parameters:
        if parameter.name not in event.choices:
            hint = f"Add `{parameter.name} from …` to its parameters."
            raise fault(
                "bad-arguments",
                f"An action of `{kind.name}` needs a parameter `{parameter.name}`.",
                node.name.span,
                hint,
            )
        place = event.choices.index(parameter.name)
        if not fits(types[place], parameter.type) and node.choices:
            raise mismatch(types[place], parameter.type, node.choices[place].span)
    shared = [event.choices.index(parameter.name) for parameter in kind.parameters]
    return shared + [place for place in range(len(types)) if place not in shared]


def _bind_header(event: Event, scope: Scope) -> None:
    assert event.thing
    scope.bind("this", local(THIS, event.thing.type), _FIXED)
    scope.bind("player", local(ACTOR, scope.unit.kinds[PLAYER].type), _FIXED)
    for place, parameter in shared_parameters(event.menus):
        scope.bind(
            parameter.name, Code("part", [local(MENU_ARGUMENTS)], value=place, type=parameter.type), _FIXED
        )


def define_action(
    node: nodes.Action, event: Event, scope: Scope, holder: entries.Holder | None
) -> Callable[[], None]:
    """Reads its parameters, whose types hooks need. The function that it gives reads the rest."""
    unit, thing = scope.unit, event.thing
    assert thing
    scope.declaration = event.name
    for name in node.menus:
        with unit.recovering():
            event.menus.append(unit.find(name, Event, "menu"))
    _bind_header(event, scope)
    if has_holes(node.label):
        event.entry.caption = message_function(node.label, ACTION_HEADER, scope)
    picks: list[int] = []
    choices, types = [], []
    for place, choice in enumerate(node.choices or ()):
        type_ = BROKEN
        with unit.recovering():
            if choice.name.text in event.choices[:place]:
                raise fault(
                    "duplicate-name",
                    f"Two parameters are called `{choice.name.text}`.",
                    choice.span,
                    "Rename one.",
                )
            entry, type_ = _choice(choice, scope, picks)
            choices.append(entry)
        types.append(type_)
        picks.append(scope.declare(choice.name, type_, _FIXED))
    layout = list(range(len(picks)))
    with unit.recovering():
        layout = _layout(node, event, thing.kind, types)
    event.parameters = [Parameter(event.choices[place], types[place]) for place in layout]
    sources = [code for choice in choices for code in unit.rulebook.functions[choice.source].code.walk()]
    if not any(
        code.op == "list" and any(arg.op == "local" and arg.ref == HOLDER for arg in code.args)
        for code in sources
    ):
        require_in_play(scope, node, "action", "give the action a parameter `from [self]`")
    menus = [menu.index for menu in event.menus]
    unit.rulebook.actions.append(
        action := entries.Action(event.index, menus, holder, choices, layout, scope.in_example)
    )
    unit.order[id(action)] = node.span

    def finish() -> None:
        set_from_arguments(unit, thing, node.of_kind.settings if node.of_kind else None)
        check_complete(unit, thing)
        define_effect(event, node.body, scope, picks, layout)

    return finish
