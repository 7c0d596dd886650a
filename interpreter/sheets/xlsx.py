"""What an XLSX archive stores: its sheets, and each cell's raw value and format.

openpyxl's own reader hides what is needed here. It shows no merged cells while it streams, it gives a formula
or its result but not both, and it drops the escape that keeps the text `_x0041_` from being an `A`.
"""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from xml.etree.ElementTree import Element, iterparse

from ..diagnostics import Source, Span, fault
from . import limits

SAVE_AS = "Open it in a spreadsheet and save it as .xlsx or CSV."

_MERGE = re.compile(rb"<(?:\w+:)?mergeCell\s+ref=[\"']([A-Z]+\d+):([A-Z]+\d+)")
_VALUE_END = re.compile(rb"</(?:\w+:)?(?:v|is)>")
_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")
# Cells with a format but no value are cheap, yet a sheet can hold billions.
_VISITED_CELLS = 20 * limits.CELLS


class Stored(NamedTuple):
    row: int
    column: int
    # As the format spells it: `n` a number, `b` yes or no, `e` an error, `d` a date, and `str` any text.
    type: str
    value: str
    number_format: str
    is_formula: bool


class Merge(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int


@dataclass
class Sheet:
    title: str
    is_visible: bool
    part: str


class Archive:
    """Damage surfaces as almost any exception, from zipfile, zlib or the XML parser."""

    def __init__(self, data: bytes, source: Source) -> None:
        self._zip, self._source = zipfile.ZipFile(io.BytesIO(data)), source
        # zipfile never yields more than the size that a member declares.
        if sum(member.file_size for member in self._zip.infolist()) > limits.UNZIPPED_BYTES:
            raise limits.too_large(f"{limits.UNZIPPED_BYTES // 2**20} MB once unzipped", Span(source))
        self._names = {name.replace("\\", "/").lower(): name for name in self._zip.namelist()}
        if "mimetype" in self._names:
            message = "This is an OpenDocument file, which is not read."
            raise fault("bad-workbook", message, Span(source), SAVE_AS)
        book = self._linked("", "officeDocument")
        self._book = next(iter(book.values()), "xl/workbook.xml")
        self.counts_from_1904 = self._says("workbookPr", "date1904")
        self.asks_to_be_calculated = self._says("calcPr", "fullCalcOnLoad")

    @cached_property
    def sheets(self) -> list[Sheet]:
        parts = self._linked(self._book, "worksheet")
        return [
            Sheet(sheet.attrib["name"], sheet.get("state", "visible") == "visible", parts[link])
            for sheet in self._elements(self._book, "sheet")
            for key, link in sheet.items()
            if key.endswith("}id") and link in parts
        ]

    def merges(self, sheet: Sheet) -> Iterator[Merge]:
        from openpyxl.utils import coordinate_to_tuple

        for first, last in _MERGE.findall(self._read(sheet.part)):
            yield Merge(*coordinate_to_tuple(first.decode()), *coordinate_to_tuple(last.decode()))

    def check_size(self, sheet: Sheet) -> None:
        """Counting values is much quicker than reading them."""
        limits.check_size(0, 0, len(_VALUE_END.findall(self._read(sheet.part))), Span(self._source))

    def cells(self, sheet: Sheet) -> Iterator[Stored]:
        """The cells that hold a value or a formula. Rows and cells need not state their place."""
        from openpyxl.utils import coordinate_to_tuple

        row = visited = 0
        for line in self._elements(sheet.part, "row"):
            row, column = int(float(line.get("r", row + 1))), 0
            visited += len(line) + 1
            if visited > _VISITED_CELLS:
                raise limits.too_large(f"{_VISITED_CELLS:,} cells, empty ones included", Span(self._source))
            for cell in line:
                column = coordinate_to_tuple(cell.attrib["r"])[1] if cell.get("r") else column + 1
                if len(cell) and (stored := self._stored(cell, row, column)):
                    yield stored

    def _stored(self, cell: Element, row: int, column: int) -> Stored | None:
        parts = {_tag(part): part for part in cell}
        value_type, value = cell.get("t", "n"), (parts["v"].text or "") if "v" in parts else ""
        if value_type == "inlineStr":
            value_type, value = "str", _text(parts["is"]) if "is" in parts else ""
        elif value_type == "s" and value:
            value_type, value = "str", self._texts[int(value)]
        elif value_type == "str":
            value = _unescaped(value)
        if not value and "f" not in parts:
            return None
        number_format = self._formats.get(int(cell.get("s") or 0), "General")
        return Stored(row, column, value_type, value, number_format, "f" in parts)

    @cached_property
    def _texts(self) -> list[str]:
        parts = self._linked(self._book, "sharedStrings").values() or ["xl/sharedStrings.xml"]
        return [_text(item) for part in parts for item in self._elements(part, "si")]

    @cached_property
    def _formats(self) -> dict[int, str]:
        """The number format of each style."""
        from openpyxl.styles.numbers import BUILTIN_FORMATS

        part = next(iter(self._linked(self._book, "styles").values()), "xl/styles.xml")
        if part.lower() not in self._names:
            return {}
        codes = dict(BUILTIN_FORMATS)
        for listed in self._elements(part, "numFmts"):
            codes |= {int(code.attrib["numFmtId"]): code.get("formatCode", "") for code in listed}
        return {
            at: codes.get(int(style.get("numFmtId", 0)), "General")
            for styles in self._elements(part, "cellXfs")
            for at, style in enumerate(styles)
        }

    def _says(self, tag: str, flag: str) -> bool:
        return any(element.get(flag) in ("1", "true") for element in self._elements(self._book, tag))

    def _linked(self, part: str, role: str) -> dict[str, str]:
        """The parts that `part` refers to in that role, by the id of the link."""
        folder, name = posixpath.split(part)
        links = posixpath.join(folder, "_rels", f"{name}.rels")
        if links.lower() not in self._names:
            return {}
        return {
            link.attrib["Id"]: posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/")
            for link in self._elements(links, "Relationship")
            if link.get("Type", "").endswith(f"/{role}")
        }

    def _read(self, part: str) -> bytes:
        return self._zip.read(self._names[part.lower()])

    def _elements(self, part: str, tag: str) -> Iterator[Element]:
        for _, element in iterparse(io.BytesIO(self._read(part))):
            if _tag(element) == tag:
                yield element
                element.clear()


def _tag(element: Element) -> str:
    """Without its namespace, since the format has two."""
    return element.tag.rpartition("}")[2]


def _text(item: Element) -> str:
    """A text and its styled runs, but not the guide to its pronunciation."""
    pieces = [piece for part in item for piece in (part if _tag(part) == "r" else [part])]
    return _unescaped("".join(piece.text or "" for piece in pieces if _tag(piece) == "t"))


def _unescaped(text: str) -> str:
    def sign(escape: re.Match[str]) -> str:
        # No program escapes a letter, but some fail to protect a text that only looks like an escape.
        meant = chr(int(escape[1], 16))
        return escape[0] if meant.isprintable() and meant not in "_ " else meant

    if "_x" not in text:
        return text
    return _ESCAPE.sub(sign, text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
