"""A save that keeps up with a game, at a cost that does not grow with the game's length."""

import contextlib
import os
from io import FileIO
from pathlib import Path
from typing import Any

from ..files import Stamp, replacing, stamp_of
from ..runtime.state import State
from . import journal

_ENDING = journal.ENDING.encode()


def _end_with(file: FileIO, place: int, content: bytes) -> None:
    """Cuts before it writes, so that a crash leaves a save that is only cut short."""
    file.truncate(place)
    file.seek(place)
    while content:
        content = content[file.write(content) :]
    os.fsync(file.fileno())


class GrowingSave:
    """Between writes, it is an ordinary saved game. Its user holds the file's lock. Writes raise `OSError`."""

    def __init__(self, path: Path, notes: dict[str, Any], private: bool = False) -> None:
        self._path, self._notes, self._is_private = path, notes, private
        self._stamp: Stamp | None = None
        self._entries: int | None = None
        """How much of the game's history is in the file, if steps can be added to it."""
        self._has_steps = False

    def adopt(self) -> None:
        """Takes the file as it is now for an earlier save of this game."""
        self._stamp = stamp_of(self._path)

    @property
    def is_untouched(self) -> bool:
        return self._stamp is not None and self._stamp == stamp_of(self._path)

    def start_over(self) -> None:
        """The next game to be written does not follow from the last, as after an undo."""
        self._entries = None

    def write(self, game: State) -> None:
        """All of the game is on the disk when this returns."""
        if self._entries is not None and self.is_untouched:
            self._add(game, self._entries)
        else:
            self._replace(game)

    def _replace(self, game: State) -> None:
        self._entries = None
        content = journal.to_save(game, self._notes).encode()
        if self._path.exists() and not self._path.is_file():
            self._path.write_bytes(content)  # A device or a pipe must not be replaced.
            return
        is_private = self._is_private or (self._path.exists() and not self._path.stat().st_mode & 0o077)
        with replacing(self._path, private=is_private) as stream:
            stream.write(content)
        self.adopt()
        self._has_steps, self._entries = not content.endswith(b"[\n" + _ENDING), game.history_length

    def _add(self, game: State, start: int) -> None:
        if not (steps := journal.steps(game, start)):
            return
        lines = (",\n" * self._has_steps + journal.to_lines(steps)).encode()
        self._entries = None  # If Ctrl-C comes now, the next write is a whole one.
        try:
            with FileIO(self._path, "r+") as file:
                end = file.seek(-len(_ENDING), os.SEEK_END)
                try:
                    _end_with(file, end, lines + _ENDING)
                except BaseException:
                    with contextlib.suppress(OSError):
                        _end_with(file, end, _ENDING)
                    raise
        finally:
            self.adopt()
        self._has_steps, self._entries = True, game.history_length
