"""Who is at the keyboard, and how much of the story each has been told."""

from ..playing import Game, state_of
from ..runtime.decisions import Decision
from ..runtime.log import Line, line_of, log
from ..runtime.secrets import ONLOOKER
from .screen import Screen


class Audience:
    def __init__(self, game: Game, humans: list[int], screen: Screen) -> None:
        self._screen, self._humans = screen, humans
        self._takes_turns = len(humans) > 1 and game.book.program.survey.has_private_knowledge
        self.seat: int | None = humans[0] if len(humans) == 1 else None
        """Whose view is on the screen; none for what all may see."""
        self._told: dict[int | None, int] = {}
        """Places in the game's history, so that only what is new is put into words."""
        self._told_in_public: dict[int, int] = {}
        """How far the history went when each seat last looked, so that the end tells all what they missed."""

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
        reader, end = self.seat if self._takes_turns else None, state_of(game).history_length
        start = self._told.get(reader, 0)
        self._told[reader] = end
        if reader is not None:
            self._told[None] = self._told_in_public[reader] = end
        elif game.decision is None:
            start = min([start, *self._told_in_public.values()])
        return lines_since(game, self.seat, start)

    def rewind(self, game: Game) -> None:
        """After an undo or a resume, each seat is told the story from its last answer."""
        self._told = {seat: _last_answer(game, seat, seat) for seat in self._humans}
        in_public = {seat: _last_answer(game, seat, None) for seat in self._humans}
        self._told[None] = max((in_public if self._takes_turns else self._told).values(), default=0)
        self._told_in_public = in_public if self._takes_turns else {}


def lines_since(game: Game, seat: int | None, start: int) -> list[Line]:
    return log(state_of(game), ONLOOKER if seat is None else seat, start)


def _last_answer(game: Game, seat: int, reader: int | None) -> int:
    """The place in the history of the last one that the reader saw."""
    state = state_of(game)
    for place, entry in reversed(list(enumerate(state.entries()))):
        line = line_of(state, ONLOOKER if reader is None else reader, entry)
        if line and line["kind"] in ("answer", "action") and line["seat"] == seat:
            return place
    return 0
