"""The one node type of compiled rules."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(eq=False, slots=True)
class Code:
    op: str
    args: Sequence[Code] = ()
    ref: int = -1
    """An index into the section of the document that `op` refers to, or the number of a local."""
    value: Any = None
    type: Any = None
    """The type of an expression. It is written as its `str`."""
    at: int = -1
    """An index into the document's `lines`; left out when it is the parent's."""

    def walk(self) -> Iterator[Code]:
        pending = [self]
        while pending:
            code = pending.pop()
            yield code
            pending += code.args

    def to_json(self, at: int = -1) -> dict[str, Any]:
        node: dict[str, Any] = {"op": self.op}
        if self.ref >= 0:
            node["ref"] = self.ref
        if self.value is not None:
            node["value"] = self.value
        if self.type is not None:
            node["type"] = str(self.type)
        if self.at not in (-1, at):
            node["at"] = at = self.at
        if self.args:
            node["args"] = [arg.to_json(at) for arg in self.args]
        return node

    @staticmethod
    def from_json(node: dict[str, Any], at: int = 0) -> Code:
        at = node.get("at", at)
        args = [Code.from_json(arg, at) for arg in node.get("args", ())]
        return Code(node["op"], args, node.get("ref", -1), node.get("value"), node.get("type"), at)
