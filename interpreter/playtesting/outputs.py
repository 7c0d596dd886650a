"""Files that appear whole or not at all, and replace only an earlier one of their sort."""

import contextlib
import itertools
import os
import re
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from ..compiled.documents import write_file
from ..diagnostics import ArbitreError
from .tallies import Failure

_OPENING_BYTES = 16_384


@contextlib.contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ArbitreError(f"Cannot write {path}: {error.strerror}.") from None


def _check_replaceable(path: Path, opening: re.Pattern[str], sort: str) -> None:
    if not path.exists():
        return
    if path.is_file():
        with path.open("rb") as old:
            start = old.read(_OPENING_BYTES).decode("utf-8-sig", "replace")
        if not start or opening.match(start):
            return
    raise ArbitreError(f"{path} already exists, and is not {sort}. Give another name, or delete it.")


@contextlib.contextmanager
def drafted(path: Path, opening: re.Pattern[str], sort: str) -> Iterator[Callable[[str], None]]:
    """Gives a function that adds text. A bad path is refused at once, before any game is played."""
    with _writing(path):
        _check_replaceable(path, opening, sort)
        target = Path(os.path.realpath(path))
        draft = target.with_name(f".{target.name}.{os.getpid()}.draft")
        stream = draft.open("wb")

    def write(text: str) -> None:
        with _writing(path):
            stream.write(text.encode(errors="replace"))

    try:
        yield write
        with _writing(path):
            stream.flush()
            os.fsync(stream.fileno())
            stream.close()
            _check_replaceable(path, opening, sort)
            draft.replace(target)
    finally:
        with contextlib.suppress(OSError):
            stream.close()
        draft.unlink(missing_ok=True)


def made_folder(folder: Path | None) -> Path:
    """The folder for failed games; with none given, a new temporary one."""
    with _writing(folder or Path(tempfile.gettempdir())):
        if folder is None:
            return Path(tempfile.mkdtemp(prefix="arbitre-failures-"))
        folder.mkdir(parents=True, exist_ok=True)
        return folder


def save_failure(failure: Failure, folder: Path) -> Path:
    """A file that holds anything else keeps its name."""
    for attempt in itertools.count(1):
        path = folder / f"seed-{failure.seed}{f'-{attempt}' * (attempt > 1)}.json"
        with _writing(path):
            if not path.exists() or (path.is_file() and path.read_bytes() == failure.save.encode()):
                break
    write_file(path, failure.save)
    return path
