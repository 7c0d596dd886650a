"""What a rulebook's compiled code tells about how to show it."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from ..playing import Book

_MAY_BE_PRIVATE = ("ask_one", "question", "roll")
_WITH_AUDIENCE = ("say", "reveal")


def _operations(book: Book) -> Iterator[dict[str, Any]]:
    waiting = [function["code"] for function in book.document["functions"] if not function["example"]]
    while waiting:
        yield (code := waiting.pop())
        waiting += code.get("args", [])


def _is_private(code: dict[str, Any]) -> bool:
    if code["op"] in _WITH_AUDIENCE:
        return bool(code["args"][1]["op"] != "const")
    return code["op"] == "secretly" or (
        code["op"] in _MAY_BE_PRIVATE and str(code.get("value")).endswith("!")
    )


def has_private_knowledge(book: Book) -> bool:
    """Whether one seat can know what another does not. A deck that nobody sees is no such secret."""
    parts = [part for section in ("zones", "fields", "states") for part in book.document[section]]
    return (
        any(part["seen_by"] == "owner" for part in parts)
        or book.program.sees.hooks is not None
        or any(map(_is_private, _operations(book)))
    )


@lru_cache(maxsize=4)
def changing_fields(book: Book) -> frozenset[tuple[int, int | None]]:
    """Each field that a rule assigns, with the kind through which it does so, if that is known."""
    kinds = {kind.name: number for number, kind in enumerate(book.program.kinds)}
    return frozenset(
        (code["ref"], kinds.get(code["args"][0].get("type")))
        for code in _operations(book)
        if code["op"] == "set_field"
    )
