"""Says of each row whether it is `rules`, only `text`, or `todo`."""

from ..compiled.code import Code
from ..compiled.operations import OPERATIONS, Nature
from .unit import Unit


def reached(unit: Unit, function: int) -> list[Code]:
    """The code of a function, and of all the rules and values that it can call."""
    bodies: dict[int, set[int]] = {}
    for holder in unit.sections["kinds"] + unit.sections["things"]:
        for method in holder["methods"]:
            bodies.setdefault(method["event"], set()).add(method["function"])
    found, seen, pending = [], {function}, [function]
    while pending:
        for code in unit.sections["functions"][pending.pop()]["code"].walk():
            found.append(code)
            if code.op == "call":
                called = bodies.get(code.ref, {unit.sections["events"][code.ref]["function"]}) - {None} - seen
                seen |= called
                pending += called
    return found


def _fields_read(unit: Unit) -> dict[int, set[int]]:
    """For each table, the fields that are read by the rules that name it, or by what those call."""
    read: dict[int, set[int]] = {}
    for index, function in enumerate(unit.sections["functions"]):
        tables = {code.ref for code in function["code"].walk() if code.op == "table"}
        if tables and not function["example"]:
            fields = {code.ref for code in reached(unit, index) if code.op == "field"}
            for table in tables:
                read.setdefault(table, set()).update(fields)
    return read


def _acts(code: Code) -> bool:
    return OPERATIONS[code.op].nature >= Nature.CHANGES and code.op not in ("say", "todo")


def mark_rows(unit: Unit) -> None:
    read = _fields_read(unit)
    for index, table in enumerate(unit.sections["tables"]):
        rows = [unit.things[row["thing"]] for row in table["rows"]]
        # A list of constants is a set of tags; any other field that the rows set is a value to look up.
        values = {
            field.index
            for row in rows
            for field in row.settings
            if not (field.type.tag == "list" and field.type.item.enum)
        }
        for row, thing in zip(table["rows"], rows, strict=True):
            assert thing.event
            function = thing.event.entry["function"]
            if any(code.op == "todo" for code in unit.sections["functions"][function]["code"].walk()):
                row["status"] = "todo"
            elif values & read.get(index, set()) or any(map(_acts, reached(unit, function))):
                row["status"] = "rules"
