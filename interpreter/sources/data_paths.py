"""Where the data files that a manifest lists are."""

import unicodedata
from contextlib import suppress
from pathlib import Path

from ..sheets import Cell
from .manifest import parts


def file_name(entry: Cell) -> str:
    return parts(entry)["file"].text.replace("\\", "/")


def data_path(folder: Path, entry: Cell) -> Path:
    """The file that a manifest's data entry stands for, whether or not it exists.

    A name with accents has two spellings, and files from macOS often have the one that a manifest does not.
    """
    path = folder
    for step in Path(file_name(entry)).parts:
        wanted = unicodedata.normalize("NFC", step)
        with suppress(OSError, ValueError):
            if not (path / step).exists():
                alike = (it.name for it in path.iterdir() if unicodedata.normalize("NFC", it.name) == wanted)
                step = min(alike, default=step)
        path /= step
    return path
