"""The three rulebooks that one can start from."""

import json
import os
import re
from dataclasses import replace
from pathlib import Path

from ..diagnostics import ArbitreError, RulebookError
from ..loading import load
from ..sheets import Cell, read_text
from ..sources.data_paths import data_path
from ..sources.finding import MANIFEST, bundled_folder, find
from ..sources.manifest import items, read_manifest
from ..sources.pages import page_path
from ..sources.translations import translation_paths
from ..sources.walking import contents, readable_name
from .template_files import Files, filled

_LONGEST_NAME = 80
_MOST_COPIED_BYTES = 200 * 2**20
_YAML_SCALAR = r""""(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|[^\s,}]+(?: +[^\s#,}][^\s,}]*)*"""


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _words(folder: Path) -> list[str]:
    return re.findall(r"[^\W_]+", readable_name(Path(os.path.abspath(folder)).name)) or ["game"]


def _name(folder: Path) -> str:
    return "_".join(_words(folder)).lower()[:_LONGEST_NAME]


def _title(folder: Path) -> str:
    title = " ".join(_words(folder))
    return title[0].upper() + title[1:]


def _sources(book: str) -> Path:
    if not (folder := find(book)).is_dir():
        raise ArbitreError(f"{book} is a file. Give a rulebook's folder, or a name from `arbitre list`.")
    return folder


def _reference(base: Path, folder: Path) -> str:
    """What `extends` says in `folder` to mean `base`."""
    if base.resolve().parent == bundled_folder().resolve():
        return base.resolve().name
    try:
        reference = Path(os.path.relpath(base.resolve(), folder.resolve())).as_posix()
    except ValueError:  # On another drive.
        reference = base.resolve().as_posix()
    if re.search("[\ud800-\udfff]", reference):
        raise ArbitreError(f"A manifest cannot name {base}, whose name is not in UTF-8. Rename that folder.")
    return reference


def small_game(folder: Path) -> Files:
    return {
        MANIFEST: filled("game/rulebook.yaml", name=_quoted(_name(folder)), title=_quoted(_title(folder))),
        **{name: filled(f"game/{name}") for name in ("game.rules", "cards.csv", "examples.rules")},
        "README.md": filled("README.md", title=_title(folder)),
    }


def overlay_of(book: str, folder: Path) -> Files:
    base = _sources(book)
    rulebook, title = load(base).rulebook, _title(folder)
    said = {"name": _name(folder), "title": title, "base": _reference(base, folder)}
    rules = filled("overlay/house.rules")
    if rulebook.start is not None:
        rules += filled("overlay/greeting.rules", title=title)
    return {
        MANIFEST: filled("overlay/rulebook.yaml", **{key: _quoted(text) for key, text in said.items()}),
        "house.rules": rules,
        "README.md": filled("README.md", title=title),
    }


def _own_files(source: Path, listed: list[Path]) -> list[Path]:
    own, unreadable = contents(source)
    if unreadable:
        raise RulebookError(replace(it, severity="error") for it in unreadable)
    found = listed + own
    for path in found:
        if not path.resolve().is_relative_to(source.resolve()):
            raise ArbitreError(
                f"{path} leads outside the rulebook, so it cannot be copied. Move it in first."
            )
    return [path for path in found if path.is_file()]


def _reworded(lines: list[str], cell: Cell, text: str) -> None:
    """Changes one value of a manifest, and keeps its comments."""
    line, start = lines[cell.span.line - 1], cell.span.column - 1
    value = re.compile(_YAML_SCALAR).match(line, start)
    if not value or line[start] in "|>&*!":
        raise ArbitreError(
            f"{cell.span}: write this value plainly, on one line, so that the copy can change it."
        )
    lines[cell.span.line - 1] = line[:start] + _quoted(text) + line[value.end() :]


def copy_of(book: str, folder: Path) -> Files:
    source = _sources(book)
    cells = read_manifest(source / MANIFEST).cells
    entries = items(cells["data"]) if "data" in cells else []
    pages = items(cells["pages"]) if "pages" in cells else []
    listed = [data_path(source, entry) for entry in entries] + [page_path(source, page) for page in pages]
    try:
        paths = _own_files(source, listed + translation_paths(source))
        if sum(path.stat().st_size for path in paths) > _MOST_COPIED_BYTES:
            raise ArbitreError(f"{book} holds over {_MOST_COPIED_BYTES // 2**20} MB. Use --extends instead.")
        inside = {path: Path(os.path.relpath(path, source)) for path in paths}
        files = {
            name.as_posix(): path.read_bytes() for path, name in inside.items() if ".." not in name.parts
        }
    except OSError as error:
        raise ArbitreError(f"Cannot read {error.filename}: {error.strerror}.") from None
    changes = [(cells["name"], _name(folder))]
    if base := cells.get("extends"):
        changes.append((base, _reference(find(str(base.value), source, base.span), folder)))
    lines = read_text(source / MANIFEST).split("\n")
    for cell, text in sorted(changes, key=lambda change: -change[0].span.column):
        _reworded(lines, cell, text)
    return files | {MANIFEST: "\n".join(lines).encode()}
