"""YAML as a tree of cells. It is built from the parser's events, so no scalar is ever typed or run."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import yaml

from ..diagnostics import RulebookError, Source, Span, fault
from . import limits
from .cells import Cell, Origin, Quoting, quoted, trimmed
from .decoding import read_bytes, source_of
from .json_text import as_yaml, json_fault
from .wrappings import blank_code_fence

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_QUOTINGS: dict[str, Quoting] = {"'": "single", '"': "double"}
_QUOTE_IT = "Put the whole text in double quotes."
_INDENT = "Indent with ordinary spaces."
_TEXT_LOST_AS_COMMENT = re.compile(r" #(?:\d|[0-9a-fA-F]{6}\b)")
_KEY_AND_VALUE = re.compile(r"[\s-]*[^:#]+: +(?P<value>\S.*)")


def read_yaml(path: Path) -> Cell:
    source = source_of(read_bytes(path), str(path))
    blank_code_fence(source.lines)
    return parse_yaml(source)


def parse_yaml(source: Source) -> Cell:
    text = "\n".join(source.lines)
    try:
        return _parsed(source, text)
    except RulebookError as error:
        if error.diagnostics[0].code != "yaml-syntax":
            raise
        if (respelt := as_yaml(text)) == text:
            raise json_fault(source) or error from None
    try:
        return _parsed(source, respelt)
    except RulebookError as error:
        raise json_fault(source) or error from None


def _parsed(source: Source, text: str) -> Cell:
    if banned := yaml.reader.Reader.NON_PRINTABLE.search(text):
        start = banned.start()
        span = Span(source, text.count("\n", 0, start) + 1, start - text.rfind("\n", 0, start))
        message = f"YAML does not allow the control character U+{ord(banned[0]):04X}."
        raise fault("yaml-syntax", message, span, "Delete it.")
    try:
        return _Tree(source, yaml.parse(text, Loader=_LOADER)).document()
    except yaml.MarkedYAMLError as error:
        raise _syntax_fault(error, source) from None


class _Tree:
    def __init__(self, source: Source, events: Iterator[Any]) -> None:
        self.source = source
        self.events = events
        # Sizes count every alias at full length, since whoever walks the tree will.
        self.values = 0
        self.characters = 0
        self.deepest = 0
        self.anchors: dict[str, tuple[Cell, int, int, int]] = {}

    def document(self) -> Cell:
        root = Cell("", Span(self.source))
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                cell = self.node(event, 0)
                if root.value == "":
                    root = cell
                elif cell.value != "":
                    hint = "Remove the `---` line above, and start each item of a list with a dash."
                    raise cell.fault("yaml-syntax", "A second YAML document starts here", hint)
        return root

    def node(self, event: Any, depth: int) -> Cell:
        span = self.span_of(event)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                message = f"`*{event.anchor}` refers to no `&{event.anchor}` that ends above it."
                raise fault("yaml-syntax", message, span, f"Is it text? {_QUOTE_IT}")
            cell, values, characters, height = self.anchors[event.anchor]
            self.grow(values, characters, depth + height, span)
            return replace(cell, key_span=None)
        if event.tag and not re.fullmatch(r"tag:yaml.org,2002:(str|int|float|bool|null|seq|map)", event.tag):
            raise fault("yaml-syntax", "YAML takes a word that starts with `!` for a tag.", span, _QUOTE_IT)
        values, characters, deepest = self.values, self.characters, self.deepest
        self.deepest = 0
        self.grow(1, len(getattr(event, "value", "")), depth, span)
        if isinstance(event, yaml.ScalarEvent):
            cell = self.scalar(event, span)
        elif isinstance(event, yaml.SequenceStartEvent):
            cell = Cell([self.node(item, depth + 1) for item in self.children()], span)
        else:
            cell = Cell(self.mapping(depth + 1), span)
        if event.anchor:
            size = (self.values - values, self.characters - characters, self.deepest - depth)
            self.anchors[event.anchor] = (cell, *size)
        self.deepest = max(self.deepest, deepest)
        return cell

    def children(self) -> Iterator[Any]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def grow(self, values: int, characters: int, depth: int, span: Span) -> None:
        self.values += values
        self.characters += characters
        self.deepest = max(self.deepest, depth)
        if depth > limits.YAML_DEPTH:
            raise limits.too_large(f"{limits.YAML_DEPTH} levels of nesting", span)
        if self.values > limits.CELLS:
            raise limits.too_large(f"{limits.CELLS:,} keys and values, aliases expanded", span)
        if self.characters > limits.EXPANDED_CHARACTERS:
            raise limits.too_large(f"{limits.EXPANDED_CHARACTERS:,} characters, aliases expanded", span)

    def scalar(self, event: Any, span: Span) -> Cell:
        value, start = event.value, span.column
        if event.anchor or event.tag:
            rest = self.line(span.line)[start - 1 :]
            start += len(rest) - len(re.sub(r"^(?:[&!]\S* *)*", "", rest))
        if event.style in ("|", ">"):
            origin = Origin(span.line + 1, 1)
        elif event.style:
            origin = Origin(span.line, start + 1, _QUOTINGS[event.style])
            # Escapes may spell an accent apart from its letter.
            value = unicodedata.normalize("NFC", value)
        else:
            origin = Origin(span.line, start)
            if _TEXT_LOST_AS_COMMENT.match(self.line(event.end_mark.line + 1), event.end_mark.column):
                message = "YAML takes this `#` for the start of a comment, so the rest of the text is lost."
                hint = f"{_QUOTE_IT} If it is a comment, put a space after the `#`."
                at = Span(self.source, event.end_mark.line + 1, event.end_mark.column + 2)
                raise fault("yaml-syntax", message, at, hint)
            if value in ("~", "null") and not event.tag:
                value = ""
        return Cell(value, span, origin=origin, decimal_mark=".")

    def mapping(self, depth: int) -> dict[str, Cell]:
        own: dict[str, Cell] = {}
        is_merging = False
        for event in self.children():
            key = self.node(event, depth)
            if isinstance(event, yaml.ScalarEvent) and not event.style:
                key.value = event.value
                is_merging |= event.value == "<<"
                if event.value[:1].isspace():
                    raise key.fault("yaml-syntax", "This line is indented with no-break spaces", _INDENT)
            name = trimmed(key.text)
            if name in own:
                raise duplicate_key(name, key.span, own[name])
            own[name] = self.node(next(self.events), depth)
            own[name].key_span = key.span
        # In quotes, and before a single value, `<<` is a key like any other.
        merged = (
            own.pop("<<") if is_merging or ("<<" in own and not isinstance(own["<<"].value, str)) else None
        )
        inherited: dict[str, Cell] = {}
        for parent in [] if merged is None else merged.value if isinstance(merged.value, list) else [merged]:
            if not isinstance(parent.value, dict):
                raise parent.fault("yaml-syntax", "`<<` can only bring in a mapping", "Write `<<: *name`.")
            for name, cell in parent.value.items():
                inherited.setdefault(name, cell)
        return inherited | own

    def line(self, number: int) -> str:
        return self.source.lines[number - 1] if number <= len(self.source.lines) else ""

    def span_of(self, event: Any) -> Span:
        start, end = event.start_mark, event.end_mark
        width = end.column - start.column if end.line == start.line else 1
        return Span(self.source, start.line + 1, start.column + 1, max(width, 1))


def duplicate_key(name: str, span: Span, first: Cell) -> RulebookError:
    line = (first.key_span or first.span).line
    message = f"Duplicate key {quoted(name)}: it is on line {line} and again on line {span.line}."
    hint = "If a new item starts here, it lacks its dash (`- `). Otherwise remove one of the two."
    return fault("duplicate-key", message, span, hint)


def _syntax_fault(error: yaml.MarkedYAMLError, source: Source) -> RulebookError:
    problem, context = error.problem or "", error.context or ""
    left_open = "quoted scalar" in context or "flow" in context or "simple key" in context
    mark = (error.context_mark if left_open else None) or error.problem_mark
    span = Span(source, min(mark.line + 1, len(source.lines)), mark.column + 1) if mark else Span(source)
    if "nesting" in problem:
        # The parser reads ahead, and may meet a limit of its own first.
        return limits.too_large(f"{limits.YAML_DEPTH} levels of nesting", span)
    if "mapping values" in problem and span.line > 1 and ":\xa0" in source.lines[span.line - 2]:
        span = Span(source, span.line - 1, source.lines[span.line - 2].index(":\xa0") + 2)
    cause, hint = _explain(problem, context, source.lines[span.line - 1])
    return fault("yaml-syntax", f"This is not valid YAML: {cause}.", span, hint)


def _explain(problem: str, context: str, line: str) -> tuple[str, str]:
    indent = line[: len(line) - len(line.lstrip())]
    pair = _KEY_AND_VALUE.match(line[:1000])
    value = pair["value"] if pair else ""
    if indent.strip(" "):
        return "the line is indented with " + ("a tab" if "\t" in indent else "no-break spaces"), _INDENT
    if ":\xa0" in line:
        return "a colon is followed by a no-break space", "Type an ordinary space there."
    if "Unicode character escape" in problem:
        return "this escape is only half of a character", "Type the character itself."
    if "escape" in problem or "hexdecimal" in problem:
        return "in double quotes, a backslash starts an escape", "Double the backslash."
    if "quoted scalar" in context:
        return "this quote is never closed", "Add the closing quote."
    if "simple key" in context:
        return "this line lacks a colon followed by a space", "Write `key: value`, with an ordinary space."
    if "flow" in context:
        return "this bracket is not closed, or a comma is missing", f"Is it text? {_QUOTE_IT}"
    if "mapping values" in problem and re.search(r":(\s|$)", value):
        return "unquoted text contains a colon followed by a space", _QUOTE_IT
    if value[:1] in ("'", '"'):
        return "text goes on after its closing quote", 'Quote the whole text, and write inner quotes as \\".'
    if value and value[0] in "{[*&!|>%@`-?,":
        return f"unquoted text cannot start with {value[0]}", _QUOTE_IT
    if "mapping values" in problem or "block" in context:
        hint = "Line it up with its neighbours, and check that the line above has a space after its colon."
        return "this line's indentation does not fit the lines above", hint
    return problem, f"Check the line's indentation. Is it text? {_QUOTE_IT}"
