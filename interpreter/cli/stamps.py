"""Tells whether a rulebook has changed on disk, without reading its rules."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

from ..diagnostics import RulebookError
from ..sources.finding import MANIFEST, find
from ..sources.layers import _rules_files
from ..sources.manifest import items, parts, read_manifest

Stamps = dict[Path, tuple[int, int, int]]


def _files(path: Path, seen: tuple[Path, ...] = ()) -> Iterator[Path]:
    if not path.is_dir():
        yield path
    elif path.resolve() not in seen:
        yield path / MANIFEST
        yield from _rules_files(path)
        cells = read_manifest(path / MANIFEST).cells
        for entry in items(cells["data"]) if "data" in cells else ():
            yield path / str(parts(entry)["file"].value).replace("\\", "/")
        if "extends" in cells:
            yield from _files(find(str(cells["extends"].value), path), (*seen, path.resolve()))


def stamps(book: str) -> Stamps:
    """For each file that it or its bases read, as far as their manifests can be followed."""
    found = {}
    with contextlib.suppress(RulebookError, OSError):
        for path in _files(find(book)):
            with contextlib.suppress(OSError, ValueError):
                status = os.stat(path)
                found[path] = (status.st_mtime_ns, status.st_size, status.st_ino)
    return found
