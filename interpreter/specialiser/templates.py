"""The Python that each operation becomes.

In a template, `A` to `F` are the operands and `*ALL` is all of them. `REF` is the object that the node refers
to, `INDEX` its number or slot, `VALUE` its value and `SITE` its place.
No operand appears twice, unless it is a constant or a local.
"""

import ast
import math
import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any, NoReturn

from .. import dice
from ..runtime import (
    arithmetic,
    chance,
    hooks,
    lasting,
    legality,
    limits,
    listeners,
    lists,
    log,
    moves,
    offers,
    placing,
    questions,
    rows,
    scripts,
    secrets,
    things,
    todos,
)
from ..runtime.state import PAUSE, Finish
from ..runtime.values import Choice


def _checked(expression: str) -> str:
    # Small bounds compare faster, and nearly every number is within them.
    return f"n if -1000000000 < (n := {expression}) < 1000000000 else bounded(n)"


def _sized(expression: str) -> str:
    return f"n if len(n := {expression}) < 64 else sized(game, n)"


FINITE = "n if (n := A) - n == 0 else finite(n)"
REAL_ARITHMETIC = ("add_real", "subtract_real", "multiply_real", "divide_real")

EXPRESSIONS = {
    **dict.fromkeys(["constant", "thing", "die", "table", "zone"], "REF"),
    "const": "VALUE",
    "option": "game.setup.option_values[INDEX]",
    "players": "game.players",
    "active": "game.active",
    "over": "game.winning is not None",
    "winners": "winners(game)",
    "state": "slots[INDEX]",
    "field": "slots[INDEX][A]",
    "zone_of": "slots[INDEX][A]",
    "every": "game.every[INDEX]",
    "copies": "existing(game, REF)",
    "list": "(*ALL,)",
    "message": "(*ALL,)",
    "part": "A[VALUE]",
    "not": "not A",
    "and": "A and B",
    "or": "A or B",
    "choose": "B if A else C",
    "some": "n if (n := A) is not None else is_none()",
    "is_none": "A is None",
    "is_kind": "(n := A) is not None and INDEX in n.kinds",
    "is_thing": "A in REF",
    "cast": "cast(game, A, INDEX)",
    "equal": "A == B",
    "unequal": "A != B",
    "less": "A < B",
    "less_equal": "A <= B",
    "greater": "A > B",
    "greater_equal": "A >= B",
    "within": "within(A, B, C)",
    "add": _checked("A + B"),
    "subtract": _checked("A - B"),
    "multiply": _checked("A * B"),
    "divide": _checked("A // B"),
    "abs": "bounded(abs(A))",
    "remainder": "A % B",
    "ratio": "Fraction(A, B)",
    "real": "float(A)",
    "floor": "bounded(floor(A))",
    "ceil": "bounded(ceil(A))",
    "round": "rounded(A)",
    "sqrt": "square_root(A)",
    "add_real": "A + B",
    "subtract_real": "A - B",
    "multiply_real": "A * B",
    "divide_real": "A / B",
    "point": "point(A, B)",
    "x": "A.x / 1000",
    "y": "A.y / 1000",
    "shape": "shape(A, B, C, D)",
    "centre": "A.centre",
    "width": "A.width / 1000",
    "height": "A.height / 1000",
    "rounding": "A.rounding / 1000",
    "count": "len(A)",
    "sum": "bounded(sum(sized(game, A)))",
    "sum_real": "finite(fsum(sized(game, A)))",
    "min": "min(filled(sized(game, A), 'min'))",
    "max": "max(filled(sized(game, A), 'max'))",
    "lesser": "min(A, B)",
    "larger": "max(A, B)",
    "any": "any(sized(game, A))",
    "all": "all(sized(game, A))",
    "first": "(A or filled((), VALUE))[0]",
    "last": "(A or filled((), VALUE))[-1]",
    "reversed": "sized(game, A[::-1])",
    "unique": "n if len(n := A) < 2 else unique(game, sized(game, n))",
    "item": "item(A, B)",
    "with_item": "sized(game, with_item(A, B, C))",
    "entry": "entry(A, B)",
    "with_entry": _sized("{**A, B: C}"),
    "merge": _sized("A | B"),
    "without_keys": "without_keys(sized(game, A), B)",
    "keys": _sized("tuple(A)"),
    "values": "sized(game, tuple(A.values()))",
    "has_key": "A in B",
    "contains": "A in (n if len(n := B) < 64 else sized(game, n))",
    "span": "span(game, A, B)",
    "join": _sized("A + B"),
    "remove": "subtract(game, A, B)",
    "position": "position(sized(game, A), B)",
    "take": "sized(game, A[: max(B, 0)])",
    "drop": "sized(game, A[max(B, 0) :])",
    "ranked": "ranked(VALUE, A)",
    "subsets": "subsets(game, A, B, C)",
    "orders": "orders(game, A)",
    "pool": "pool(A, B, VALUE)",
    "dice": "combined(VALUE, *ALL)",
    "total": "A.total",
    "faces": "A.faces",
    "face_value": "n if type(n := A) is int else 0",
    "face_values": "face_values(A)",
    "totals": "sized(game, tuple(totals(A)))",
    "row_rolled": "A.row",
    "dice_rolled": "A.dice",
    "retotalled": "retotalled(A, B)",
    "table_dice": "A.dice",
    "rows": "A.rows",
    "look_up": "look_up(game, depth, A, B)",
    "label": "A.label",
    "name": "A.origin.name",
    "description": "A.origin.description",
    "copy": "A.copy",
    "seat": "A.seat",
    "holder": "A.holder",
    "seats_from": "seats_from(game, A)",
    "rivals": "seats_from(game, A)[1:]",
    "neighbour": "game.players[(A.seat + VALUE) % len(game.players)]",
    "contents": "game.contents[A]",
    "place": "game.where[A]",
    "inside": "game.where.get(A) is B",
    "owner": "owner(game, A)",
    "zone_owner": "zone_owner(game, A)",
    "exists": "A in game.where",
    "running": "is_running(game, REF)",
    "unused": "A not in game.used.get(REF, ())",
    "can": "can_resolve(game, depth, A, B)",
    "offers": "offers(game, depth, REF, A, B, C, D)",
    "todo_value": "todo_value(game, SITE, A)",
    "heard": "tuple(map(line_text, log(game, A.seat)))",
    "text": "compose(game, A)",
    "veil": "veiled(game, depth, A)",
    "veil_by": "veiled_by(game, depth, A, B)",
    "veil_field": "veiled_field(game, depth, REF, A)",
    "veil_state": "veiled_field(game, depth, REF, None)",
    "branch": "Choice(VALUE, B, A)",
    "meaning": "A.meaning",
    "plan": "Plan(REF, (*ALL,))",
    "question": "Question(SITE, A, B, C, D, VALUE, E, F)",
    "invoke": "REF(game, depth, *ALL)",
    "fail": "fail(A)",
    "set_owner": "set_owner(game, A, B)",
    "new": "create(game, depth, REF, A, B)",
    "destroy": "destroy(game, A)",
    "say": "say(game, A, B)",
    "reveal": "reveal(game, depth, A, B)",
    "effect": "start_effect(game, depth, REF, A, B, C)",
    "keep": "keep(game, A, REF, VALUE, B)",
    "keep_forever": "keep(game, A, None, 'ends', ())",
    "stop": "stop(game, depth, REF)",
    "finish": "finish(game, A)",
    "move": "move(game, depth, A, B, C)",
    "ask_one": "ask_one(game, depth, SITE, A, B, C)",
    "ask": "ask(game, depth, A)",
    "ask_place": "ask_place(game, depth, SITE, REF, *ALL)",
    "secretly": "secretly(game, depth, A)",
    "offer": "fire(game, depth, REF, (*ALL, SITE))",
    "window": "open_window(game, depth)",
    "roll": "roll(game, depth, SITE, *ALL)",
    "random": "pick(game, depth, SITE, A)",
    "shuffled": "shuffled(game, depth, SITE, A)",
    "shuffle": "shuffle(game, depth, SITE, A)",
    "resolve": "resolve(game, depth, A, B)",
    "proceed": "proceed(game, depth, A, B)",
    "todo": "todo_statement(game, depth, SITE)",
    "cues": "add_cues(game, SITE, VALUE, A, B)",
    "answer_otherwise": "answer_otherwise(game, VALUE)",
    "expect_failure": "expect_failure(game, SITE, A)",
    "set_active": "set_active(game, A)",
    "unexpected": "unexpected(game, A)",
    "expect_odds": "expect_odds(game, SITE, REF, A, B)",
    # What flattening adds.
    "new_list": "[]",
    "new_map": "{}",
    "frozen": "tuple(A)",
    "sized": _sized("A"),
    "weighed": "weighed(game, A)",
    "append": "A.append(B)",
    "increment": "A + 1",
}


def _fail(message: Any) -> NoReturn:
    raise limits.RuleFault(secrets.read(message, None))


def _is_none() -> NoReturn:
    raise things.unusable(None)


def _within(value: float, low: float, high: float) -> bool:
    return low <= value <= high


_ROUTINES: list[Callable[..., Any]] = [
    *(
        abs,
        all,
        any,
        float,
        int,
        len,
        map,
        max,
        min,
        sum,
        tuple,
        type,
        Fraction,
        math.ceil,
        math.floor,
        math.fsum,
    ),
    *(
        arithmetic.bounded,
        arithmetic.finite,
        arithmetic.point,
        arithmetic.shape,
        placing.ask_place,
        arithmetic.rounded,
        arithmetic.square_root,
    ),
    *(
        chance.combined,
        chance.pick,
        chance.face_values,
        dice.totals,
        chance.retotalled,
        chance.roll,
        chance.shuffle,
        chance.shuffled,
    ),
    *(hooks.fire, hooks.proceed, listeners.adjusted, legality.offers, offers.open_window, log.log),
    *(lasting.finish, lasting.is_running, lasting.keep, lasting.start_effect, lasting.stop, lasting.touch),
    *(limits.too_deep, limits.too_many_steps, moves.move, moves.relocate),
    *(lists.entry, lists.filled, lists.item, lists.orders, lists.position, lists.ranked, lists.seats_from),
    *(
        lists.sized,
        lists.weighed,
        lists.span,
        lists.subsets,
        lists.subtract,
        lists.unique,
        lists.with_item,
        lists.without_keys,
    ),
    *(questions.Question, questions.ask, questions.ask_one, questions.ask_openly, questions.secretly),
    *(rows.can_resolve, rows.look_up, rows.resolve, todos.todo_statement, todos.todo_value),
    *(
        scripts.Plan,
        scripts.add_cues,
        scripts.answer_otherwise,
        scripts.back_in_example,
        scripts.expect_failure,
    ),
    *(scripts.expect_odds, scripts.set_active, scripts.winners, scripts.unexpected, Choice, Finish),
    *(secrets.compose, secrets.reveal, secrets.say, secrets.veiled, secrets.veiled_by, secrets.veiled_field),
    *(things.alive, things.cast, things.create, things.destroy, things.existing, things.owner),
    *(things.set_owner, things.zone_owner),
]
NAMES: dict[str, Any] = {routine.__name__: routine for routine in _ROUTINES}
"""All that generated code can reach."""
NAMES |= {"__builtins__": {}, "PAUSE": PAUSE, "fail": _fail, "is_none": _is_none, "within": _within}
NAMES |= {"pool": dice.pool, "line_text": operator.itemgetter("text")}


@lru_cache(maxsize=4096)
def _parsed(template: str) -> list[ast.stmt]:
    return ast.parse(template).body


def _filled(node: Any, line: int, holes: Mapping[str, Any]) -> Any:
    if isinstance(node, list):
        items: list[Any] = []
        for item in node:
            inner = item.value if isinstance(item, ast.Starred | ast.Expr) else None
            if isinstance(inner, ast.Name) and isinstance(holes.get(inner.id), list):
                items += holes[inner.id]
            else:
                items.append(_filled(item, line, holes))
        return items
    if not isinstance(node, ast.AST) or not node._fields:
        return node
    if isinstance(node, ast.Name) and node.id in holes:
        hole = holes[node.id]
        return placed(ast.Name(hole, node.ctx), line) if isinstance(hole, str) else hole
    return placed(type(node)(*[_filled(getattr(node, name), line, holes) for name in node._fields]), line)


def placed(node: Any, line: int) -> Any:
    """A generated node's line number is the rulebook's line plus one, so that a traceback leads back there."""
    node.lineno, node.col_offset = line + 1, 0
    node.end_lineno, node.end_col_offset = line + 1, 0
    return node


def statements(template: str, line: int, **holes: Any) -> list[ast.stmt]:
    """A hole takes a node, a variable's name, or a list of nodes to be spliced in."""
    filled: list[ast.stmt] = _filled(_parsed(template), line, holes)
    return filled


def expression(template: str, line: int, holes: Mapping[str, Any]) -> ast.expr:
    statement = _parsed(template)[0]
    assert isinstance(statement, ast.Expr)
    filled: ast.expr = _filled(statement.value, line, holes)
    return filled


def constant(value: Any, line: int) -> ast.expr:
    node: ast.expr = placed(ast.Constant(value), line)
    return node
