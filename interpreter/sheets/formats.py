"""Tells which format a file is in. Its content counts for more than its name."""

import re
from pathlib import PurePath

from ..diagnostics import Source, Span, fault
from . import limits
from .cells import Cell, Row
from .decoding import ZIP_SIGNATURE, source_of
from .markup import markup_rows
from .workbook import workbook_rows
from .yaml_tree import parse_yaml

_YAML_SUFFIXES = (".yaml", ".yml", ".json")
_SHEET_SUFFIXES = (".csv", ".tsv")
_PASTED_YAML = re.compile(r"(?:[ \t]*+(?:#.*+|---)?\n)*+- +[^\W\d][\w ]*: ")
_WEB_PAGE = re.compile(r"\s*<(?:!doctype|html|table|\?xml)", re.IGNORECASE)


def parse_file(data: bytes, name: str, sheet: str | None) -> Cell | list[Row] | Source:
    """A YAML tree; the rows of a workbook or a drawn table; or else lines that are still to be split."""
    if data.startswith(ZIP_SIGNATURE):
        return workbook_rows(data, name, sheet)
    source = source_of(data, name)
    if sheet is not None:
        message = f"This file is not an XLSX workbook, so it has no sheet `{sheet}`."
        raise fault("unknown-sheet", message, Span(source), "Leave the sheet's name out.")
    # Rows of bare separators cost nothing, and a spreadsheet may add a million at the end.
    while len(source.lines) > 1 and not source.lines[-2].strip(",;\t") and not source.lines[-1]:
        del source.lines[-2]
    if len(source.lines) > limits.LINES:
        raise limits.too_large(f"{limits.LINES:,} lines", Span(source))
    _blank_code_fence(source.lines)
    top = "\n".join(source.lines[:50])
    suffix = PurePath(name).suffix.lower()
    if suffix in _YAML_SUFFIXES or (suffix in ("", ".txt") and _PASTED_YAML.match(top)):
        return parse_yaml(source)
    if _WEB_PAGE.match(top):
        hint = "Open it, copy the table, and paste it into a text file or a spreadsheet."
        raise fault("unknown-format", "This file is HTML or XML, which is not read.", Span(source), hint)
    if is_sheet(name) and not top.lstrip().startswith("|"):
        return source
    return markup_rows(source) or source


def _blank_code_fence(lines: list[str]) -> None:
    """Text copied from a chat or a forum may still be wrapped in ``` lines."""
    last = next((at for at in range(len(lines) - 1, 0, -1) if lines[at].strip()), 0)
    if last and lines[0].startswith("```") and lines[last].strip() == "```":
        lines[0] = lines[last] = ""


def is_sheet(name: str) -> bool:
    return PurePath(name).suffix.lower() in _SHEET_SUFFIXES
