"""Where the lines that a compiled rulebook quotes are on this machine."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Self

from ..diagnostics import Source, Span


class SourceMap(NamedTuple):
    files: Sequence[tuple[str, bool]]
    """Each file's path, and whether it is the rulebook's own and not its base's or a library's."""
    places: Sequence[tuple[int, int, int, int]]
    """For each of the rulebook's lines: its file's number, line, column and width."""

    @classmethod
    def of(cls, spans: Sequence[Span], is_own: Callable[[Span], bool]) -> Self:
        by_path = {span.source.path: span for span in spans}
        numbers = {path: number for number, path in enumerate(by_path)}
        files = [(path, is_own(span)) for path, span in by_path.items()]
        return cls(files, [(numbers[it.source.path], it.line, it.column, it.width) for it in spans])

    def span(self, at: int) -> Span:
        file, line, column, width = self.places[at]
        return Span(Source(self.files[file][0]), line, column, width)

    def is_own(self, at: int) -> bool:
        return self.files[self.places[at][0]][1]
