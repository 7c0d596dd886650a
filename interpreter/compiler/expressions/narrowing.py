"""What a condition tells of the kinds of locals: after `if c is Weapon`, `c` is a `Weapon`."""

from ...syntax import nodes
from ..core.symbols import Kind, Thing
from ..core.types import Type
from .scope import Scope


def facts(condition: nodes.Node, scope: Scope, holds: bool) -> dict[str, Type]:
    if isinstance(condition, nodes.Unary) and condition.operator == "not":
        return facts(condition.operand, scope, not holds)
    if isinstance(condition, nodes.Binary) and condition.operator == ("and" if holds else "or"):
        return facts(condition.left, scope, holds) | facts(condition.right, scope, holds)
    if not (isinstance(condition, nodes.Is) and isinstance(condition.subject, nodes.Name)):
        return {}
    binding, name = scope.find(condition.subject.text), condition.wanted.text
    symbol = scope.unit.names.get(name) or next(iter(scope.unit.nouns.get(name, [])), None)
    kind = symbol.kind if isinstance(symbol, Thing) else symbol
    if binding and holds == (condition.operator == "is") and isinstance(kind, Kind):
        return {condition.subject.text: kind.type} if binding.code.type.plain.kind in kind.lineage else {}
    return {}
