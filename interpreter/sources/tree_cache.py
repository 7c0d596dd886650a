"""Parses a rules file, or recalls its tree: from memory in a process that checks again, else from the cache."""

import contextlib
import io
import pickle
import sys
from hashlib import blake2b
from typing import Any

from .. import caching
from ..diagnostics import Source, Span
from ..engine_digest import engine_digest
from ..syntax import Faults, nodes, parse_declarations

_WORTH_CACHING = 1000
_MOST_IN_MEMORY = 2000
_in_memory: dict[str, tuple[str, list[nodes.Node]]] = {}


class _Packer(pickle.Pickler):
    """Leaves out the file's path and lines, so that an entry serves any file with the same text."""

    def reducer_override(self, value: Any) -> Any:
        return (Source, ("",)) if type(value) is Source else NotImplemented


def _parsed(text: str, source: Source, faults: Faults) -> list[nodes.Node]:
    name = f"{blake2b(text.encode(errors='surrogatepass'), digest_size=20).hexdigest()}.tree"
    is_cached, inputs = len(text) >= _WORTH_CACHING, f"{engine_digest()} {sys.version}".encode()
    if is_cached and (packed := caching.recall(name, inputs)):
        blank, recalled = pickle.loads(packed)
        blank.path, blank.lines = source.path, source.lines
        return list(recalled)
    reported = len(faults.diagnostics)
    declarations = parse_declarations(
        text, lambda line, column, width: Span(source, line, column, width), faults
    )
    if is_cached and len(faults.diagnostics) == reported:
        with contextlib.suppress(RecursionError):
            _Packer(stream := io.BytesIO(), pickle.HIGHEST_PROTOCOL).dump((source, declarations))
            caching.store(name, stream.getvalue(), inputs)
    return declarations


def declarations_of(path: str, text: str, faults: Faults) -> list[nodes.Node]:
    """The trees are shared between runs, so nothing may change them."""
    if path in _in_memory and _in_memory[path][0] == text:
        return _in_memory[path][1]
    reported = len(faults.diagnostics)
    declarations = _parsed(text, Source(path, text.split("\n")), faults)
    if len(faults.diagnostics) == reported:
        if len(_in_memory) >= _MOST_IN_MEMORY:
            _in_memory.clear()
        _in_memory[path] = (text, declarations)
    return declarations
