"""Sets a game up, and holds every thing to its kind's schema and to its fields' conditions."""

from collections.abc import Callable, Sequence
from typing import Any

import jsonschema_rs

from ..compiler.core import symbols
from ..compiler.core.unit import Unit
from ..diagnostics import Span
from ..playing import Book, RuleError
from ..playing.records import record_of, record_schema
from ..runtime.errors import rule_error
from ..runtime.limits import SETUP_STEPS
from ..runtime.state import State
from ..runtime.values import Thing


def _report_rule_error(unit: Unit, book: Book, error: RuleError) -> None:
    places = {book.rulebook.line_at(at): at for at in range(len(book.rulebook.lines))}
    span = unit.line_spans[places[error.chain[-1]] if error.chain else 0]
    unit.report("set-up-fails", error.message, span, "This is worked out when a game is set up.")


def _place(symbol: symbols.Thing | symbols.Kind, field: symbols.Stored, key: Any = None) -> tuple[Span, str]:
    """Where the value was written, and how a spreadsheet calls that cell."""
    cells = symbol.cells.get(field, []) if isinstance(symbol, symbols.Thing) else []
    if cells:
        cell = cells[key] if len(cells) > 1 and isinstance(key, int) else cells[0]
        return cell.span, f" ({cell.place})" if cell.place else ""
    holders: Sequence[symbols.Thing | symbols.Kind] = (
        [symbol, *symbol.kind.lineage] if isinstance(symbol, symbols.Thing) else symbol.lineage
    )
    return next((holder.settings[field] for holder in holders if field in holder.settings), symbol.span), ""


def _check_thing(
    unit: Unit, state: State, thing: Thing, symbol: symbols.Thing | symbols.Kind, validator: Any
) -> None:
    fields = {
        it.name: it
        for it in unit.kinds[thing.origin.kind].all_members().values()
        if isinstance(it, symbols.Stored) and it.section == "fields"
    }
    record = record_of(state, thing)
    for error in validator.iter_errors(record):
        name, *inner = error.instance_path
        field, value = fields[name], record[name]
        key = [str(key) for key in value].index(str(inner[0])) if inner and isinstance(value, dict) else None
        span, cell = _place(symbol, field, key)
        entry = unit.rulebook.fields[field.index]
        allowed = f"{entry.min}..{entry.max}"
        message = f"`{thing.origin.name}` has {error.instance} for `{name}`, outside {allowed}{cell}."
        unit.report("out-of-range", message, span, f"Correct it, or widen the range at {field.span}.")
    for field in fields.values():
        condition = unit.rulebook.fields[field.index].check
        if condition is not None and not state.program.functions[condition](state, 0, thing):
            span, cell = _place(symbol, field)
            message = (
                f"The `{field.name}` of `{thing.origin.name}` does not meet the field's condition{cell}."
            )
            unit.report("out-of-range", message, span, f"The condition is at {field.span}.")


def check(unit: Unit, book: Book, checkpoint: Callable[[], None]) -> bool:
    """False if no game can be set up."""
    try:
        state = book.first_state().clone()
    except RuleError as error:
        _report_rule_error(unit, book, error)
        return False
    state.fuel = SETUP_STEPS
    validators: dict[int, Any] = {}
    pairs: list[tuple[Thing, symbols.Thing | symbols.Kind]] = [
        (state.players[0], unit.kinds[state.players[0].origin.kind])
    ]
    pairs += [
        (thing, symbol)
        for symbol, copies in zip(unit.things, book.program.things, strict=True)
        for thing in copies
    ]
    for thing, symbol in pairs:
        checkpoint()
        if thing.origin.kind not in validators:
            validators[thing.origin.kind] = jsonschema_rs.validator_for(
                record_schema(book.rulebook, thing.origin.kind)
            )
        try:
            _check_thing(unit, state, thing, symbol, validators[thing.origin.kind])
        except Exception as error:
            _report_rule_error(unit, book, rule_error(state, error, None))
            break
    return True
