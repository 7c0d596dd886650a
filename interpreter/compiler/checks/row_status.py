"""Says of each row whether it is `rules`, only `text`, or `todo`."""

from ...compiled.operations import OPERATIONS, Nature
from ..core.unit import Unit

_ACTING = {op for op, operation in OPERATIONS.items() if operation.nature >= Nature.CHANGES} - {"say", "todo"}


def mark_rows(unit: Unit) -> None:
    graph = unit.rulebook.graph
    naming: dict[int, set[int]] = {}
    for function, node in graph.find("table"):
        naming.setdefault(node.ref, set()).add(function)
    acting = graph.calling(
        index for index, uses in enumerate(graph.uses) if not _ACTING.isdisjoint(uses.by_op)
    )
    for index, table in enumerate(unit.rulebook.tables):
        rows = [unit.things[row.thing] for row in table.rows]
        # A list of constants is a set of tags; any other field that the rows set is a value to look up.
        values = {
            it.index
            for row in rows
            for it in row.settings
            if not (it.type.tag == "list" and it.type.item.enum)
        }
        readers = graph.called_from(naming.get(index, ())) if values else set()
        is_looked_up = any(values & graph.uses[reader].refs("field") for reader in readers)
        for row, thing in zip(table.rows, rows, strict=True):
            assert thing.event and thing.event.entry.function is not None
            function = thing.event.entry.function
            if graph.uses[function].has("todo"):
                row.status = "todo"
            elif is_looked_up or function in acting:
                row.status = "rules"
