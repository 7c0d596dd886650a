"""Says of each row whether it is `rules`, only `text`, or `todo`."""

from ...compiled.code import Code
from ...compiled.operations import OPERATIONS, Nature
from ..core.unit import Unit


def _callees(unit: Unit, bodies: list[list[Code]]) -> list[set[int]]:
    """For each function, those that it calls."""
    functions = [{event["function"]} - {None} for event in unit.sections["events"]]
    for holder in unit.sections["kinds"] + unit.sections["things"]:
        for method in holder["methods"]:
            functions[method["event"]].add(method["function"])
    return [
        {called for code in body if code.op == "call" for called in functions[code.ref]} for body in bodies
    ]


def _spread(starts: set[int], edges: list[set[int]]) -> set[int]:
    found, pending = set(starts), list(starts)
    while pending:
        fresh = edges[pending.pop()] - found
        found |= fresh
        pending += fresh
    return found


def _acts(code: Code) -> bool:
    return OPERATIONS[code.op].nature >= Nature.CHANGES and code.op not in ("say", "todo")


def mark_rows(unit: Unit) -> None:
    if not unit.sections["tables"]:
        return
    functions = unit.sections["functions"]
    bodies = [list(function["code"].walk()) for function in functions]
    callees, callers = _callees(unit, bodies), [set[int]() for _ in bodies]
    naming: dict[int, set[int]] = {}
    for index, body in enumerate(bodies):
        for called in callees[index]:
            callers[called].add(index)
        for code in body:
            if code.op == "table" and not functions[index]["example"]:
                naming.setdefault(code.ref, set()).add(index)
    acting = _spread({index for index, body in enumerate(bodies) if any(map(_acts, body))}, callers)
    for index, table in enumerate(unit.sections["tables"]):
        rows = [unit.things[row["thing"]] for row in table["rows"]]
        # A list of constants is a set of tags; any other field that the rows set is a value to look up.
        values = {
            it.index
            for row in rows
            for it in row.settings
            if not (it.type.tag == "list" and it.type.item.enum)
        }
        readers = _spread(naming.get(index, set()), callees) if values else set()
        is_looked_up = any(
            code.op == "field" and code.ref in values for reader in readers for code in bodies[reader]
        )
        for row, thing in zip(table["rows"], rows, strict=True):
            assert thing.event
            function = thing.event.entry["function"]
            if any(code.op == "todo" for code in bodies[function]):
                row["status"] = "todo"
            elif is_looked_up or function in acting:
                row["status"] = "rules"
