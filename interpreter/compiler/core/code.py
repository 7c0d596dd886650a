"""Code as the compiler builds it. It differs from a finished `Node` in that its types still know their symbols."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ...compiled.trees import PARENTS_LINE, Node, Privacy
from .types import UNTYPED, Type


@dataclass(eq=False, slots=True)
class Code:
    op: str
    args: Sequence[Code] = ()
    ref: int = -1
    value: Any = None
    type: Type = UNTYPED
    at: int = PARENTS_LINE
    privacy: Privacy = Privacy.PUBLIC
    written: str | None = None
    """For an expression that may be `none`, how the rules write it, so that an error can name it."""

    def walk(self) -> Iterator[Code]:
        pending = [self]
        while pending:
            code = pending.pop()
            yield code
            pending += code.args

    def on_line(self, at: int) -> Code:
        return Code(self.op, self.args, self.ref, self.value, self.type, at, self.privacy, self.written)

    def finished(self, parents_line: int = PARENTS_LINE) -> Node:
        at = parents_line if self.at == PARENTS_LINE else self.at
        return Node(
            self.op,
            [arg.finished(at) for arg in self.args] if self.args else (),
            self.ref,
            self.value,
            None if self.type is UNTYPED else self.type.compiled,
            PARENTS_LINE if at == parents_line else at,
            self.privacy,
        )
