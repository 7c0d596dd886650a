"""The front door: from a folder, a compiled file or a bundled name to a rulebook that is ready to play.

`analysis` compiles a folder, and then runs the checks that need a game to be set up. `book_cache` spares all that
while nothing has changed.
"""

from os import PathLike, fspath

from ..compiled.documents import read_json
from ..compiled.verifying import verified
from ..diagnostics import RulebookError
from ..playing import Book
from ..sources.finding import find
from .book_cache import CacheEntry
from .source_map import SourceMap


def load(book: str | PathLike[str]) -> Book:
    """Raises `RulebookError`, whose `diagnostics` hold every fault found."""
    return load_with_sources(book)[0]


def load_with_sources(book: str | PathLike[str]) -> tuple[Book, SourceMap | None]:
    """A compiled file has no source map."""
    path = find(fspath(book))
    if not path.is_dir():
        loaded = Book(verified(read_json(path, "compiled rulebook"), str(path)), str(path))
        loaded.first_state()
        return loaded, None
    entry = CacheEntry(path)
    if recalled := entry.recall():
        return recalled
    from .analysis import (
        analyse,  # The compiler is slow to import, and a rulebook in the cache does without it.
    )

    unit, diagnostics, compiled = analyse(path)
    if compiled is None:
        raise RulebookError(diagnostics)
    compiled.warnings = diagnostics
    sources = SourceMap.of(unit.line_spans, unit.is_own)
    entry.store(compiled, sources)
    return compiled, sources
