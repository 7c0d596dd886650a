"""Saves a game, and never over anything but an earlier save of itself."""

import contextlib
import json
import os
import shlex
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any, Self

from platformdirs import user_data_path

from ..compiled.documents import read_json
from ..diagnostics import ArbitreError
from ..file_locks import locked
from ..files import stamp_of, writing
from ..playing import Game, journal, state_of
from ..playing.growing_save import GrowingSave
from ..presentation.story import voice_of
from ..wording import Voice
from .save_faults import worded_faults
from .seats import HUMAN


def rescue_folder() -> Path:
    return user_data_path("arbitre") / "saves"


def resume_command(path: Path) -> str:
    quoted = f'"{path}"' if os.name == "nt" else shlex.quote(str(path))
    return f"arbitre play --resume {quoted}"


class SaveFile:
    def __init__(
        self, seats: list[str], notes: dict[str, Any] | None = None, locale: str | None = None
    ) -> None:
        """`locale` is that of its messages, and is not saved."""
        self.path: Path | None = None
        """Where the game is saved as it goes."""
        self._locale = locale
        self._notes = {**(notes or {}), "seats": seats}
        self._saved: Game | None = None
        self._files: dict[Path, GrowingSave] = {}
        self._locks = contextlib.ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._locks.close()

    def _claim(self, path: Path) -> GrowingSave:
        """Keeps other processes off a save."""
        stamp_of(path)  # Refuses a name that no file can have.
        if (target := Path(os.path.realpath(path))) not in self._files:
            self._locks.enter_context(locked(path))
            self._files[target] = GrowingSave(path, self._notes)
        return self._files[target]

    def adopt(self, path: Path) -> None:
        """The game came from this file, so it goes back there. The caller holds the file's lock."""
        self.path = path
        self._files[Path(os.path.realpath(path))] = file = GrowingSave(path, self._notes)
        file.adopt()

    def start_over(self) -> None:
        """The next game to be saved does not follow from the last, as after an undo."""
        for file in self._files.values():
            file.start_over()

    def _refusal(self, path: Path, game: Game, voice: Voice) -> str | None:
        try:
            old = read_json(path, "saved game")
        except ArbitreError:
            old = None
        if not isinstance(old, dict) or old.get("format") != journal.SAVE_FORMAT:
            return voice.say(
                "{path} already exists, and is not a saved game. Give another name, or delete it first.",
                path=path,
            )
        new = json.loads(journal.to_save(state_of(game), self._notes))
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
        return (
            voice.say("{path} holds another game. Give another name, or go on with that one:", path=path)
            + f" {resume_command(path)}"
        )

    def save(self, game: Game, path: Path) -> None:
        """From now on, the game is saved there."""
        voice = voice_of(game, None, self._locale)
        with worded_faults(path, voice):
            file = self._claim(path)
            if stamp_of(path) and not file.is_untouched and (refusal := self._refusal(path, game, voice)):
                raise ArbitreError(refusal)
            with writing(path):
                file.write(state_of(game))
        self.path, self._saved = path, game

    def update(self, game: Game) -> None:
        if self.path and self._saved is not game:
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
