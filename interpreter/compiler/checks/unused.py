"""What play can never reach or never reads. It is most often a slip: a missing call, or a misspelt name."""

from collections.abc import Iterator
from typing import Any

from ...compiled.code import Code
from ...compiled.verifying import FUNCTION_KEYS
from ..core.symbols import Event, Stored, Table, noun
from ..core.unit import Unit

_READS = {"field": "fields", "veil_field": "fields", "state": "states", "veil_state": "states"}
_READS |= {"zone": "zones", "zone_of": "zones"}


def _roots(entry: Any) -> Iterator[int | Code]:
    """The functions and first values that an entry of the document points to."""
    if isinstance(entry, Code):
        yield entry
    elif isinstance(entry, list):
        for item in entry:
            yield from _roots(item)
    elif isinstance(entry, dict):
        for key, value in entry.items():
            if key in FUNCTION_KEYS and isinstance(value, int):
                yield value
            elif key != "methods":
                yield from _roots(value)


class _Reach:
    """Follows the rules from where play and examples start."""

    def __init__(self, unit: Unit) -> None:
        self._sections = unit.sections
        self._methods: dict[int, list[int]] = {}
        for holder in unit.sections["kinds"] + unit.sections["things"]:
            for method in holder["methods"]:
                self._methods.setdefault(method["event"], []).append(method["function"])
        self._event_of = {event["thing"]: index for index, event in enumerate(unit.sections["events"])}
        self._functions: set[int] = set()
        self.events: set[int] = set()
        self.tables: set[int] = set()
        self.read: set[tuple[str, int]] = set()
        self.assigned: set[tuple[str, int]] = set()

    def follow(self, entry: Any) -> None:
        pending = list(_roots(entry))
        while pending:
            root = pending.pop()
            if isinstance(root, int):
                if root in self._functions:
                    continue
                self._functions.add(root)
                root = self._sections["functions"][root]["code"]
            pending += self._visit(root, None)

    def event(self, index: int) -> list[int | Code]:
        if index in self.events:
            return []
        self.events.add(index)
        return [*_roots(self._sections["events"][index]), *self._methods.get(index, ())]

    def _visit(self, code: Code, target: tuple[str, int] | None) -> list[int | Code]:
        """Reading what is being assigned, as `+=` does, is no use of it."""
        found: list[int | Code] = []
        if code.op in _READS and (_READS[code.op], code.ref) != target:
            self.read.add((_READS[code.op], code.ref))
        elif code.op in ("set_field", "set_state"):
            target = (f"{code.op[4:]}s", code.ref)
            self.assigned.add(target)
        elif code.op in ("call", "offer"):
            found += self.event(code.ref)
        elif code.op in ("invoke", "expect_odds", "ask_place"):
            found.append(code.ref)
        elif code.op == "table" and code.ref not in self.tables:
            self.tables.add(code.ref)
            for row in self._sections["tables"][code.ref]["rows"]:
                found += self.event(self._event_of[row["thing"]])
        for arg in code.args:
            found += self._visit(arg, target)
        return found


def _warn_stored(unit: Unit, stored: Stored, reach: _Reach) -> None:
    key = (stored.section, stored.index)
    is_flavour = stored.type.plain.tag == "text" and key not in reach.assigned
    if key not in reach.read and not is_flavour:
        verb = "used" if stored.section == "zones" else "read"
        message = f"The {noun(stored)} `{stored.name}` is never {verb} by any rule."
        unit.report(
            f"never-{verb}", message, stored.node.name.span, "Use it in a rule, or remove it.", "warning"
        )


def check(unit: Unit, document: dict[str, Any]) -> None:
    if document["start"] is None:
        return  # Tables and cards with no game are there to be rolled and read by people.
    sections, reach = unit.sections, _Reach(unit)
    in_play = [
        entry for section in ("hooks", "actions") for entry in sections[section] if not entry["example"]
    ]
    starts = [document["start"], *[entry["event"] for entry in in_play if "menus" in entry]]
    starts += [event.index for event in unit.events if event.entry["anytime"]]
    for index in starts:
        reach.follow([{"function": root} if isinstance(root, int) else root for root in reach.event(index)])
    reach.follow([in_play, document["board"], {key: document[key] for key in ("summary", "rating")}])
    reach.follow([sections[section] for section in ("kinds", "things", "states", "conditions")])
    symbols = [*unit.names.values(), *[member for kind in unit.kinds for member in kind.members.values()]]
    for symbol in symbols:
        if isinstance(symbol, Table) and symbol.index not in reach.tables:
            hint = f"Write `roll {symbol.name}` in a rule that play reaches."
            unit.report(
                "never-rolled", f"The table `{symbol.name}` is never rolled.", symbol.span, hint, "warning"
            )
        elif isinstance(symbol, Event) and symbol.sort == "menu" and symbol.index not in reach.events:
            hint = f"Write `offer {symbol.name} to …` in a phase, or mark it `anytime`."
            unit.report(
                "never-offered", f"The menu `{symbol.name}` is never offered.", symbol.span, hint, "warning"
            )
    reach.follow(sections["invariants"])
    for symbol in symbols:
        if isinstance(symbol, Stored):
            _warn_stored(unit, symbol, reach)
    reach.follow([sections[section] for section in ("examples", "hooks", "actions", "fields")])
    for symbol in symbols:
        if (
            isinstance(symbol, Event)
            and symbol.sort in ("rule", "phase", "value")
            and symbol.index not in reach.events
        ):
            message = f"The {symbol.sort} `{symbol.name}` is never used."
            unit.report(
                "never-used", message, symbol.span, "Call it from another rule, or remove it.", "warning"
            )
