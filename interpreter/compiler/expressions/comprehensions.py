"""`… for x in list if condition`."""

from collections.abc import Callable

from ...syntax import nodes
from ..core.code import Code
from ..core.types import BOOL, INT, list_of, map_of
from .narrowing import facts
from .scope import Scope, constant


def opened(clause: nodes.Clause, scope: Scope) -> tuple[Code, Scope]:
    """A `clause` node, and the scope inside it."""
    source, inner = scope.items(clause.source), scope.in_loop(clause)
    number = inner.declare(clause.name, source.type.item, "It goes through the list by itself.")
    guard = inner.typed(clause.guard, BOOL) if clause.guard else constant(True, BOOL)
    if clause.guard:
        inner.narrow(facts(clause.guard, inner, True))
    return Code("clause", [source, guard], number), inner


def gathered(
    mode: str, clauses: list[nodes.Clause], scope: Scope, items: Callable[[Scope], list[Code]]
) -> Code:
    parts = []
    for clause in clauses:
        part, scope = opened(clause, scope)
        parts.append(part)
    made = items(scope)
    types = {
        "list": list_of(made[-1].type),
        "map": map_of(made[0].type, made[-1].type),
        "count": INT,
        "sum": INT,
    }
    return Code("gather", parts + made, value=mode, type=types.get(mode, BOOL))
