"""Every total that a table's dice can roll has one row, and every row can be reached."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from ...compiled.trees import Node
from ...dice import Dice, DiceError, Die, combined, parse_compiled, pool, totals
from ..core.symbols import Table
from ..core.totals import ENDLESS, Range
from ..core.unit import Unit

_MOST_NAMED = 12


def constant_dice(code: Node, unit: Unit) -> Any:
    """Dice that need no game. A die's symbols all count as nothing."""
    if code.op == "die":
        die = unit.rulebook.dice[code.ref]
        return Die(
            die.name,
            tuple(face.value if face.op == "const" else "symbol" for face in die.faces) or (0,),
        )
    always_compounds = not unit.counts_extra_dice
    if code.op in ("const", "notation"):
        return code.value if code.op == "const" else parse_compiled(code.value, always_compounds)
    operands = [constant_dice(arg, unit) for arg in code.args]
    if code.op == "pool":
        return pool(operands[0], operands[1], code.value, always_compounds)
    return combined(code.value, *operands)


def _named(ranges: list[Range]) -> str:
    def words(low: float, high: float) -> str:
        if abs(low) == ENDLESS or abs(high) == ENDLESS:
            return f"{high} or less" if low == -ENDLESS else f"{low} or more"
        return f"{low}" if low == high else f"{low}, {high}" if high == low + 1 else f"{low} to {high}"

    return ", ".join(words(*pair) for pair in ranges[:_MOST_NAMED]) + ", …" * (len(ranges) > _MOST_NAMED)


def _runs(numbers: Iterable[int]) -> list[Range]:
    runs: list[Range] = []
    for number in numbers:
        if runs and runs[-1][1] == number - 1:
            runs[-1] = (runs[-1][0], number)
        else:
            runs.append((number, number))
    return runs


def _check_overlaps(unit: Unit, table: Table) -> bool:
    reported = len(unit.faults.diagnostics)
    spans = sorted((*ends, row.thing) for row in table.entry.rows for ends in row.ranges)
    widest = spans[:1]
    for _, (low, high, thing) in pairwise(spans):
        _, reach, other = widest[0]
        if low <= reach:
            first, second = (unit.things[index] for index in sorted((thing, other)))
            message = f"In `{table.name}`, two rows are for {_named([(low, min(high, reach))])}."
            unit.report(
                "table-overlap",
                message,
                second.span,
                f"The other is at {first.span}. Give each total one row.",
            )
        if high > reach:
            widest = [(low, high, thing)]
    return len(unit.faults.diagnostics) > reported


def _check_reach(unit: Unit, table: Table, rolled: list[Dice]) -> set[int]:
    """Gives the rows that the dice alone can reach."""
    spans = sorted((*ends, row.thing) for row in table.entry.rows for ends in row.ranges)
    reached = set()
    for dice in rolled:
        missing, place = [], 0
        for total in totals(dice):
            while place < len(spans) and spans[place][1] < total:
                place += 1
            if place < len(spans) and spans[place][0] <= total:
                reached.add(spans[place][2])
            else:
                missing.append(total)
        if missing and not (table.entry.nearest and spans) and not unit.faults.doubtful & {table.name}:
            message = f"`{table.name}` has no row for {_named(_runs(missing))}, which {dice} can roll."
            hint = (
                "Add a row; or a `todo` row, if the text gives none; or write `with nearest` after the dice."
            )
            unit.report("table-gap", message, table.span, hint)
    return reached


def _other_dice(unit: Unit) -> dict[int, list[Dice]]:
    """The constant dice that rules roll each table `with`."""
    found: dict[int, list[Dice]] = {}
    for _, roll in unit.rulebook.graph.find("roll"):
        dice, _, table = roll.args[:3]
        if table.op == "table" and all(part.op in ("const", "pool", "die") for part in dice.walk()):
            found.setdefault(table.ref, []).append(constant_dice(dice, unit))
    return found


def _always_sends_to(unit: Unit, thing: int) -> set[int]:
    """The tables that resolving a row rolls and resolves, whatever happens."""
    event = unit.things[thing].event
    if event is None or event.entry.function is None or event.entry.requirements:
        return set()
    sent = set()
    rolls: dict[int, int | None] = {}
    for statement in unit.rulebook.functions[event.entry.function].code.args:
        if any(code.op in ("return", "stop", "finish") for code in statement.walk()):
            break
        if statement.op not in ("let", "resolve"):
            continue
        source = statement.args[0]
        while source.op in ("some", "row_rolled"):
            source = source.args[0]
        table = source.args[2].ref if source.op == "roll" and source.args[2].op == "table" else None
        table = rolls.get(source.ref) if source.op == "local" else table
        if statement.op == "let":
            rolls[statement.ref] = table
        elif table is not None:
            sent.add(table)
    return sent


def _check_endless(unit: Unit, reachable: dict[Table, set[int]]) -> None:
    sends = {table.index: [_always_sends_to(unit, row) for row in rows] for table, rows in reachable.items()}
    endless = {index for index, rows in sends.items() if rows}
    while ending := {index for index in endless if any(not row & endless for row in sends[index])}:
        endless -= ending
    for table in reachable:
        if table.index in endless:
            others = sorted(
                {unit.rulebook.tables[index].name for row in sends[table.index] for index in row & endless}
                - {table.name}
            )
            where = f"on to `{others[0]}`, and never ends" if others else "back to it"
            unit.report(
                "table-endless",
                f"Every row of `{table.name}` sends {where}.",
                table.span,
                "Give it a row that ends the rolling.",
            )


def check(unit: Unit) -> None:
    reachable, other_dice = {}, _other_dice(unit)
    for table in unit.names.values():
        if not isinstance(table, Table) or not table.entry.dice:
            continue
        overlaps = _check_overlaps(unit, table)
        try:
            rolled = [constant_dice(code, unit) for code in table.entry.dice] + other_dice.get(
                table.index, []
            )
            reached = _check_reach(unit, table, list(dict.fromkeys(rolled)))
        except DiceError as error:
            unit.report("bad-dice", error.message, table.span, error.hint)
            continue
        every_row = {row.thing for row in table.entry.rows}
        reachable[table] = every_row if table.entry.modifiers or table.entry.nearest else reached
        for row in table.entry.rows:
            if row.thing not in reached and not table.entry.modifiers and not overlaps:
                message = (
                    f"{rolled[0]} never rolls {_named(row.ranges)}, so only a modifier can reach this row."
                )
                hint = "If the table takes modifiers, write `with modifiers` after its dice."
                unit.report("row-unreachable", message, unit.things[row.thing].span, hint, "warning")
    _check_endless(unit, reachable)
