"""The front door: from a folder, a compiled file or a bundled name to a rulebook."""

from os import PathLike, fspath

from ..compiled.documents import read_json
from ..compiled.verifying import verify
from ..compiler import compile_folder
from ..playing import Book
from ..sources import find


def load(book: str | PathLike[str]) -> Book:
    """Raises `RulebookError`, whose `diagnostics` hold every fault found."""
    path = find(fspath(book))
    if path.is_dir():
        return compile_folder(path)
    document = read_json(path, "compiled rulebook")
    verify(document, str(path))
    loaded = Book(document, str(path))
    loaded.first_state()
    return loaded
