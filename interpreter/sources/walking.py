"""Which files of a folder belong to its rulebook."""

import os
import unicodedata
from pathlib import Path
from typing import NamedTuple

from ..diagnostics import Diagnostic, Severity, Source, Span

MANIFEST = "rulebook.yaml"

_FOLDERS_OF_PACKAGES = {"site-packages", "dist-packages", "node_modules", "__pypackages__", "__pycache__"}
_MARKS_OF_OTHERS = (MANIFEST, "pyvenv.cfg", "conda-meta", "grammar/rules.lark")
"""A folder that holds one is another rulebook, a virtual or a conda environment, or a copy of arbitre."""


class Contents(NamedTuple):
    files: list[Path]
    unreadable: list[Diagnostic]
    """One for each folder that could not be listed."""


def _as_utf8(name: str) -> str:
    """Python gives a surrogate for each byte of a name that the locale has no letter for."""
    is_decoded = name.isascii() or not any("\udc80" <= sign <= "\udcff" for sign in name)
    return name if is_decoded else os.fsencode(name).decode(errors="surrogateescape")


def readable_name(name: str) -> str:
    """A file's name or path as sound text, whatever the locale. Bytes that are not UTF-8 are read as Latin-1."""
    latin = {0xDC00 + byte: byte for byte in range(0x80, 0x100)}
    return unicodedata.normalize("NFC", _as_utf8(name).translate(latin))


def portable_path(path: Path, folder: Path) -> str:
    return readable_name(path.relative_to(folder).as_posix())


def unreadable_folder(folder: Path, error: OSError, severity: Severity = "error") -> Diagnostic:
    return Diagnostic(
        "unreadable-file",
        f"This folder cannot be read, nor any rules in it: {error.strerror}.",
        Span(Source(str(folder))),
        "Give yourself the right to read it. If it holds no rules, move it, or start its name with a dot.",
        severity,
    )


def _is_own(folder: Path) -> bool:
    if folder.name[0] == "." or folder.name in _FOLDERS_OF_PACKAGES:
        return False
    return not any(os.path.exists(folder / mark) for mark in _MARKS_OF_OTHERS)


def contents(folder: Path) -> Contents:
    """Without hidden files, editors' lock files, installed packages, or the rulebooks nested inside."""
    found = Contents([], [])

    def note(error: OSError) -> None:
        if not isinstance(error, FileNotFoundError):
            # Language 1 loads a rulebook with a folder that can be entered but not listed.
            severity: Severity = "warning" if os.path.exists(f"{error.filename}/.") else "error"
            found.unreadable.append(unreadable_folder(Path(error.filename), error, severity))

    for parent, folders, names in os.walk(folder, onerror=note):
        try:
            os.stat(f"{parent}/.")
        except OSError as error:  # Its names can be listed, but not opened.
            found.unreadable.append(unreadable_folder(Path(parent), error))
            folders.clear()
            continue
        folders[:] = sorted(name for name in folders if _is_own(Path(parent, name)))
        found.files.extend(Path(parent, name) for name in names if name[0] not in ".~")
    return found


def rules_in(folder: Path) -> Contents:
    """The `.rules` files, in the order of compiling."""
    files, unreadable = contents(folder)
    rules = [path for path in files if path.name.lower().endswith(".rules")]
    rules.sort(key=lambda path: unicodedata.normalize("NFC", _as_utf8(path.relative_to(folder).as_posix())))
    return Contents(rules, unreadable)
