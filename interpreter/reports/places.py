"""From the lines that a compiled rulebook quotes to the files of a repository."""

import os
from functools import cached_property
from pathlib import Path

from ..compiled.rulebook import SourceLine
from ..diagnostics import Diagnostic, Source, Span
from ..loading import load_with_sources
from ..trials import Outcome


def repository_path(file: str) -> Path:
    """From the checkout's root on GitHub, and elsewhere from the current folder. Absolute if it lies outside."""
    path = Path(os.path.realpath(file.replace("\0", "")))
    for root in (Path(os.environ.get("GITHUB_WORKSPACE", "")).resolve(), Path.cwd().resolve()):
        if path.is_relative_to(root):
            return path.relative_to(root)
    return path


class PlacedBook:
    """A rulebook that knows where its lines are on disk. Raises `RulebookError`, as `load` does."""

    def __init__(self, name: str) -> None:
        self.book, self._sources = load_with_sources(name)

    @cached_property
    def _numbers(self) -> dict[SourceLine, int]:
        return {self.book.rulebook.line_at(at): at for at in range(len(self.book.rulebook.lines))}

    def span(self, place: SourceLine) -> Span:
        return (
            self._sources.span(self._numbers[place])
            if self._sources
            else Span(Source(place.file), place.line)
        )

    def failure(self, outcome: Outcome, explanation: str) -> Diagnostic:
        """On the innermost line that this rulebook's authors can edit."""
        chain = outcome.failure.chain if outcome.failure else []
        own = [place for place in chain if self._sources and self._sources.is_own(self._numbers[place])]
        span = self.span(own[0] if own else outcome.place)
        return Diagnostic("failed-example", f'"{outcome.name}": {explanation}', span)
