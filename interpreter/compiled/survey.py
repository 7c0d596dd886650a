"""What a whole rulebook allows each part to assume: what is hooked, what changes, what can pause."""

from collections.abc import Iterator
from typing import Any

from . import EFFECT, MOVE, ROLL, THING
from .code import Code
from .operations import OPERATIONS, Nature

Entry = dict[str, Any]
_ORDER_FREE = ("count", "sum", "any", "all")


class Survey:
    def __init__(self, document: Entry, with_examples: bool, traced: bool) -> None:
        self.document = document
        self._with_examples = with_examples
        self.bodies = {
            index: Code.from_json(entry["code"], entry["at"]) for index, entry in self.kept("functions")
        }
        self.nodes = {index: list(body.walk()) for index, body in self.bodies.items()}
        self._by_op: dict[str, list[Code]] = {}
        for nodes in self.nodes.values():
            for code in nodes:
                self._by_op.setdefault(code.op, []).append(code)

        self.lineages: list[frozenset[int]] = []
        for index, kind in enumerate(document["kinds"]):
            above = frozenset() if kind["parent"] is None else self.lineages[kind["parent"]]
            self.lineages.append(above | {index})
        self._events_by_kind: dict[int, list[int]] = {}
        for index, event in enumerate(document["events"]):
            if event["thing"] is not None:
                for kind in self.lineages[document["things"][event["thing"]]["kind"]]:
                    self._events_by_kind.setdefault(kind, []).append(index)
        self.hooked = {
            event
            for _, hook in self.kept("hooks")
            if hook["timing"] not in ("cannot", "must", "may")
            for event in self.targets(hook)
        }
        self.tracked = self._tracked()
        if traced:
            self.tracked |= {
                n for n, event in enumerate(document["events"]) if event["sort"] != "value" and n > MOVE
            }
        self.shifting = self._shifting_kinds()
        self.assigned = self.refs("set_field") | {0}
        self.has_secrets = any(zone["seen_by"] != "all" for zone in document["zones"])
        """Whether a thing can be out of sight. A secret field hides no thing."""
        self.has_windows = any(event["anytime"] for event in document["events"])
        self.implementations = self._implementations()
        self.natures = dict.fromkeys(self.bodies, Nature.FIXED)
        self._settle_natures()

    def kept(self, section: str) -> Iterator[tuple[int, Entry]]:
        """Play leaves out what examples declare, so that it costs a game nothing."""
        for index, entry in enumerate(self.document[section]):
            if self._with_examples or not entry["example"]:
                yield index, entry

    def refs(self, *ops: str) -> set[int]:
        return {code.ref for op in ops for code in self._by_op.get(op, ())}

    def targets(self, hook: Entry) -> list[int]:
        return self._events_by_kind.get(hook["kind"], []) if hook["event"] is None else [hook["event"]]

    def _tracked(self) -> set[int]:
        events, stored = self.document["events"], self.document["fields"] + self.document["states"]
        tracked = self.refs("keep", "stop", "running")
        tracked |= {
            index
            for index, event in enumerate(events)
            if (event["sort"] == "phase" and (event["caption"], event["active"]) != (None, None))
        }
        tracked |= {once["period"] for event in events for once in event["once"]}
        return tracked | {entry["resets"]["event"] for entry in stored if entry["resets"]}

    def _shifting_kinds(self) -> set[int]:
        """The kinds whose things may come and go in play."""
        names = {kind["name"]: index for index, kind in enumerate(self.document["kinds"])}
        destroyed = {
            names.get(str(code.args[0].type).strip("[]?"), THING) for code in self._by_op.get("destroy", ())
        }
        self.destructible = {kind for kind, lineage in enumerate(self.lineages) if lineage & destroyed}
        made = self.refs("new") | ({EFFECT} if "effect" in self._by_op else set())
        self.destructible = {kind for lowest in self.destructible for kind in self.lineages[lowest]}
        return {kind for lowest in made for kind in self.lineages[lowest]} | self.destructible

    def _implementations(self) -> dict[int, set[int]]:
        found = {index: {event["function"]} - {None} for index, event in enumerate(self.document["events"])}
        for entry in self.document["kinds"] + self.document["things"]:
            for method in entry["methods"]:
                found[method["event"]].add(method["function"])
        return found

    def column_changes(self, field: int) -> bool:
        return field in self.assigned or self.document["fields"][field]["kind"] in self.shifting

    def nature(self, code: Code) -> Nature:
        """Of this node alone, not of its operands."""
        op, ref = code.op, code.ref
        if op == "call":
            return self._call_nature(ref)
        if op == "invoke":
            return self.natures.get(ref, Nature.PAUSES)
        if op == "move" and MOVE in self.hooked:
            return Nature.PAUSES
        if (
            (op == "field" and self.column_changes(ref))
            or (op == "zone_of" and self.document["zones"][ref]["kind"] in self.shifting)
            or (op in ("every", "copies") and self._population_changes(code))
        ):
            return Nature.READS
        return OPERATIONS[op].nature

    def acts(self, code: Code) -> bool:
        """Whether working it out, operands included, can change the game."""
        return any(self.nature(part) >= Nature.CHANGES for part in code.walk())

    def _population_changes(self, code: Code) -> bool:
        return (
            code.ref if code.op == "every" else self.document["things"][code.ref]["kind"]
        ) in self.shifting

    def _call_nature(self, event: int) -> Nature:
        if not self.implementations[event]:
            return Nature.PAUSES if event in (ROLL, MOVE) else Nature.READS
        nature = max(self.natures.get(function, Nature.PAUSES) for function in self.implementations[event])
        if self.document["events"][event]["sort"] == "value":
            return max(nature, Nature.READS) if event in self.hooked else nature
        return Nature.PAUSES if event in self.hooked else max(nature, Nature.CHANGES)

    def _settle_natures(self) -> None:
        calls = {}
        for index, nodes in self.nodes.items():
            calls[index] = [code for code in nodes if code.op in ("call", "invoke")]
            self.natures[index] = max(
                self.nature(code) for code in nodes if code.op not in ("call", "invoke")
            )
        changed = True
        while changed:
            changed = False
            for index, made in calls.items():
                nature = max(map(self.nature, made), default=Nature.FIXED)
                if nature > self.natures[index]:
                    self.natures[index], changed = nature, True

    def face_readers(self) -> set[int]:
        return {index for index, nodes in self.nodes.items() if any(code.op == "faces" for code in nodes)}

    def face_order_readers(self) -> set[int]:
        """The functions that could tell the order in which dice fell."""
        harmless = [
            code.args[0]
            for op in ("contains", "count", "sum", "min", "max")
            for code in self._by_op.get(op, ())
        ]
        for code in self._by_op.get("gather", ()):
            if code.value in _ORDER_FREE:
                harmless += [clause.args[0] for clause in code.args if clause.op == "clause"]
        telling = set(self._by_op.get("faces", ())) - set(harmless)
        return {index for index, nodes in self.nodes.items() if telling and not telling.isdisjoint(nodes)}
