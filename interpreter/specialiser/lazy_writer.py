"""Writes each function when it is first called, since one game or one check uses few of a large rulebook's.

A function starts as a stub, and is given its real code in place. So whatever already points to it stays right.
"""

import ast
import threading
import warnings
from types import CodeType, FunctionType
from typing import Any

from ..compiled.survey import Survey
from ..compiled.trees import Node
from ..runtime.program import GENERATED, Program
from .expressions import function_name
from .functions import FunctionWriter
from .objects import Objects


def _stub(*arguments: Any, writer: "LazyWriter", index: int) -> Any:
    return writer.written(index)(*arguments)


def _compiled(function: ast.stmt) -> CodeType:
    # Python would warn of such things as `1 is None`, in code that no user has seen.
    with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
        return compile(ast.Module([function], []), GENERATED, "exec")


class LazyWriter:
    def __init__(self, survey: Survey, objects: Objects, program: Program) -> None:
        self._survey, self._objects, self._program = survey, objects, program
        self._lock = threading.Lock()
        self.functions: dict[int, FunctionType] = {}
        self._parts: dict[Node, FunctionType] = {}
        for index in survey.uses:
            self.functions[index] = FunctionType(_stub.__code__, objects.namespace, function_name(index))
            self.functions[index].__kwdefaults__ = {"writer": self, "index": index}

    def written(self, index: int) -> FunctionType:
        function, name = self.functions[index], function_name(index)
        with self._lock:
            if function.__code__ is _stub.__code__:
                writer, made = FunctionWriter(self._survey, self._objects, index), dict[str, Any]()
                exec(_compiled(writer.write()), self._objects.namespace, made)
                self._program.pause_sites |= {(name, step): line for step, line in writer.pause_lines.items()}
                function.__defaults__, function.__code__ = made[name].__defaults__, made[name].__code__
        return function

    def part(self, index: int, node: Node) -> FunctionType:
        """One expression of a function that cannot pause, as a function of the same parameters."""
        with self._lock:
            if node not in self._parts:
                writer, made = FunctionWriter(self._survey, self._objects, index, node), dict[str, Any]()
                exec(_compiled(writer.write()), self._objects.namespace, made)
                self._parts[node] = made[function_name(index)]
        return self._parts[node]

    def write_all(self) -> None:
        for index in self.functions:
            self.written(index)
