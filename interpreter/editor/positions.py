"""The compiler counts code points of the NFC text. An editor counts its own units, in the text as it was typed."""

import contextlib
import re
from bisect import bisect_right
from collections.abc import Callable, Mapping
from pathlib import Path

from lsprotocol import types

from ..diagnostics import Source, Span
from ..sheets.decoding import normalised

_LINE_END = re.compile(r"\r\n|\r|\n")


def as_compiled(text: str) -> str:
    return normalised(text.replace("\ufeff", ""))


def _longest_prefix(line: str, length: int, measure: Callable[[str], int]) -> str:
    return line[: bisect_right(range(1, len(line) + 1), length, key=lambda end: measure(line[:end]))]


class Positions:
    """For one state of the open files. Others are read from disk."""

    def __init__(self, texts: Mapping[Path, str], count_units: Callable[[str], int]) -> None:
        self._texts, self._count_units = texts, count_units
        self._lines: dict[Path, list[str]] = {}
        self._paths: dict[str, Path] = {}

    def path(self, source: Source) -> Path:
        if source.path not in self._paths:
            self._paths[source.path] = Path(source.path).resolve()
        return self._paths[source.path]

    def lines(self, path: Path) -> list[str]:
        """As typed. None for a closed file that is not in UTF-8."""
        if path not in self._lines:
            text = self._texts.get(path)
            if text is None and path.is_file():
                with contextlib.suppress(OSError, ValueError):
                    text = path.read_bytes().decode("utf-8-sig")
            self._lines[path] = [] if text is None else _LINE_END.split(text)
        return self._lines[path]

    def column(self, path: Path, position: types.Position) -> int:
        """The compiler's column of the sign just after `position`."""
        line = "".join(self.lines(path)[position.line : position.line + 1])
        return len(as_compiled(_longest_prefix(line, position.character, self._count_units))) + 1

    def range(self, span: Span) -> types.Range:
        lines = self.lines(self.path(span.source)) or span.source.lines
        row = max(0, span.line - 1)
        line = "".join(lines[row : row + 1])

        def position(length: int) -> types.Position:
            before = _longest_prefix(line, length, lambda text: len(as_compiled(text)))
            return types.Position(row, self._count_units(before))

        return types.Range(position(span.column - 1), position(span.column - 1 + span.width))
