"""The user's cache folder. It only ever saves time: all works the same when it is empty, damaged or read-only."""

import contextlib
import os
from pathlib import Path

from platformdirs import user_cache_path

MOST_ENTRIES = 3000


def entry_path(name: str) -> Path | None:
    """None if there is to be no cache."""
    if os.environ.get("ARBITRE_NO_CACHE"):
        return None
    try:
        folder = user_cache_path("arbitre")
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except (OSError, RuntimeError):
        return None
    return folder / name


def draft_of(path: Path) -> Path:
    """Entries are written aside and then renamed, so that another process never reads half of one."""
    return path.with_name(f"{path.name}.{os.getpid()}.draft")


def store(path: Path, content: bytes) -> None:
    with contextlib.suppress(OSError):
        draft_of(path).write_bytes(content)
        draft_of(path).replace(path)
        if len(names := os.listdir(path.parent)) > MOST_ENTRIES:
            entries = sorted((path.parent / name for name in names), key=os.path.getmtime)
            for old in entries[: MOST_ENTRIES // 2]:
                old.unlink()
