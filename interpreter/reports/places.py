"""From the lines that a compiled rulebook quotes to the files of a repository."""

import os
from pathlib import Path

from ..compiler import analyse
from ..diagnostics import Diagnostic, RulebookError, Source, Span
from ..loading import load
from ..playing import Book
from ..playing.errors import Link, link_at
from ..sources import find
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
        self._spans: dict[Link, Span] = {}
        self._own: set[Link] = set()
        folder = find(name)
        if not folder.is_dir():
            self.book: Book = load(name)
            return
        unit, diagnostics, book = analyse(folder)
        if book is None:
            raise RulebookError(diagnostics)
        self.book = book
        self._spans = {link_at(book.document, at): span for at, span in enumerate(unit.line_spans)}
        self._own = {link for link, span in self._spans.items() if unit.is_own(span)}

    def span(self, link: Link) -> Span:
        return self._spans.get(link) or Span(Source(link.file), link.line)

    def failure(self, outcome: Outcome, explanation: str) -> Diagnostic:
        """On the innermost line that this rulebook's authors can edit."""
        chain = outcome.failure.chain if outcome.failure else []
        link = next((link for link in chain if link in self._own), outcome.place)
        return Diagnostic("failed-example", f'"{outcome.name}": {explanation}', self.span(link))
