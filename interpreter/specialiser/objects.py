"""The things, zones, dice and constants of a rulebook, and the names by which generated code reaches them."""

from typing import Any

from ..compiled.code import Code
from ..compiled.operations import OPERATIONS
from ..compiled.survey import Survey
from ..dice import Die, parse, pool
from ..runtime.chance import combined
from ..runtime.program import Event, Origin, Program, Slot
from ..runtime.values import Constant, Table, Thing, Zone
from .templates import NAMES

_NAMED_LITERALS = ("constant", "thing", "die", "table", "zone")


class NotLiteral(Exception):
    pass


class Objects:
    def __init__(self, survey: Survey, program: Program) -> None:
        self._program = program
        document = survey.document
        self.namespace: dict[str, Any] = dict(NAMES)
        self._names: dict[int, str] = {}
        self.kinds = {entry["name"] for entry in document["kinds"]}
        self.own_labels = {"int", *[entry["name"] for entry in document["enums"]]}
        """The types whose values can stand as options just as they are."""
        enums = [enum["name"] for enum in document["enums"]]
        program.constants = [
            Constant(f"{enums[entry['enum']]}.{entry['name']}", entry["name"], entry["label"])
            for entry in document["constants"]
        ]
        self.dice = [
            Die(entry["name"], tuple(self.literal(Code.from_json(face)) for face in entry["faces"]))
            for entry in document["dice"]
        ]
        self._make_slots(document)
        program.kinds = [
            Origin(entry["name"], entry["label"], index, survey.lineages[index], entry["description"])
            for index, entry in enumerate(document["kinds"])
        ]
        self._make_things(survey)
        program.tables = [self._table(entry) for entry in document["tables"]]

    def _make_slots(self, document: dict[str, Any]) -> None:
        """Fields come first, then global variables, then the zones that hang on things."""
        program = self._program
        slots = [
            Slot(index, entry["name"], entry["label"], entry.get("kind"), entry["seen_by"])
            for index, entry in enumerate(document["fields"] + document["states"])
        ]
        program.fields, program.states = slots[: len(document["fields"])], slots[len(document["fields"]) :]
        program.zones = [
            Zone(zone["name"], zone["label"], zone["content"], zone["seen_by"]) for zone in document["zones"]
        ]
        program.slot_count = len(slots) + len(program.zones)

    def _make_things(self, survey: Survey) -> None:
        serial = 0
        for entry in survey.document["things"]:
            name, kinds = entry["name"], survey.lineages[entry["kind"]]
            origin = Origin(name, entry["label"], entry["kind"], kinds, entry["description"])
            keys = (
                [name] if entry["copies"] == 1 else [f"{name}#{copy + 1}" for copy in range(entry["copies"])]
            )
            copies = [
                Thing(key, origin.label, origin, kinds, serial + n, n + 1) for n, key in enumerate(keys)
            ]
            self._program.things.append(tuple(copies))
            serial += len(copies)

    def _table(self, entry: dict[str, Any]) -> Table:
        rows = [self._program.things[row["thing"]][0] for row in entry["rows"]]
        spans = [
            (float("-inf") if low is None else low, float("inf") if high is None else high, thing)
            for thing, row in zip(rows, entry["rows"], strict=True)
            for low, high in row["spans"]
        ]
        dice = [self.literal(Code.from_json(dice)) for dice in entry["dice"]]
        return Table(
            entry["name"], entry["label"], dice[0], tuple(dice[1:]), spans, tuple(rows), entry["nearest"]
        )

    def slot(self, section: str | None, index: int) -> int:
        fields, states = len(self._program.fields), len(self._program.states)
        return index + {"states": fields, "zones": fields + states}.get(section or "", 0)

    def event(self, index: int) -> Event:
        return self._program.events[index]

    def name(self, value: Any) -> str:
        if id(value) not in self._names:
            self._names[id(value)] = name = f"object{len(self._names)}"
            self.namespace[name] = value
        return self._names[id(value)]

    def referred(self, code: Code) -> str:
        if OPERATIONS[code.op].section == "functions":
            return f"function{code.ref:d}"
        return self.name(self._object(code))

    def _object(self, code: Code) -> Any:
        section = OPERATIONS[code.op].section
        assert section
        found: Any = (self.dice if section == "dice" else getattr(self._program, section))[code.ref]
        return found[(code.value or 1) - 1] if code.op in ("thing", "plan") else found

    def literal(self, code: Code) -> Any:
        """The value of an expression that needs no game. Raises `NotLiteral` for any other."""
        if code.op == "const":
            return code.value
        if code.op == "notation":
            return parse(code.value)
        if code.op in _NAMED_LITERALS:
            return self._object(code)
        if code.op not in ("list", "map", "pool", "dice"):
            raise NotLiteral
        operands = [self.literal(arg) for arg in code.args]
        if code.op == "map":
            return dict(zip(operands[::2], operands[1::2], strict=True))
        if code.op == "pool":
            return pool(operands[0], operands[1], code.value)
        return combined(code.value, *operands) if code.op == "dice" else tuple(operands)
