"""Turns the records of a data file into declarations of things. Cells stay text until their field is known."""

from dataclasses import dataclass
from pathlib import Path

from ..compiled.documents import enforce
from ..diagnostics import RulebookError, did_you_mean, fault, folded
from ..sheets import Cell, Record, header_key, identifier, read_records
from ..syntax import Faults, nodes, parse_declarations
from .manifest import items, parts

_ROLES = ("name", "label", "copies", "description", "rules")


class Column(nodes.Node):
    """A record's cell, to be given to the field that `target` names: `cost`, or `base.strength` for a map."""

    target: str
    cell: Cell


class DataThing(nodes.Thing):
    pass


@dataclass
class DataFile:
    name: str
    replaces: Cell | None
    declarations: list[nodes.Node]


def _name_from(text: str, roles: dict[str, Cell]) -> str:
    """A name that is already written as one is kept; a label is made into one."""
    plain, is_a_name = identifier(text), "name" in roles and ("label" in roles or text.islower())
    return text if is_a_name and text.isidentifier() and folded(text) == plain else plain


class _Reader:
    def __init__(self, entry: dict[str, Cell], records: list[Record], faults: Faults) -> None:
        self._entry, self._faults = entry, faults
        self._headers = {header_key(header): header for record in records for header in record.cells}
        mapped = parts(entry["columns"]) if "columns" in entry else {}
        self._targets = {self._known(header, cell): str(cell.value) for header, cell in mapped.items()}
        self._ignored = (
            {header_key(str(cell.value)) for cell in items(entry["ignore"])} if "ignore" in entry else set()
        )
        self._roles = {
            role: role for role in _ROLES if role not in self._ignored and role not in self._targets
        }
        self._roles |= {
            role: self._known(str(entry[role].value), entry[role]) for role in _ROLES if role in entry
        }

    def _known(self, header: str, cell: Cell) -> str:
        if self._headers and header_key(header) not in self._headers:
            columns = list(self._headers.values())
            hint = did_you_mean(header, columns, f"Its columns are: {', '.join(columns)}.")
            raise fault(
                "unknown-column", f"{self._entry['file'].value} has no column `{header}`.", cell.span, hint
            )
        return header_key(header)

    def thing(self, record: Record) -> nodes.Thing:
        cells = {header_key(header): cell for header, cell in record.cells.items()}
        roles = {
            role: cells[key] for role, key in self._roles.items() if key in cells and cells[key].value != ""
        }
        naming = roles.get("name") or roles.get("label")
        if naming is None:
            hint = "Fill its name or label; the manifest's `label:` says which column holds it."
            raise fault("unnamed-record", "This record has no name.", record.span, hint)
        labelling = roles.get("label", naming)
        body: list[nodes.Node] = []
        if cell := roles.get("copies"):
            body.append(Column(cell.span, "copies", cell))
        if cell := roles.get("description"):
            body.append(nodes.Description(cell.span, nodes.Text(cell.span, [cell.text])))
        for header, cell in record.cells.items():
            key = header_key(header)
            if key in self._targets or key not in (*self._ignored, *self._roles.values()):
                body.append(Column(cell.span, self._targets.get(key, header), cell))
        if cell := roles.get("rules"):
            body += parse_declarations(cell.text, cell.span_at, self._faults)
        kind = self._entry["kind"]
        name = nodes.Name(naming.span, _name_from(naming.text, roles))
        label = nodes.Text(labelling.span, [labelling.text])
        return DataThing(record.span, nodes.Name(kind.span, str(kind.value)), name, label, body)


def read_data(folder: Path, cell: Cell, faults: Faults) -> DataFile:
    entry = parts(cell)
    name = str(entry["file"].value).replace("\\", "/")
    data = DataFile(name, entry.get("replaces"), [])
    try:
        path = folder / name
        if "\0" in name or not path.resolve().is_relative_to(folder.resolve()):
            hint = "A rulebook reads only its own files. Copy it in."
            raise fault(
                "outside-rulebook", f"`{name}` is outside the rulebook's folder.", entry["file"].span, hint
            )
        if not path.is_file():
            hint = did_you_mean(name, [other.name for other in folder.iterdir()], "Check its name.")
            raise fault(
                "missing-file", f"There is no file `{name}` in this rulebook.", entry["file"].span, hint
            )
        ignored = [cell.text for cell in items(entry["ignore"])] if "ignore" in entry else []
        records = read_records(path, entry["sheet"].text if "sheet" in entry else None, ignore=ignored)
        plain = [{header: cell.plain for header, cell in record.cells.items()} for record in records]
        enforce(plain, "data", str(path), "data file")
        reader = _Reader(entry, records, faults)
    except RulebookError as error:
        faults.diagnostics += error.diagnostics
        faults.doubtful.add("*")
        return data
    if house := entry.get("house"):
        reason = nodes.Text(house.span, [str(house.value)])
        data.declarations.append(nodes.House(house.span, nodes.Name(house.span, name), reason, []))
    for record in records:
        try:
            data.declarations.append(reader.thing(record))
        except RulebookError as error:
            faults.diagnostics += error.diagnostics
    return data
