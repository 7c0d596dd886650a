"""Who is at the keyboard, and how much of the story each has been told."""

from typing import Any

from ..playing import Book, Game
from ..runtime.decisions import Decision
from .screen import Screen
from .story import Line


def _is_private(code: Any) -> bool:
    """Whether compiled code asks, rolls or speaks for some players only."""
    if not isinstance(code, dict):
        return False
    operation, arguments = code["op"], code.get("args", [])
    if operation == "secretly" or (
        operation in ("ask", "ask_one", "question", "roll") and str(code.get("value")).endswith("!")
    ):
        return True
    if operation == "say" and arguments[1]["op"] != "const":
        return True
    return any(map(_is_private, arguments))


def has_secrets(book: Book) -> bool:
    functions = [function for function in book.document["functions"] if not function["example"]]
    return book.program.has_secrets or any(_is_private(function["code"]) for function in functions)


class Audience:
    def __init__(self, game: Game, humans: list[int], screen: Screen) -> None:
        self._screen, self._humans = screen, humans
        self._takes_turns = len(humans) > 1 and has_secrets(game.book)
        self.seat: int | None = humans[0] if len(humans) == 1 else None
        """Whose view is on the screen; none for what all may see."""
        self._told: dict[int | None, int] = {}

    def turn_to(self, game: Game, decision: Decision | None) -> None:
        """Hands the keyboard to whoever answers `decision`. The end, a ruling and others' dice are for all."""
        if len(self._humans) < 2:
            return
        seat = decision.seat if decision and decision.seat in self._humans else None
        if decision and decision.kind == "chance" and not decision.site.private and seat != self.seat:
            seat = None
        if self._takes_turns and seat != self.seat:
            if self.seat is not None:
                self._screen.wipe()
            self.seat = None
            if seat is not None:
                self._screen.read(f"Pass the keyboard to {game.players[seat]}, then press Enter. ")
        self.seat = seat

    def news(self, game: Game) -> list[Line]:
        """What has happened since this seat last looked. A screen that is never wiped tells it once for all."""
        log, reader = game.log(self.seat), self.seat if self._takes_turns else None
        start = self._told.get(reader, 0)
        self._told[reader] = len(log)
        if self._takes_turns:
            self._told[None] = len(game.log(None))
        return log[start:]

    def rewind(self, game: Game) -> None:
        """After an undo or a resume, each seat is told the story from its last answer."""
        for seat in self._humans:
            start = f"{game.players[seat]}: "
            played = [
                place
                for place, line in enumerate(game.log(seat))
                if line["kind"] in ("answer", "action") and line["text"].startswith(start)
            ]
            self._told[seat] = played[-1] if played else 0
        self._told[None] = max((self._told[seat] for seat in self._humans), default=0)
