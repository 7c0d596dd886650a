"""Who is at the keyboard, and how much of the story each has been told."""

from ..playing import Game, state_of
from ..presentation.story import Json, Narrator, voice_of
from ..runtime.decisions import Decision
from ..runtime.log import line_of
from ..runtime.offers import is_acting, picking_of
from ..runtime.secrets import ONLOOKER
from .screen import Screen
from .story_lines import styled

_MOST_REREAD = 300
"""How many entries of the history are searched for an action that came before a resume or an undo."""


class Audience:
    def __init__(self, game: Game, humans: list[int], screen: Screen, locale: str | None = None) -> None:
        self._screen, self._humans, self._locale = screen, humans, locale
        self._takes_turns = len(humans) > 1 and game.book.program.survey.has_private_knowledge
        self.seat: int | None = humans[0] if len(humans) == 1 else None
        """Whose view is on the screen; none for what all may see."""
        self._told: dict[int | None, int] = {}
        """Places in the game's history, so that only what is new is put into words."""
        self._told_in_public: dict[int, int] = {}
        """How far the history went when each seat last looked, so that the end tells all what they missed."""
        self._narrators: dict[int | None, Narrator] = {}
        self._action_shown: tuple[str, int] = ("", 0)
        """The last action that was put on the screen, and the screen's line at which it starts."""

    @property
    def _reader(self) -> int | None:
        """A screen that several people share, and that is never wiped, tells the story once for all."""
        return self.seat if self._takes_turns or len(self._humans) == 1 else None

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
                voice = voice_of(game, None, self._locale)
                player = voice.label(game.players[seat])
                self._screen.read(
                    voice.say("Pass the keyboard to {player}, then press Enter.", player=player) + " "
                )
        self.seat = seat

    def tell_news(self, game: Game) -> bool:
        """Tells what has happened since this seat last looked, less the details. Says whether anything has."""
        news = self._news(game)
        told = [entry for entry in news if not entry["detail"]]
        last = max((place for place, it in enumerate(told) if it["kind"] == "action"), default=len(told))
        if told:
            self._screen.say()
            self._screen.show(styled(told[:last]))
        if told[last:]:
            self._action_shown = told[last]["text"], self._screen.line
            self._screen.show(styled(told[last:]))
        return bool(news)

    def _news(self, game: Game) -> list[Json]:
        reader, end = self._reader, state_of(game).history_length
        start = self._told.get(reader, 0)
        self._told[reader] = end
        if reader is not None:
            self._told[None] = self._told_in_public[reader] = end
        elif game.decision is None:
            start = min([start, *self._told_in_public.values()])
        if reader not in self._narrators or self._narrators[reader].told != start:
            self._narrators[reader] = Narrator(game, reader, self._locale, start)
        return self._narrators[reader].news(game)

    def recall(self, game: Game, decision: Decision, lines_to_come: int) -> None:
        """Repeats the action that a question follows from, if the question's lines leave it off the screen."""
        picking = picking_of(decision)
        if picking and not picking.offering.arguments and not is_acting(state_of(game)):
            return  # The player is starting something new.
        narrator = self._narrators[self._reader]
        if narrator.last_action is None:
            narrator = Narrator(game, self._reader, self._locale, max(0, narrator.told - _MOST_REREAD))
            narrator.news(game)
        if narrator.last_action is None:
            return
        action, (shown, line) = narrator.last_action["text"], self._action_shown
        if action != shown or not self._screen.will_keep(line, lines_to_come):
            self._action_shown = action, self._screen.line
            self._screen.say(narrator.voice.say("Last action: {action}", action=action), "cyan")

    def rewind(self, game: Game) -> None:
        """After an undo or a resume, each seat is told the story from its last answer."""
        self._told = {seat: _last_answer(game, seat, seat) for seat in self._humans}
        in_public = {seat: _last_answer(game, seat, None) for seat in self._humans}
        self._told[None] = max((in_public if self._takes_turns else self._told).values(), default=0)
        self._told_in_public = in_public if self._takes_turns else {}
        self._narrators = {}


def _last_answer(game: Game, seat: int, reader: int | None) -> int:
    """The place in the history of the last one that the reader saw."""
    state = state_of(game)
    for place, entry in reversed(list(enumerate(state.entries()))):
        line = line_of(state, ONLOOKER if reader is None else reader, entry)
        if line and line["kind"] in ("answer", "action") and line["seat"] == seat:
            return place
    return 0
