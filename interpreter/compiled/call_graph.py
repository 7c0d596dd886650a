"""What each function of a rulebook uses, and which functions it calls.

This is the only pass over all the compiled code. The compiler's checks, the `survey` and the front ends ask it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from .operations import OPERATIONS
from .trees import Node

if TYPE_CHECKING:
    from .rulebook import Rulebook

_NAMING_FUNCTIONS = [op for op, operation in OPERATIONS.items() if operation.section == "functions"]


class Uses:
    """The nodes of one tree, by operation."""

    __slots__ = ("by_op",)

    def __init__(self, root: Node) -> None:
        self.by_op: dict[str, list[Node]] = defaultdict(list)
        by_op, nodes = self.by_op, [root]
        for node in nodes:
            by_op[node.op].append(node)
            nodes += node.args

    def has(self, *ops: str) -> bool:
        return not self.by_op.keys().isdisjoint(ops)

    def nodes(self, *ops: str) -> list[Node]:
        return [node for op in ops for node in self.by_op.get(op, ())]

    def refs(self, *ops: str) -> set[int]:
        return {node.ref for op in ops for node in self.by_op.get(op, ())}


def _spread(starts: Iterable[int], edges: Sequence[set[int]]) -> set[int]:
    found = set(starts)
    pending = list(found)
    while pending:
        fresh = edges[pending.pop()] - found
        found |= fresh
        pending += fresh
    return found


class CallGraph:
    def __init__(self, rulebook: Rulebook) -> None:
        self.rulebook = rulebook
        self.uses = [Uses(function.code) for function in rulebook.functions]
        self.implementations = [set() if it.function is None else {it.function} for it in rulebook.events]
        """For each event, the functions that may run as its body. A method has one for each override."""
        for holder in rulebook.kinds_and_things:
            for method in holder.methods:
                self.implementations[method.event].add(method.function)

    @cached_property
    def operations(self) -> set[str]:
        """Those that any function uses."""
        return {op for uses in self.uses for op in uses.by_op}

    def find(self, op: str, with_examples: bool = False) -> Iterator[tuple[int, Node]]:
        """Each node of one operation, with the function that holds it."""
        for index, (uses, function) in enumerate(zip(self.uses, self.rulebook.functions, strict=True)):
            if op in uses.by_op and (with_examples or not function.example):
                yield from ((index, node) for node in uses.by_op[op])

    @cached_property
    def callees(self) -> list[set[int]]:
        """For each function, those that it calls directly. Hooks are not counted."""
        return [
            uses.refs("invoke").union(*[self.implementations[event] for event in uses.refs("call")])
            for uses in self.uses
        ]

    @cached_property
    def callers(self) -> list[set[int]]:
        callers = [set[int]() for _ in self.uses]
        for caller, callees in enumerate(self.callees):
            for callee in callees:
                callers[callee].add(caller)
        return callers

    def called_from(self, functions: Iterable[int]) -> set[int]:
        """These functions, and all that they call at any depth."""
        return _spread(functions, self.callees)

    def calling(self, functions: Iterable[int]) -> set[int]:
        """These functions, and all that call them at any depth."""
        return _spread(functions, self.callers)


class Reach:
    """All that can run from some starting points: what they call, the menus that they offer, the tables that they name."""

    def __init__(self, graph: CallGraph) -> None:
        self._graph, self._rulebook = graph, graph.rulebook
        self._event_of = {event.thing: index for index, event in enumerate(graph.rulebook.events)}
        self._functions: set[int] = set()
        self.events: set[int] = set()
        self.tables: set[int] = set()
        self.trees: list[Uses] = []

    def add(
        self, functions: Iterable[int | None] = (), events: Iterable[int] = (), trees: Iterable[Node] = ()
    ) -> None:
        pending = [*map(Uses, trees), *self._new_functions(functions), *self._new_events(events)]
        while pending:
            self.trees.append(uses := pending.pop())
            tables = uses.refs("table") - self.tables
            self.tables |= tables
            rows = [
                self._event_of[row.thing] for table in tables for row in self._rulebook.tables[table].rows
            ]
            pending += self._new_events([*uses.refs("call", "offer"), *rows])
            pending += self._new_functions(uses.refs(*_NAMING_FUNCTIONS))

    def _new_functions(self, functions: Iterable[int | None]) -> list[Uses]:
        fresh = {index for index in functions if index is not None and index not in self._functions}
        self._functions |= fresh
        return [self._graph.uses[index] for index in fresh]

    def _new_events(self, events: Iterable[int]) -> list[Uses]:
        fresh = set(events) - self.events
        self.events |= fresh
        return self._new_functions(
            function
            for event in fresh
            for function in (*self._rulebook.events[event].functions, *self._graph.implementations[event])
        )
