"""Parses a rules file, or recalls its tree: from memory in a process that checks again, else from the cache."""

import contextlib
import io
import pickle
from functools import cache
from hashlib import blake2b
from importlib.resources import files
from typing import Any

from .. import caching
from ..diagnostics import Source, Span
from ..syntax import Faults, nodes, parse_declarations

_WORTH_CACHING = 1000
_MOST_IN_MEMORY = 2000
_in_memory: dict[str, tuple[str, list[nodes.Node]]] = {}


@cache
def _parser_version() -> bytes:
    parts = [files("arbitre.grammar").joinpath("rules.lark"), files("arbitre.dice").joinpath("modifiers.py")]
    parts += sorted(
        (part for part in files("arbitre.syntax").iterdir() if part.is_file()), key=lambda part: part.name
    )
    return blake2b(b"".join(part.read_bytes() for part in parts)).digest()


class _Packer(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        return (Source, ("",)) if type(value) is Source else NotImplemented


def _recalled(content: bytes, source: Source) -> list[nodes.Node]:
    digest, packed = content[:64], content[64:]
    if blake2b(packed).digest() != digest:
        raise ValueError
    blank, declarations = pickle.loads(packed)
    blank.path, blank.lines = source.path, source.lines
    return list(declarations)


def _parsed(text: str, source: Source, faults: Faults) -> list[nodes.Node]:
    digest = blake2b(text.encode(errors="replace"), key=_parser_version(), digest_size=20)
    path = caching.entry_path(f"{digest.hexdigest()}.tree") if len(text) >= _WORTH_CACHING else None
    if path:
        with contextlib.suppress(OSError, ValueError):
            return _recalled(path.read_bytes(), source)
    reported = len(faults.diagnostics)
    declarations = parse_declarations(
        text, lambda line, column, width: Span(source, line, column, width), faults
    )
    if path and len(faults.diagnostics) == reported:
        with contextlib.suppress(RecursionError):
            _Packer(packed := io.BytesIO(), pickle.HIGHEST_PROTOCOL).dump((source, declarations))
            caching.store(path, blake2b(packed.getvalue()).digest() + packed.getvalue())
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
