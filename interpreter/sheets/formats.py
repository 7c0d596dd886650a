"""Tells which format a file is in. Its content counts for more than its name."""

import re
from pathlib import PurePath

from ..diagnostics import Source, Span, fault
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


def is_sheet(name: str) -> bool:
    return PurePath(name).suffix.lower() in _SHEET_SUFFIXES
