"""Dice, `roll`, and resolving rows."""

from contextlib import suppress

from ...compiled import PLAYER, ROW, THING
from ...diagnostics import Span, fault
from ...dice import DiceError, may_count_extra_dice, pool, strictly_spelt
from ...syntax import nodes
from ..core.code import Code
from ..core.symbols import Enum, Table
from ..core.types import BOOL, DICE, INT, Type, described, holding, maybe
from . import calls
from .conversions import converted
from .operators import combined
from .questions import privacy_of
from .scope import Scope, constant, lower, lower_statement
from .written_dice import note_dice


def bad_dice(error: DiceError, span: Span) -> Exception:
    return fault("bad-dice", error.message, span, error.hint)


@lower.register
def _dice(node: nodes.DiceLiteral, scope: Scope, expected: Type | None) -> Code:
    count, sides = (
        scope.typed(part, INT) if isinstance(part, nodes.Node) else constant(part)
        for part in (node.count, node.sides)
    )
    try:
        modifiers = strictly_spelt(node.modifiers)
        if count.op == sides.op == "const":
            note_dice(pool(count.value, sides.value, node.modifiers), node.span, scope.unit)
        else:
            _note_computed_dice(sides, modifiers, node.span, scope)
    except DiceError as error:
        raise bad_dice(error, node.span) from None
    return Code("pool", [count, sides], value=modifiers, type=DICE)


def _note_computed_dice(sides: Code, modifiers: str, span: Span, scope: Scope) -> None:
    """Their faults wait for play, which may never make them."""
    with suppress(DiceError):
        if sides.op == "const":
            note_dice(pool(1, sides.value, modifiers), span, scope.unit)
        else:
            scope.unit.counts_extra_dice |= may_count_extra_dice(modifiers)


def _modified(source: nodes.Node, scope: Scope) -> tuple[Code, list[nodes.Binary]]:
    """Splits `table + 2 - x` into what comes first, and the sums around it, innermost first."""
    sums: list[nodes.Binary] = []
    while isinstance(source, nodes.Binary) and source.operator in "+-":
        sums.insert(0, source)
        scope.inner(depth=scope.depth + len(sums)).check_depth(source)
        source = source.left
    return scope.present(source), sums


@lower.register
def _roll(node: nodes.Roll, scope: Scope, expected: Type | None) -> Code:
    scope.must_act(node, "roll")
    unit = scope.unit
    dice, sums = _modified(node.source, scope)
    table, result = constant(None), holding("roll", unit.kinds[ROW])
    if dice.type.tag == "table":
        # The table is worked out twice, for its dice and for its rows, so that must change nothing.
        _modified(node.source, scope.inner(pure="the choice of a table inside `roll`"))
        table, result = dice, Type("roll", dice.type.of)
        dice = scope.typed(node.dice, DICE) if node.dice else Code("table_dice", [table], type=DICE)
    elif node.dice:
        raise fault(
            "misplaced", "Only a table is rolled `with` other dice.", node.dice.span, "Write `roll DICE`."
        )
    for step in sums:
        dice = combined(dice, step.operator, scope.value(step.right), step.span)
    if dice.type != DICE:
        raise fault(
            "type-mismatch",
            f"This is {described(dice.type)}, not dice or a table.",
            node.source.span,
            "Write dice like `2d6`, or `(n)d6`.",
        )
    purposes = unit.names["Purpose"]
    assert isinstance(purposes, Enum)
    roller = scope.typed(node.roller, maybe(unit.kinds[PLAYER].type)) if node.roller else constant(None)
    about = scope.typed(node.about, maybe(unit.kinds[THING].type)) if node.about else constant(None)
    if (
        isinstance(node.purpose, nodes.Name)
        and not scope.knows(node.purpose.text)
        and node.purpose.text not in purposes.constants
    ):
        hint = f"Declare it with `extend Purpose: {node.purpose.text}`."
        raise unit.unknown(
            node.purpose, f"`{node.purpose.text}` is not a purpose of rolls.", purposes.constants, hint
        )
    purpose = scope.typed(node.purpose, maybe(purposes.type)) if node.purpose else constant(None)
    return Code(
        "roll",
        [dice, roller, table, about, purpose],
        value="",
        type=result,
        privacy=privacy_of(node.privately),
    )


def _row_and_arguments(node: nodes.Node, scope: Scope, may_roll: bool) -> list[Code]:
    target, arguments = (node.target, node.arguments) if isinstance(node, nodes.Call) else (node, [])
    if (
        isinstance(target, nodes.Name)
        and not scope.knows(target.text)
        and target.text not in scope.unit.nouns
    ):
        # `resolve best_row(…)` calls a value; only a table takes the row's own arguments.
        is_table = isinstance(scope.unit.names.get(target.text), Table)
        target, arguments = (target, arguments) if is_table else (node, [])
    row = scope.present(target)
    if may_roll and row.type.tag == "table":
        row = scope.value(nodes.Roll(target.span, target, None, None, None, None, None))
    if row.type.tag == "roll":
        row = converted(Code("row_rolled", [row], type=maybe(row.type.item)), row.type.item, node.span)
    if row.type.kind is None:
        raise fault(
            "type-mismatch",
            f"This is {described(row.type)}, not a row.",
            target.span,
            "Give a row, or a roll on a table.",
        )
    return [
        row,
        Code(
            "list", calls.arguments_for(row.type.kind.parameters, arguments, row.type.kind.name, node, scope)
        ),
    ]


@lower.register
def _can(node: nodes.Can, scope: Scope, expected: Type | None) -> Code:
    return Code("can", _row_and_arguments(node.row, scope, False), type=BOOL)


@lower_statement.register
def _resolve(node: nodes.Resolve, scope: Scope) -> list[Code]:
    scope.must_act(node, "resolve a row")
    return [Code("resolve", _row_and_arguments(node.row, scope, True))]
