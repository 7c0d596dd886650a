"""A table's files. Each write is on the disk when it returns."""

import json
import os
from pathlib import Path
from typing import Any

from ..compiled.documents import damaged, to_text
from ..files import replacing
from ..playing import Game, journal, state_of
from ..playing.saves import read_save

SEATING, GAME, LOCK = "seating.json", "game.json", "lock"
_ENDING = b"\n]}\n"


def replace(path: Path, content: bytes) -> None:
    with replacing(path, private=True) as stream:
        stream.write(content)


def _append(path: Path, content: bytes) -> None:
    with path.open("ab") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def recovered(path: Path) -> dict[str, Any]:
    """The save that a `GrowingSave` left, less a last step that a crash cut short and that nobody was told of."""
    header, *lines = path.read_bytes().removesuffix(_ENDING).split(b"\n")
    steps = [line.removesuffix(b",") for line in lines if line]
    try:
        json.loads(steps[-1] if steps else b"0")
    except ValueError:
        steps.pop()
    whole = header + b"\n" + b",\n".join(steps) + _ENDING
    try:
        json.loads(whole)
    except ValueError:
        raise damaged(str(path), "saved game", "it is not valid JSON.") from None
    replace(path, whole)
    return read_save(path)


class GrowingSave:
    """An ordinary saved game, whose closing brackets are left off while steps may still be added."""

    def __init__(self, path: Path, game: Game, seats: list[str]) -> None:
        self._path, self._is_empty = path, not game.journal
        text = journal.to_save(state_of(game), {"seats": seats}).encode()
        replace(path, text if game.decision is None else text.removesuffix(_ENDING))

    def add(self, steps: list[dict[str, Any]], is_last: bool) -> None:
        if steps:
            lines = ",\n" * (not self._is_empty) + ",\n".join(map(to_text, steps))
            _append(self._path, lines.encode() + _ENDING * is_last)
            self._is_empty = False
