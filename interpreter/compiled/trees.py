"""The one node type of compiled rules. docs/operations.md gives the meaning of each operation."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum
from typing import Any

from .types import Type

PARENTS_LINE = -1


class Privacy(IntEnum):
    """Who learns of a question's answer, or of a roll. A document ends the node's value with this many `!`."""

    PUBLIC = 0
    PRIVATE = 1
    SEALED = 2
    """The others do not even learn that the seat was asked."""


_WITH_PRIVACY = frozenset(["question", "ask_one", "ask_place", "offer", "roll"])


class Node:
    __slots__ = ("args", "at", "op", "privacy", "ref", "type", "value")

    def __init__(
        self,
        op: str,
        args: Sequence[Node] = (),
        ref: int = -1,
        value: Any = None,
        type: Type | None = None,
        at: int = PARENTS_LINE,
        privacy: Privacy = Privacy.PUBLIC,
    ) -> None:
        self.op = op
        self.args = args
        self.ref = ref
        """An index into the section of the rulebook that `op` refers to, or the number of a local."""
        self.value = value
        self.type = type
        self.at = at
        """An index into the rulebook's `lines`."""
        self.privacy = privacy

    def walk(self) -> Iterator[Node]:
        """Itself and all below it, each node before its operands."""
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending += node.args

    def with_args(self, args: Sequence[Node]) -> Node:
        return Node(self.op, args, self.ref, self.value, self.type, self.at, self.privacy)

    def with_lines(self, at: int) -> Node:
        """A copy in which each node has its own line, and so can be moved away from its parent."""
        at = at if self.at == PARENTS_LINE else self.at
        args = [arg.with_lines(at) for arg in self.args]
        return Node(self.op, args, self.ref, self.value, self.type, at, self.privacy)

    def to_json(self) -> dict[str, Any]:
        written: dict[str, Any] = {"op": self.op}
        if self.ref >= 0:
            written["ref"] = self.ref
        if self.value is not None:
            written["value"] = self.value + "!" * self.privacy if self.privacy else self.value
        if self.type is not None:
            written["type"] = str(self.type)
        if self.at != PARENTS_LINE:
            written["at"] = self.at
        if self.args:
            written["args"] = [arg.to_json() for arg in self.args]
        return written


def read_tree(written: dict[str, Any], read_type: Callable[[str], Type]) -> Node:
    get = written.get
    node = Node(
        written["op"],
        [read_tree(arg, read_type) for arg in written["args"]] if "args" in written else (),
        get("ref", -1),
        get("value"),
        read_type(written["type"]) if "type" in written else None,
        get("at", PARENTS_LINE),
    )
    if node.op in _WITH_PRIVACY and isinstance(marked := node.value, str):
        node.value = marked.rstrip("!")
        node.privacy = Privacy(min(len(marked) - len(node.value), Privacy.SEALED))
    return node
