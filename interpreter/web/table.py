"""One game, with its seats, its file and its bots. This is all that decides who may see or answer what."""

import contextlib
import secrets
import sys
from collections import Counter
from pathlib import Path
from typing import Any, Self

from msgspec.structs import replace

from ..bots import make_bot
from ..compiled.rulebook import Rulebook
from ..diagnostics import printable
from ..playing import Book, ChoiceError, Game, RuleError, SetupError, journal, started, state_of
from ..playing.growing_save import GrowingSave
from ..playing.saves import replay
from ..presentation import scene
from ..presentation.question_json import question_json
from ..presentation.reasons import reasons_against
from ..presentation.sight import Sight
from ..presentation.story import Narrator, voice_of
from ..runtime import log
from ..runtime import secrets as masks
from ..runtime.decisions import Decision
from ..runtime.offers import picking_of
from ..wording import Voice
from .engine_errors import refusal_for, why_no_game
from .limits import Refusal
from .seating import HOST, PERSON, Role, Seating
from .table_files import GAME, recovered

Json = dict[str, Any]


def _seat(role: Role) -> int | None:
    return role if isinstance(role, int) else None


def _answerer(kind: str, seat: int | None) -> Role | None:
    return HOST if kind == "referee" else seat if kind == "player" else None


class Table:
    def __init__(self, folder: Path, seating: Seating, game: Game, locale: str | None = None) -> None:
        self._folder, self._seating, self._game = folder, seating, game
        self.voice = voice_of(game, None, locale)
        # A rule error's own words hold the seed, and may name a hidden card.
        self._fault = self.voice.say(
            "A rule of this game has failed. The window where the server runs says which."
        )
        self._save = GrowingSave(folder / GAME, {"seats": seating.seats}, private=True)
        self._save.write(state_of(game))
        self._bots = {
            seat: make_bot(name, secrets.randbits(64), seat)
            for seat, name in enumerate(seating.seats)
            if name != PERSON
        }
        self._answers: Counter[Role | None] = Counter()
        """A question's number is how many its own seat has answered, which tells nothing of the others."""
        self._sights: dict[int | None, Sight] = {}
        self._pictures: dict[Role, Json] = {}
        self._scenes: dict[int | None, tuple[Json, Json]] = {}
        self._reported = ""
        self.entries = 0
        """How much of the game's history is on the disk."""
        self._count_new_steps()

    @classmethod
    def opened(
        cls, folder: Path, seating: Seating, locale: str, rulebook: Rulebook, options: Json, todo: str
    ) -> Self:
        book = Book(replace(rulebook, display=replace(rulebook.display, seats=seating.names)))
        try:
            # A seed of 32 bits could be found from the first few cards.
            game = book.unstarted_game(
                len(seating.seats), secrets.randbits(128), options, todo=todo, ask_single=True
            )
            with contextlib.suppress(RuleError):
                started(game)
        except (SetupError, RuleError) as error:
            voice = Voice(Book(rulebook).first_state(), None, locale)
            raise refusal_for(error, voice, why_no_game(book, len(seating.seats), options, voice)) from None
        return cls(folder, seating, game, locale)

    @classmethod
    def reopened(cls, folder: Path, seating: Seating, locale: str) -> Self:
        return cls(folder, seating, replay(recovered(folder / GAME), str(folder / GAME)), locale)

    def _count_new_steps(self) -> None:
        state = state_of(self._game)
        steps, self.entries = journal.steps(state, self.entries), state.history_length
        self._answers.update(_answerer(step["kind"], step["seat"]) for step in steps)
        if self._game.error:
            self._report(self._game.error)

    def _report(self, error: Exception) -> None:
        if str(error) != self._reported:
            self._reported = str(error)
            print(printable(f"{self._folder / GAME}: {error}"), file=sys.stderr, flush=True)

    def _keep(self) -> None:
        self._save.write(state_of(self._game))
        self._count_new_steps()
        self._sights.clear()
        self._pictures.clear()

    def _decision(self, role: Role) -> Decision | None:
        return next((it for it in self._game.decisions if _answerer(it.kind, it.seat) == role), None)

    def _named_decision(self, role: Role, request: Json) -> Decision:
        decision, number = self._decision(role), request.get("question")
        if decision is None or type(number) is not int or number != self._answers[role]:
            raise Refusal(409, self.voice.say("That question is not open."))
        return decision

    def answer(self, role: Role, request: Json) -> Json:
        decision, choice = self._named_decision(role, request), request.get("choice")
        try:
            if choice == "back":
                self._game.back(decision)
            elif type(choice) is int or (isinstance(choice, list) and decision.region):
                self._game.choose(choice, decision)  # type: ignore[arg-type]
            else:
                raise Refusal(400, self.voice.say("A choice is the number of an option, a point, or `back`."))
        except ChoiceError as error:
            if isinstance(choice, list):
                words = self.voice.say(
                    "This point is not allowed. Take one in the outlined area, or one of those offered."
                )
            else:
                words = self.voice.say("That is not one of the choices.")
            raise refusal_for(error, self.voice, words) from None
        except RuleError as error:
            if self._game.error is None:
                self._report(error)
                raise Refusal(400, self._fault) from None
        self._keep()
        return {}

    def why_not(self, role: Role, request: Json) -> Json:
        is_first = self._named_decision(role, request) is self._game.decision
        return {"reasons": list(self._game.why_not().items()) if is_first else []}

    def explain(self, role: Role, request: Json) -> Json:
        """`why_not`, in the server's language."""
        decision, voice = self._named_decision(role, request), self._sight(_seat(role)).voice
        return {"reasons": list(reasons_against(self._game, decision, voice).items())}

    def look(self, role: Role, request: Json) -> Json:
        sight, key = self._sight(_seat(role)), request.get("thing")
        if not isinstance(key, str) or key not in sight.seen:
            raise Refusal(404, self.voice.say("You do not see that."))
        return scene.close_up(sight, key)

    @property
    def has_people(self) -> bool:
        return PERSON in self._seating.seats

    @property
    def bots_decision(self) -> Decision | None:
        return next((it for it in self._game.decisions if _answerer(it.kind, it.seat) in self._bots), None)

    @property
    def is_secret_pause(self) -> bool:
        """News that stopped here would show that a seat can interrupt, or is being asked privately."""
        decision = self._game.decision
        if decision is None or state_of(self._game).sealed:
            return False
        return decision.site.sealed or (decision.site.private and picking_of(decision) is None)

    def let_bot_answer(self, decision: Decision) -> None:
        assert decision.seat is not None
        try:
            index = self._bots[decision.seat](self._game, decision)
        except Exception as error:
            self._report(error)
            index = secrets.randbelow(len(decision.options))
        with contextlib.suppress(RuleError):
            self._game.choose(index, decision)
        self._keep()

    def _sight(self, seat: int | None) -> Sight:
        if seat not in self._sights:
            self._sights[seat] = Sight(self._game, seat, self.voice.locale)
        return self._sights[seat]

    def _scene(self, seat: int | None) -> Json:
        sight = self._sight(seat)
        if seat not in self._scenes or self._scenes[seat][0] != sight.view:
            self._scenes[seat] = sight.view, scene.scene(sight)
        return self._scenes[seat][1]

    def picture(self, role: Role) -> Json:
        """It never says who is being asked: that a seat can interrupt would betray its hand."""
        if role not in self._pictures:
            game, seat, decision = self._game, _seat(role), self._decision(role)
            picture: Json = {"question": None, "fault": self._fault if game.error else None}
            picture["awaits_ruling"] = self._decision(HOST) is not None
            try:
                picture |= self._scene(seat)
                picture["result"] = {"winners": game.winners} if game.over else None
                if decision:
                    asked = question_json(game, decision, self._sight(seat))
                    picture["question"] = asked | {"number": self._answers[role]}
            except RuleError as error:
                self._report(error)
                picture["fault"] = self._fault
            self._pictures[role] = picture
        return self._pictures[role]

    def introduction(self, role: Role) -> Json:
        seating, voice = self._seating, self.voice
        told: Json = {
            "title": voice.text(self._game.book.title),
            "tip": voice.text(voice.rulebook.display.tip),
            "role": role,
            "names": seating.names,
            "labels": list(map(voice.label, state_of(self._game).players)),
            "seats": seating.seats,
        }
        if role == HOST:
            told["links"] = [[other, token] for token, other in seating.roles.items() if other != HOST]
        return told

    def narrator(self, role: Role) -> Narrator:
        return Narrator(self._game, _seat(role), self.voice.locale)

    def story(self, narrator: Narrator) -> list[Json]:
        """What this narrator has not told yet."""
        return narrator.news(self._game)

    def subject(self, role: Role, narrator: Narrator) -> Json | None:
        """The action that this role's question follows. A player who goes on to pick another needs no reminder."""
        action, decision = narrator.last_action, self._decision(role)
        goes_on = (
            action
            and decision
            and action["seat"] == role
            and picking_of(decision)
            and not decision.site.sealed
        )
        return None if goes_on else action

    def log(self, role: Role, start: int) -> list[Json]:
        return log.log(state_of(self._game), role if isinstance(role, int) else masks.ONLOOKER, start)
