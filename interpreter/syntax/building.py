"""Builds syntax nodes as Lark reduces the rules of the grammar."""

from collections.abc import Callable
from typing import Any

from lark import Tree

from ..diagnostics import Span
from . import nodes
from .lexer import Token

_LEAVES: dict[str, Callable[[Token], nodes.Node]] = {
    "NAME": lambda token: nodes.Name(token.span, token.text),
    "NUMBER": lambda token: nodes.Number(token.span, token.value),
    "STRING": lambda token: nodes.Text(token.span, [token.value]),
    "DICE": lambda token: nodes.DiceLiteral(token.span, *token.value),
}


class _Word(str):
    span: Span


class _Many(list[Any]):
    span: Span | None


def _same(value: Any) -> Any:
    return value


def _span_of(children: list[Any]) -> Span | None:
    """From the first child to the last one on the same line."""
    spans: list[Span] = [span for child in children if (span := getattr(child, "span", None))]
    if not spans:
        return None
    first = spans[0]
    end = max(span.column + span.width for span in spans if span.line == first.line)
    return Span(first.source, first.line, first.column, max(1, end - first.column))


def _values(children: list[Any]) -> list[Any]:
    """The children that carry meaning: keywords and punctuation are dropped."""
    return [
        _LEAVES[child.type](child) if isinstance(child, Token) else child
        for child in children
        if not isinstance(child, Token) or child.type in _LEAVES
    ]


def _interpolation(span: Span, children: list[Any]) -> nodes.Text:
    parts = [_values([child])[0] if place % 2 else child.value for place, child in enumerate(children)]
    return nodes.Text(span, [part for part in parts if part != ""])


def _computed_dice(span: Span, children: list[Any]) -> nodes.DiceLiteral:
    operands = _values(children)
    last = children[-1]
    if last.type == "DICE_TAIL":
        return nodes.DiceLiteral(span, operands[0], *last.value[1:])
    count = operands[0] if len(operands) == 2 else children[0].value[0]
    return nodes.DiceLiteral(span, count, operands[-1], last.value)


def _word(span: Span, children: list[Any]) -> str:
    word = _Word(" ".join(token.text if token.text.isalpha() else token.value for token in children))
    word.span = span
    return word


def _many(span: Span, children: list[Any]) -> list[Any]:
    many = _Many(_values(children))
    many.span = span
    return many


_SPECIAL: dict[str, Callable[[Span, list[Any]], Any]] = {
    "many": _many,
    "word": _word,
    "only": lambda span, children: _values(children)[0],
    "flag": lambda span, children: True,
    "positional": lambda span, children: nodes.Argument(span, None, children[0]),
    "interpolation": _interpolation,
    "computed_dice": _computed_dice,
}
_BARE: dict[type, Callable[[Any], Any]] = {_Word: str, _Many: list}
_CLASSES = {name.lower(): value for name, value in vars(nodes).items() if isinstance(value, type)}


class Builder:
    """The transformer that Lark calls for every rule."""

    def __default__(self, rule: str, children: list[Any], meta: object) -> Any:
        if rule.startswith("_"):
            return Tree(rule, children)
        span = _span_of(children)
        assert span
        if rule in _SPECIAL:
            return _SPECIAL[rule](span, children)
        values = [_BARE.get(type(value), _same)(value) for value in _values(children)]
        return _CLASSES[rule.replace("_", "")](span, *values)
