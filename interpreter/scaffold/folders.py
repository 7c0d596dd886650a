"""Writes a new folder whole, or not at all."""

import contextlib
import os
import shutil
from collections.abc import Mapping
from pathlib import Path

from ..diagnostics import ArbitreError

_NOBODYS_WORK = {".git", ".DS_Store", "Thumbs.db", "desktop.ini"}


def _refuse_if_taken(folder: Path) -> None:
    if not folder.is_dir():
        if os.path.lexists(folder):
            raise ArbitreError(f"{folder} exists, and is not a folder. Choose another name.")
    elif held := sorted(set(os.listdir(folder)) - _NOBODYS_WORK):
        raise ArbitreError(f"{folder} already holds `{held[0]}`. Name a new or an empty folder.")


def _publish(draft: Path, folder: Path) -> None:
    if not folder.exists():
        draft.rename(folder)
        return
    # The folder itself stays: a shell may stand in it.
    moved = []
    try:
        for name in os.listdir(draft):
            if os.path.lexists(folder / name):
                raise FileExistsError(0, f"`{name}` has appeared in it")
            moved.append((draft / name).rename(folder / name))
    except BaseException:
        for path in moved:
            path.rename(draft / path.name)
        raise


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    made: list[Path] = []
    try:
        _refuse_if_taken(folder)
        target = folder.resolve()
        draft = (target if target.exists() else target.parent) / f".arbitre-{os.getpid()}.draft"
        made = [parent for parent in draft.parents if not parent.exists()]
        draft.mkdir(parents=True)
        try:
            for name, content in files.items():
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                (draft / name).write_bytes(content)
            _publish(draft, target)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    except OSError as error:
        raise ArbitreError(f"Cannot write {folder}: {error.strerror}. Nothing was changed.") from None
    finally:
        for parent in made:
            with contextlib.suppress(OSError):  # It goes only if it is still empty.
                parent.rmdir()
