"""A list of cards read from any file, and the kind and manifest lines that would load it."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from ..diagnostics import Diagnostic, RulebookError, Source, Span, fault
from ..sheets import Cell, Record, header_key, identifier, to_bool, to_int, to_real
from ..sheets.cells import quoted
from ..sheets.headers import NAME_HEADERS
from ..sheets.records import parse_records

_COPIES_HEADERS = ("copies", "quantity", "qty", "quantite", "qte", "exemplaires", "count", "nombre", "nb")
_BARE_YAML = re.compile(r"(?!null$)\w+(?:[ .-]\w+)*")
_PADDED_NUMBER = re.compile(r"0\d")
_DEFAULTS = {"text": ' = ""', "bool": " = false", "int": "?", "real": "?"}


@dataclass
class _Column:
    header: str
    span: Span
    filled: list[Cell] = field(default_factory=list)

    @property
    def texts(self) -> list[str]:
        return [cell.value for cell in self.filled if isinstance(cell.value, str)]


def read_cards(data: bytes, name: str, sheet: str | None = None) -> list[Record]:
    records = parse_records(data, name, sheet)
    if not records:
        hint = "It needs a row of headers, then one row for each card."
        raise fault("no-cards", "This file holds no cards.", Span(Source(name)), hint)
    return records


def kind_text(records: list[Record], kind: str, file: str, sheet: str | None) -> tuple[str, list[Diagnostic]]:
    """Rules that declare the kind, with the manifest's lines as comments; and what the author should know."""
    columns: dict[str, _Column] = {}
    for record in records:
        for header, cell in record.cells.items():
            column = columns.setdefault(header_key(header), _Column(header, cell.key_span or cell.span))
            if cell.value != "":
                column.filled.append(cell)
    warnings: list[Diagnostic] = []
    roles = _roles(columns, len(records), warnings)
    fields: dict[str, str] = {}
    renamed, ignored = [], []
    for key, column in columns.items():
        if key in roles.values():
            continue
        sort = _type_of(column.filled, warnings)
        if sort is None:
            ignored.append(_yaml(column.header))
            continue
        name = _field_name(column.header, fields, columns)
        gaps = len(column.filled) < len(records)
        fields[name] = sort + (_DEFAULTS.get(sort, " = []" if sort[0] == "[" else " = {}") if gaps else "")
        if header_key(name) != key:
            renamed.append(f"{_yaml(column.header)}: {name}")
    settings = {"file": _yaml(file), **({"sheet": _yaml(sheet)} if sheet else {}), "kind": kind}
    settings |= {role: _yaml(columns[key].header) for role, key in roles.items()}
    settings |= {"columns": f"{{{', '.join(renamed)}}}"} if renamed else {}
    settings |= {"ignore": f"[{', '.join(ignored)}]"} if ignored else {}
    lines = [f"kind {kind}{':' if fields else ''}", *(f"    {name}: {sort}" for name, sort in fields.items())]
    lines += ["", "# data:"]
    lines += [f"#   {'-' if key == 'file' else ' '} {key}: {value}" for key, value in settings.items()]
    return "\n".join(lines), warnings


def _roles(columns: dict[str, _Column], count: int, warnings: list[Diagnostic]) -> dict[str, str]:
    """The keys of the columns that give each card its label, name, copies and description."""
    roles: dict[str, str] = {}
    complete = [key for key, column in columns.items() if len(column.texts) == count]
    worded = [key for key in complete if not _all(to_real, columns[key].filled)]
    label = next((key for key in (*NAME_HEADERS, *worded, *complete) if key in columns), None)
    if label is not None:
        roles["label"] = label
        name = "name" if "name" in columns else label
        if clash := _first_clash(columns[name], count):
            unique = (key for key in ("id", "code", "ref") if key in columns)
            name = next((key for key in unique if not _first_clash(columns[key], count)), name)
        if clash and _first_clash(columns[name], count):
            message = f"Column {quoted(columns[name].header)} does not give each card a name of its own."
            hint = "Add a column `id` with a different value in each row, and import again."
            warnings.append(Diagnostic("unclear-names", message, clash, hint, "warning"))
        if name != label:
            roles["name"] = name
    copies = next((key for key in _COPIES_HEADERS if key in columns and key != label), None)
    if copies is not None:
        if odd := next((cell for cell in columns[copies].filled if not _is_count(cell)), None):
            message = f"Column {quoted(columns[copies].header)} is not used for copies: this is not a count."
            warnings.append(Diagnostic("bad-copies", message, odd.span, "Write 0, 1, 2…", "warning"))
        else:
            roles["copies"] = copies
    if "description" in columns and len(columns["description"].texts) == len(columns["description"].filled):
        roles["description"] = "description"
    return roles


def _first_clash(column: _Column, count: int) -> Span | None:
    seen = set()
    for cell in column.filled:
        name = identifier(str(cell.plain))
        if name in seen:
            return cell.span
        seen.add(name)
    return None if len(seen) == count else column.span


def _is_count(cell: Cell) -> bool:
    return _all(to_int, [cell]) and to_int(cell) >= 0


def _all(convert: Callable[[Cell], object], cells: list[Cell]) -> bool:
    try:
        for cell in cells:
            convert(cell)
    except RulebookError:
        return False
    return True


def _type_of(cells: list[Cell], warnings: list[Diagnostic]) -> str | None:
    """The narrowest type that loses nothing; None if lists, mappings and single values are mixed."""
    lists = [cell.value for cell in cells if isinstance(cell.value, list)]
    mappings = [list(cell.value.values()) for cell in cells if isinstance(cell.value, dict)]
    if nested := lists or mappings:
        inner = _type_of([item for items in nested for item in items], warnings)
        if len(nested) < len(cells) or inner is None:
            return None
        return f"[{inner}]" if lists else f"{{text: {inner}}}"
    texts = {cell.text for cell in cells}
    if not texts or any(map(_PADDED_NUMBER.match, texts)):
        return "text"
    if _all(to_int, cells):
        return "int"
    if _all(to_bool, cells):
        return "bool"
    try:
        spellings = {(to_real(cell), len(cell.text)) for cell in cells if re.search("[.,]", cell.text)}
    except RulebookError as error:
        if error.diagnostics[0].code == "ambiguous-number":
            warnings.append(replace(error.diagnostics[0], severity="warning"))
        return "text"
    # Where 1.1 and 1.10 both occur, they are versions, not numbers.
    distinct = len({number for number, _ in spellings}) == len(spellings)
    return "real" if distinct and _all(to_real, cells) else "text"


def _field_name(header: str, fields: dict[str, str], columns: dict[str, _Column]) -> str:
    """A name that no other field has, and that no other column would match."""
    name = stem = identifier(header)
    number = 1
    while name in fields or (header_key(name) in columns and header_key(name) != header_key(header)):
        number += 1
        name = f"{stem}_{number}"
    return name


def _yaml(text: str) -> str:
    if _BARE_YAML.fullmatch(text):
        return text
    spelt = json.dumps(text, ensure_ascii=False)
    return "".join(sign if sign.isprintable() else f"\\U{ord(sign):08x}" for sign in spelt)
