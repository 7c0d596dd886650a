"""Files that appear whole or not at all, and replace only an earlier file with the same purpose."""

import contextlib
import itertools
import os
import re
import shutil
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from ..diagnostics import ArbitreError
from ..files import replacing, write_file, writing
from .tallies import Failure

_OPENING_BYTES = 16_384


def _check_replaceable(path: Path, opening: re.Pattern[str], what: str) -> None:
    if not path.exists():
        return
    if path.is_file():
        with path.open("rb") as old:
            start = old.read(_OPENING_BYTES).decode("utf-8-sig", "replace")
        if not start or opening.match(start):
            return
    raise ArbitreError(f"{path} already exists, and is not {what}. Give another name, or delete it.")


def _kept_beside(draft: Path, target: Path) -> Path:
    names = (
        target.with_name(f"{target.stem[:100]}-{number}{target.suffix}") for number in itertools.count(2)
    )
    kept = next(name for name in names if not os.path.lexists(name))
    shutil.move(draft, kept)
    return kept


@contextlib.contextmanager
def drafted(path: Path, opening: re.Pattern[str], what: str) -> Iterator[Callable[[str], None]]:
    """Gives a function that adds text. A bad path is refused at once, before any game is played.

    If the file cannot be replaced in the end, the draft is kept beside it, and the error names it.
    """

    def put_in_place(whole: Path, target: Path) -> None:
        try:
            with writing(path):
                _check_replaceable(path, opening, what)
                whole.replace(target)
        except ArbitreError as error:
            kept = _kept_beside(whole, target)
            raise ArbitreError(f"{error} Is it open in another program? This run's file is {kept}") from None

    with contextlib.ExitStack() as draft:
        with writing(path):
            _check_replaceable(path, opening, what)
            stream = draft.enter_context(replacing(path, put_in_place=put_in_place))

        def write(text: str) -> None:
            with writing(path):
                stream.write(text.encode(errors="replace"))

        yield write
        with writing(path):
            draft.close()


def made_folder(folder: Path | None) -> Path:
    """The folder for failed games; with none given, a new temporary one."""
    if folder is None:
        try:
            return Path(tempfile.mkdtemp(prefix="arbitre-failures-"))
        except OSError:
            raise ArbitreError("No temporary folder can be written. Name a folder with --failures.") from None
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        return folder


def save_failure(failure: Failure, folder: Path) -> Path:
    """A file that holds anything else keeps its name."""
    for attempt in itertools.count(1):
        path = folder / f"seed-{failure.seed}{f'-{attempt}' * (attempt > 1)}.json"
        with writing(path):
            if not path.exists() or (path.is_file() and path.read_bytes() == failure.save.encode()):
                break
    write_file(path, failure.save)
    return path
