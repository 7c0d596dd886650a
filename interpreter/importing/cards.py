"""A list of cards read from any file, and the kind and manifest lines that would load it."""

import json
import re
from collections.abc import Collection
from dataclasses import replace

from ..diagnostics import Diagnostic, RulebookError, Source, Span, fault
from ..sheets import Cell, Record, header_key, identifier, to_bool, to_int, to_real
from ..sheets.cells import quoted, raise_any
from ..sheets.formats import Choices
from ..sheets.records import parse_records
from ..sheets.remarks import Remarks, as_error
from ..sheets.values import looks_like_number
from ..sources.data import ROLES, hold_to_schema
from .card_roles import Column, all_convert, columns_of, find_roles

_BARE_YAML = re.compile(r"(?!null$)\w+(?:[ .-]\w+)*")
_PADDED_NUMBER = re.compile(r"0\d")
_AMOUNT = re.compile(r"[$€£(]?-?\d[\d., ]{0,20}(?:[)%$€£-]|[^\W\d]{1,6})?")
_DEFAULTS = {"text": ' = ""', "bool": " = false", "int": "?", "real": "?"}
# Every thing has these already, but for `forever`, which would open a block.
_TAKEN_NAMES = (*ROLES, "owner", "zone", "copy", "forever")
_RULE_START = re.compile(
    r"(?:instead of|before|after|adjust|cannot|must|may|action|value|rule) \w+ ?[(:=\"-]"
)
_DEEPEST_TYPE = 4
# YAML wants a `?` before a key of over 1,024 characters.
_LONGEST_PLAIN_KEY = 200


def read_cards(
    data: bytes, name: str, choices: Choices | None = None, warnings: list[Diagnostic] | None = None
) -> list[Record]:
    remarks = Remarks()
    records = parse_records(data, name, choices or Choices(), remarks)
    raise_any(list(map(as_error, remarks.doubts)))
    if not records:
        hint = "It needs a row of headers, then one row for each card."
        raise fault("no-cards", "This file holds no cards.", Span(Source(name)), hint)
    hold_to_schema(records, name)
    if warnings is not None:
        warnings += remarks.notes
    return records


def kind_text(
    records: list[Record], kind: str, file: str, choices: Choices | None, copies: str | None = None
) -> tuple[str, list[Diagnostic]]:
    """Rules that declare the kind, with the manifest's lines as comments; and what the author should know."""
    columns = columns_of(records)
    warnings: list[Diagnostic] = []
    roles = find_roles(records, columns, copies, warnings)
    fields: dict[str, str] = {}
    renamed, ignored = [], []
    for key, column in columns.items():
        if key in roles.columns.values():
            continue
        field_type = _type_of(column.filled, warnings)
        if field_type is None:
            ignored.append(_yaml(column.header))
            message = f"Column {quoted(column.header)} is left out: its lists, mappings and single values fit no one type."
            warnings.append(
                Diagnostic("column-left-out", message, column.span, "Write all its values alike.", "warning")
            )
            continue
        if field_type == "text" and (odd := _odd_one_out(column.filled)):
            message = f"Column {quoted(column.header)} is imported as text, since {quoted(odd.text)} is not a plain number."
            hint = "If it should hold numbers, write them like 3, -2 or 1.5, with any unit in the header."
            warnings.append(Diagnostic("not-a-number", message, odd.span, hint, "warning"))
        name = _field_name(column, kind, fields, columns)
        default = _DEFAULTS.get(field_type, " = []" if field_type[0] == "[" else " = {}")
        fields[name] = field_type + (default if len(column.filled) < len(records) else "")
        if header_key(name) != key:
            header = _yaml(column.header)
            renamed.append(f"{'? ' if len(header) > _LONGEST_PLAIN_KEY else ''}{header}: {name}")
        if key == "rules" and any(map(_RULE_START.match, column.texts)):
            message = f"Column {quoted(column.header)} seems to hold rules, but is imported as text."
            hint = f"To run them, remove `{name}` from the kind and from `columns:`."
            warnings.append(Diagnostic("rules-as-text", message, column.span, hint, "warning"))
    chosen = {key: _yaml(value) for key, value in vars(choices or Choices()).items() if value is not None}
    settings = {"file": _yaml(file), **chosen, "kind": _yaml(kind)}
    if roles.label_parts is not None:
        settings["label"] = f"[{', '.join(_yaml(columns[key].header) for key in roles.label_parts)}]"
    settings |= {role: _yaml(columns[key].header) for role, key in roles.columns.items()}
    settings |= {"numbered": "true"} if roles.is_numbered else {}
    settings |= {"columns": f"{{{', '.join(renamed)}}}"} if renamed else {}
    settings |= {"ignore": f"[{', '.join(ignored)}]"} if ignored else {}
    lines = [f"kind {kind}{':' if fields else ''}", *(f"    {name}: {it}" for name, it in fields.items())]
    lines += ["", "# data:"]
    lines += [f"#   {'-' if key == 'file' else ' '} {key}: {value}" for key, value in settings.items()]
    return "\n".join(lines), warnings


def _type_of(cells: list[Cell], warnings: list[Diagnostic], depth: int = 0) -> str | None:
    """The narrowest type that loses nothing; None if lists, mappings and single values are mixed."""
    lists = [cell.value for cell in cells if isinstance(cell.value, list)]
    mappings = [list(cell.value.values()) for cell in cells if isinstance(cell.value, dict)]
    if nested := lists or mappings:
        inner = _type_of([item for items in nested for item in items], warnings, depth + 1)
        if len(nested) < len(cells) or inner is None or depth >= _DEEPEST_TYPE:
            return None
        return f"[{inner}]" if lists else f"{{text: {inner}}}"
    texts = {cell.text for cell in cells}
    if not texts or any(map(_PADDED_NUMBER.match, texts)):
        return "text"
    if all_convert(to_int, cells):
        return "int"
    if all_convert(to_bool, cells):
        return "bool"
    try:
        spellings = {(to_real(cell), len(cell.text)) for cell in cells if re.search("[.,]", cell.text)}
    except RulebookError as error:
        if error.diagnostics[0].code == "ambiguous-number":
            warnings.append(replace(error.diagnostics[0], severity="warning"))
        return "text"
    # Where 1.1 and 1.10 both occur, they are versions, not numbers.
    distinct = len({number for number, _ in spellings}) == len(spellings)
    return "real" if distinct and all_convert(to_real, cells) else "text"


def _odd_one_out(cells: list[Cell]) -> Cell | None:
    """The first cell that is no number, in a column of numbers or of amounts such as `3 kg`."""
    odd = [cell for cell in cells if not looks_like_number(cell.text)]
    are_amounts = all(_AMOUNT.fullmatch(cell.text) for cell in odd)
    return odd[0] if odd and (are_amounts or len(odd) * 2 < len(cells)) else None


def _field_name(column: Column, kind: str, taken: Collection[str], columns: dict[str, Column]) -> str:
    """A name that no other field or built-in member has, and that no other column would match."""
    stem = identifier(column.header)
    name = stem = identifier(f"{kind} {stem}") if stem in _TAKEN_NAMES else stem
    number = 1
    while name in taken or columns.get(header_key(name), column) is not column:
        number += 1
        name = f"{stem}_{number}"
    return name


def _yaml(text: str) -> str:
    if _BARE_YAML.fullmatch(text):
        return text
    spelt = json.dumps(text, ensure_ascii=False)
    return "".join(sign if sign.isprintable() else f"\\U{ord(sign):08x}" for sign in spelt)
