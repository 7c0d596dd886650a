"""What each name in a rulebook stands for, and where else it is written."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from ..compiler.core.symbols import Enum, Symbol
from ..compiler.core.types import Type
from ..compiler.core.unit import BUILT_IN, Unit
from ..diagnostics import Span
from .positions import Positions

WORD = re.compile(r"[^\W\d][\w\u0300-\u036f\u0900-\u0dff\u0e00-\u0eff]*")


class Mention(NamedTuple):
    text: str
    span: Span
    target: Symbol | Span | None
    type: Type | None = None


def short_name(symbol: Symbol) -> str:
    return symbol.name.rpartition(".")[2]


def declared_at(target: Symbol | Span | None) -> Span | None:
    """The name itself within its declaration, where that spells it out."""
    if not isinstance(target, Symbol):
        return target
    span, name = target.span, short_name(target)
    if span.source is BUILT_IN.source:
        return None
    line = "".join(span.source.lines[span.line - 1 : span.line])
    for word in WORD.finditer(line, span.column - 1):
        if word[0] == name:
            return span._replace(column=word.start() + 1, width=len(name))
    return span


class Index:
    def __init__(self, unit: Unit, positions: Positions) -> None:
        self.unit, self.positions = unit, positions

    def _symbols(self) -> Iterator[Symbol]:
        unit = self.unit
        yield from (*unit.names.values(), *unit.events, *unit.things, *unit.options.values())
        for kind in unit.kinds:
            yield from kind.members.values()
        for symbol in unit.names.values():
            if isinstance(symbol, Enum):
                yield from symbol.constants.values()

    @cached_property
    def by_file(self) -> dict[Path, list[Mention]]:
        """Declarations, then uses."""
        declared = [Mention(short_name(it), span, it) for it in self._symbols() if (span := declared_at(it))]
        # `extend`, `replace` and `remove` point at a place, since they are read before there are symbols.
        at_place: dict[object, Symbol] = {symbol.span: symbol for symbol in self._symbols()}
        # The compiler makes up some names, such as a hook's `it`, which stand nowhere in the text.
        used = [
            Mention(name.text, name.span, target if type_ else at_place.get(target, target), type_)
            for name, target, type_ in self.unit.references
            if name.span.width == len(name.text)
        ]
        files = defaultdict(list)
        for mention in declared + used:
            files[self.positions.path(mention.span.source)].append(mention)
        return dict(files)

    def at(self, path: Path, line: int, column: int) -> Mention | None:
        """The narrowest name under the cursor, or just before it."""
        touched = [
            it
            for it in self.by_file.get(path, ())
            if it.span.line == line and it.span.column <= column <= it.span.column + it.span.width
        ]
        return min(touched, key=lambda it: it.span.width, default=None)

    def named(self, text: str, span: Span) -> Mention | None:
        """For a word that the compiler did not reach, as in a declaration with a fault."""
        symbols = [self.unit.names[text]] if text in self.unit.names else self.unit.nouns.get(text, [])
        return Mention(text, span, symbols[0]) if len(symbols) == 1 else None

    def _identity(self, target: Symbol | Span | None) -> object:
        """An action is a thing and an event, declared at one place."""
        span = target.span if isinstance(target, Symbol) else target
        if span is None or span.source is BUILT_IN.source:
            return target
        return self.positions.path(span.source), span.line, span.column, type(target) is Span

    def uses(self, mention: Mention) -> list[Span]:
        """With its declaration."""
        wanted = self._identity(mention.target)
        return [
            it.span
            for mentions in self.by_file.values()
            for it in mentions
            if it.text == mention.text and it.target is not None and self._identity(it.target) == wanted
        ]
