"""Fills the holes of a template, which gives Python's syntax tree."""

import ast
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

Holes = Mapping[str, Any]
Filler = Callable[[int, Holes], Any]
"""A part of a template, read once: it takes a line and the holes, and makes that part."""


def placed(node: Any, line: int) -> Any:
    """A generated node's line number is the rulebook's line plus one, so that a traceback leads back there."""
    node.lineno = node.end_lineno = line + 1
    node.col_offset = node.end_col_offset = 0
    return node


def _name_filler(node: ast.Name) -> Filler:
    name, context = node.id, node.ctx

    def fill(line: int, holes: Holes) -> Any:
        hole = holes.get(name, name)
        return placed(ast.Name(hole, context), line) if type(hole) is str else hole

    return fill


def _list_filler(items: list[Any]) -> Filler:
    inners = [item.value if isinstance(item, ast.Starred | ast.Expr) else None for item in items]
    names = [inner.id if isinstance(inner, ast.Name) else "" for inner in inners]
    parts = list(zip(names, map(_filler, items), strict=True))

    def fill(line: int, holes: Holes) -> list[Any]:
        made: list[Any] = []
        for name, part in parts:
            if name and type(spliced := holes.get(name)) is list:
                made += spliced
            else:
                made.append(part(line, holes))
        return made

    return fill


def _filler(node: Any) -> Filler:
    if isinstance(node, list):
        return _list_filler(node)
    if isinstance(node, ast.Name):
        return _name_filler(node)
    if not isinstance(node, ast.AST) or not node._fields:
        return lambda line, holes: node
    cls, parts = type(node), [_filler(getattr(node, name)) for name in node._fields]
    return lambda line, holes: placed(cls(*[part(line, holes) for part in parts]), line)


@lru_cache(maxsize=4096)
def _statements_filler(template: str) -> Filler:
    return _filler(ast.parse(template).body)


@lru_cache(maxsize=4096)
def _expression_filler(template: str) -> Filler:
    return _filler(ast.parse(template, mode="eval").body)


def statements(template: str, line: int, **holes: Any) -> list[ast.stmt]:
    """A hole takes a node, a variable's name, or a list of nodes to be spliced in."""
    filled: list[ast.stmt] = _statements_filler(template)(line, holes)
    return filled


def expression(template: str, line: int, holes: Holes) -> ast.expr:
    filled: ast.expr = _expression_filler(template)(line, holes)
    return filled


def constant(value: Any, line: int) -> ast.expr:
    node: ast.expr = placed(ast.Constant(value), line)
    return node
