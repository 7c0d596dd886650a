"""The one shape that every complaint about a user's files takes."""

import difflib
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Severity = Literal["error", "warning"]

_WIDEST_EXCERPT = 160


@dataclass(eq=False)
class Source:
    """A user's file: the path to show, and its lines for excerpts."""

    path: str
    lines: list[str] = field(default_factory=list, repr=False)


class Span(NamedTuple):
    """A place in a file. Lines and columns count from 1; in a sheet they are the row and the cell."""

    source: Source
    line: int = 1
    column: int = 1
    width: int = 1

    def __str__(self) -> str:
        return f"{self.source.path}:{self.line}"


@dataclass(frozen=True)
class Diagnostic:
    code: str
    message: str
    span: Span
    hint: str = ""
    severity: Severity = "error"

    @property
    def file(self) -> str:
        return self.span.source.path

    @property
    def line(self) -> int:
        return self.span.line

    @property
    def column(self) -> int:
        return self.span.column

    @property
    def source_line(self) -> str:
        lines = self.span.source.lines
        return lines[self.line - 1] if 0 < self.line <= len(lines) else ""

    def to_json(self) -> dict[str, object]:
        names = ("code", "severity", "message", "file", "line", "column", "source_line", "hint")
        return {name: getattr(self, name) for name in names}

    def __str__(self) -> str:
        lines = [f"{self.file}:{self.line}:{self.column}: {self.severity}: {self.message} [{self.code}]"]
        if self.source_line.strip():
            start = max(0, self.column - _WIDEST_EXCERPT // 2)
            excerpt = self.source_line.replace("\t", " ")[start : start + _WIDEST_EXCERPT]
            indent = self.column - 1 - start
            width = max(1, min(self.span.width, len(excerpt) - indent))
            lines += [f"    {excerpt}", f"    {' ' * indent}{'^' * width}"]
        if self.hint:
            lines.append(f"    hint: {self.hint}")
        return "\n".join(printable(line) for line in lines)


class ArbitreError(Exception):
    """A fault in what the user gave. Its text is ready to be shown."""


class RulebookError(ArbitreError):
    """A user's files have faults, all of which are in `diagnostics`."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = list(diagnostics)
        super().__init__("\n".join(map(str, self.diagnostics)))


def fault(code: str, message: str, span: Span, hint: str) -> RulebookError:
    """An error with a single diagnostic, ready to be raised."""
    return RulebookError([Diagnostic(code, message, span, hint)])


def printable(text: str) -> str:
    """`text` with its control characters spelt out, so that it cannot steer a terminal."""
    if text.isprintable():
        return text
    return "".join(ascii(sign)[1:-1] if _steers(sign) else sign for sign in text.replace("\t", " "))


def _steers(sign: str) -> bool:
    reorders = "\u202a" <= sign <= "\u202e" or "\u2066" <= sign <= "\u2069"
    return reorders or (sign != "\n" and unicodedata.category(sign) in ("Cc", "Cs"))


def folded(name: str) -> str:
    """`name` without case or accents, for forgiving comparisons."""
    signs = unicodedata.normalize("NFKD", name.casefold().replace("œ", "oe").replace("æ", "ae"))
    return "".join(sign for sign in signs if not unicodedata.combining(sign))


def did_you_mean(name: str, known: Iterable[str], otherwise: str) -> str:
    """A hint that names the closest known name, if one is close."""
    by_folded = {folded(candidate): candidate for candidate in known if candidate != name}
    close = difflib.get_close_matches(folded(name), by_folded, n=1, cutoff=0.7)
    return f"Did you mean `{by_folded[close[0]]}`?" if close else otherwise
