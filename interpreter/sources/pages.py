"""The Markdown pages for players that a manifest lists."""

import os
from pathlib import Path
from typing import NamedTuple

from ..diagnostics import Diagnostic, RulebookError, Source, did_you_mean, fault
from ..sheets import Cell, read_text
from .data_paths import listed_path
from .manifest import items
from .walking import contents, portable_path, readable_name

LARGEST_PAGE = 200_000
_ENDINGS = (".md", ".markdown", ".txt")


class PageFile(NamedTuple):
    name: str
    source: Source

    @property
    def text(self) -> str:
        return "\n".join(self.source.lines)


def _file_name(entry: Cell) -> str:
    return entry.text.replace("\\", "/")


def page_path(folder: Path, entry: Cell) -> Path:
    return listed_path(folder, _file_name(entry))


def _read_page(folder: Path, entry: Cell, doubts: list[Diagnostic]) -> PageFile:
    name, path = _file_name(entry), page_path(folder, entry)
    if "\0" in name or not Path(os.path.realpath(path)).is_relative_to(folder.resolve()):
        hint = "A rulebook reads only its own files. Copy it in."
        raise fault("outside-rulebook", f"`{name}` is outside the rulebook's folder.", entry.span, hint)
    if not os.path.isfile(path):
        known = [portable_path(it, folder) for it in contents(folder).files if it.suffix.lower() in _ENDINGS]
        hint = did_you_mean(name, known, "Check its name.")
        raise fault("missing-file", f"There is no file `{name}`.", entry.span, hint)
    # A page is handed to every player, so it must not be the rules, the cards, or a saved game.
    if path.suffix.lower() not in _ENDINGS:
        hint = "Save it as plain text, under a name that ends with `.md`."
        raise fault("manifest", f"`{name}` is not a Markdown file.", entry.span, hint)
    if path.stat().st_size > LARGEST_PAGE:
        message = f"A page is at most {LARGEST_PAGE:,} bytes, and `{name}` is larger."
        raise fault("file-too-large", message, entry.span, "Split it.")
    return PageFile(readable_name(path.stem), Source(str(path), read_text(path, doubts).split("\n")))


def read_pages(folder: Path, listed: Cell, faults: list[Diagnostic]) -> list[PageFile]:
    pages: dict[str, PageFile] = {}
    for entry in items(listed):
        try:
            page = _read_page(folder, entry, faults)
            pages.setdefault(page.source.path, page)
        except RulebookError as error:
            faults += error.diagnostics
    return list(pages.values())
