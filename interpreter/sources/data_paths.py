"""Where the data files and pages that a manifest lists are."""

from contextlib import suppress
from pathlib import Path

from ..sheets import Cell
from .manifest import parts
from .walking import readable_name


def file_name(entry: Cell) -> str:
    return parts(entry)["file"].text.replace("\\", "/")


def data_path(folder: Path, entry: Cell) -> Path:
    return listed_path(folder, file_name(entry))


def listed_path(folder: Path, name: str) -> Path:
    """The file that a name in a manifest stands for, whether or not it exists.

    A name with accents has two spellings, and files from macOS often have the one that a manifest does not.
    """
    path = folder
    for step in Path(name).parts:
        wanted = readable_name(step)
        with suppress(OSError, ValueError):
            if not (path / step).exists():
                alike = (it.name for it in path.iterdir() if readable_name(it.name) == wanted)
                step = min(alike, default=step)
        path /= step
    return path
