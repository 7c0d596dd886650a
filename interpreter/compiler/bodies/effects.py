"""Lasting effects: `until …:`, `forever:` and `keep`."""

from ...compiled import EFFECT, PLAYER, entries
from ...diagnostics import fault
from ...syntax import nodes
from ..core.code import Code
from ..core.symbols import Event
from ..core.types import TEXT, maybe
from ..core.unit import added
from ..expressions.scope import HOLDER, Scope, constant, local, lower_statement
from .actions import declare_action, define_action
from .hooks import define_hook, parameters_of, position_of, target_of


def period(pattern: nodes.Pattern, scope: Scope) -> Event:
    event = target_of(pattern, scope)
    if not isinstance(event, Event) or event.sort == "value":
        raise fault(
            "wrong-sort",
            f"`{event.name}` does not start or end.",
            pattern.span,
            "Name a rule, a phase, a menu or an action.",
        )
    return event


def _kept(effect: Code, lifetime: nodes.Ending | bool, scope: Scope) -> Code:
    if isinstance(lifetime, bool):
        return Code("keep_forever", [effect], type=effect.type)
    event = period(lifetime.pattern, scope)
    known, tests = parameters_of(event, scope), []
    for match in lifetime.pattern.matches or ():
        position, type_ = position_of(match, known, event.name)
        if match.equal_to is None or match.wanted or match.alias or position < 0:
            raise fault(
                "syntax",
                "Here a parameter can only be given a value.",
                match.span,
                f"Write `{match.name.text}: …`.",
            )
        tests.append(Code("list", [constant(position), scope.typed(match.equal_to, type_)]))
    return Code("keep", [effect, Code("list", tests)], event.index, str(lifetime.moment), effect.type)


def effect_code(node: nodes.Effect, scope: Scope, name: str | None) -> Code:
    """`name` is the local that it is given to, by which its own hooks know it."""
    scope.must_act(node, "start a lasting effect")
    unit, inner = scope.unit, scope.capturing()
    type_ = unit.kinds[EFFECT].type
    index = added(unit.rulebook.effects, entries.Effect())
    holder = entries.Holder(effect=index)
    if name:
        inner.bind(name, local(HOLDER, type_), "It is this very effect.")
    for member in node.body:
        with unit.recovering():
            if isinstance(member, nodes.Hook | nodes.Permission):
                define_hook(member, inner.inner(), holder)
            elif isinstance(member, nodes.Action):
                unit.effect_actions.add(member.name.text)
                define_action(
                    member, declare_action(unit, member, f"{scope.declaration}."), inner.inner(), holder
                )()
            else:
                raise fault(
                    "misplaced",
                    "A lasting effect holds only hooks and actions.",
                    member.span,
                    "Put statements inside a hook such as `after …:`.",
                )
    assert inner.captures
    label = scope.typed(node.label, TEXT) if node.label else constant(None)
    owner = scope.typed(node.owner, maybe(unit.kinds[PLAYER].type)) if node.owner else constant(None)
    effect = Code(
        "effect",
        [label, owner, Code("list", list(inner.captures.kept.values()))],
        index,
        type=type_,
    )
    return effect if node.lifetime is True else _kept(effect, node.lifetime, scope)


@lower_statement.register
def _effect(node: nodes.Effect, scope: Scope) -> list[Code]:
    return [effect_code(node, scope, None)]


@lower_statement.register
def _keep(node: nodes.Keep, scope: Scope) -> list[Code]:
    scope.must_act(node, "keep an effect")
    return [_kept(scope.typed(node.effect, scope.unit.kinds[EFFECT].type), node.lifetime, scope)]
