"""Saves a game, and never over anything but an earlier save of itself."""

import json
import os
import shlex
from collections.abc import Iterator
from hashlib import blake2b
from itertools import count
from pathlib import Path
from typing import Any, Self

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from .. import caching
from ..compiled.documents import read_json
from ..diagnostics import ArbitreError
from ..files import write_file
from ..playing import Game, journal, state_of
from .seats import HUMAN


def rescue_folder() -> Path:
    return user_data_path("arbitre") / "saves"


def resume_command(path: Path) -> str:
    quoted = f'"{path}"' if os.name == "nt" else shlex.quote(str(path))
    return f"arbitre play --resume {quoted}"


def _stamp(path: Path) -> tuple[int, int] | None:
    """Changes when a file does. None if there is nothing there to lose."""
    try:
        status = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError) as error:
        raise ArbitreError(f"Cannot write {path}: {getattr(error, 'strerror', error)}.") from None
    return (status.st_mtime_ns, status.st_size) if status.st_size and path.is_file() else None


class SaveFile:
    def __init__(self, seats: list[str], notes: dict[str, Any] | None = None) -> None:
        self.path: Path | None = None
        """Where the game is saved as it goes."""
        self._notes = {**(notes or {}), "seats": seats}
        self._stamps: dict[Path, tuple[int, int] | None] = {}
        self._saved: Game | None = None
        self._locks: dict[Path, FileLock] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for lock in self._locks.values():
            lock.release()

    def claim(self, path: Path) -> None:
        """Keeps other processes off a save. The lock lives in the cache folder, and dies with this process."""
        _stamp(path)  # Refuses a name that no file can have.
        target = Path(os.path.realpath(path))
        name = f"{blake2b(os.fsencode(target), digest_size=16).hexdigest()}.lock"
        if (folder := caching.folder()) and target not in self._locks:
            lock = FileLock(folder / name, blocking=False)
            try:
                lock.acquire()
            except Timeout:
                raise ArbitreError(
                    f"{path} is being played by another process. Leave that game first."
                ) from None
            except OSError:
                return  # With no lock, a save that another process changed is still never overwritten.
            self._locks[target] = lock

    def adopt(self, path: Path) -> None:
        """The game came from this file, so it may go back there."""
        self._stamps[path.resolve()] = _stamp(path)

    def holds(self, game: Game) -> bool:
        return self._saved is game

    def _refusal(self, path: Path, text: str) -> str | None:
        if _stamp(path) is None or self._stamps.get(path.resolve()) == _stamp(path):
            return None
        try:
            old = read_json(path, "saved game")
        except ArbitreError:
            old = None
        if not isinstance(old, dict) or old.get("format") != journal.SAVE_FORMAT:
            return f"{path} already exists, and is not a saved game. Give another name, or delete it first."
        new = json.loads(text)
        if all(old.get(key) == new[key] for key in new if key not in ("steps", "notes")):
            steps = old.get("steps")
            if isinstance(steps, list) and steps == new["steps"][: len(steps)]:
                return None
            # The same bots with the same seed will write the same game again.
            unattended = (
                HUMAN not in self._notes["seats"] and new["chance"] == "seeded" and new["todo"] != "ask"
            )
            if unattended and old.get("notes") == new["notes"]:
                return None
        return f"{path} holds another game. Give another name, or go on with that one: {resume_command(path)}"

    def save(self, game: Game, path: Path) -> None:
        """From now on, the game is saved there."""
        self.claim(path)
        text = journal.to_save(state_of(game), self._notes)
        if refusal := self._refusal(path, text):
            raise ArbitreError(refusal)
        write_file(path, text)
        self.adopt(path)
        self.path, self._saved = path, game

    def update(self, game: Game) -> None:
        if self.path and not self.holds(game):
            self.save(game, self.path)

    def save_in(self, game: Game, folder: Path) -> None:
        """Under a name that no file has yet."""
        self.save(game, next(path for path in _names(game, folder) if not os.path.lexists(path)))

    def rescue(self, game: Game) -> None:
        """Saves a game that is being left, in the first place that will take it."""
        try:
            self.update(game)
        except ArbitreError:
            self.path = None
        if self.path is None:
            try:
                rescue_folder().mkdir(parents=True, exist_ok=True)
                self.save_in(game, rescue_folder())
            except (OSError, ArbitreError):
                self.save_in(game, Path())


def _names(game: Game, folder: Path) -> Iterator[Path]:
    stem = "".join(sign if sign.isalnum() else "_" for sign in game.book.name[:60]) or "game"
    return (folder / f"{stem}-{number}.json" for number in count(1))
