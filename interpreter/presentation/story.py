"""A game's history as one seat followed it, in sentences. docs/story.md describes the entries.

It is told from the history alone, which holds what each seat saw at the time, and never from the game as it stands.
"""

from collections.abc import Sequence
from typing import Any

from ..playing import Game, SetupError, state_of
from ..runtime.log import is_a_step_of_a_ruling
from ..runtime.referee import Ruling
from ..runtime.secrets import Secret
from ..runtime.state import Entry
from ..runtime.values import Choice, Thing
from ..wording import Voice
from ..wording.grammar import capitalised
from . import sentences
from .handling import Refill, hand_by_hand, refill_at
from .library import is_trading

Json = dict[str, Any]

_LOOKAHEAD = 200
"""The most entries after an action in which its hidden card may be shown."""


def voice_of(game: Game, seat: int | None, locale: str | None = None) -> Voice:
    """A sample tells any seat but its own only what an onlooker knows."""
    if seat is not None and (type(seat) is not int or not 0 <= seat < len(game.players)):
        raise SetupError(f"This game has seats 0 to {len(game.players) - 1}, not {seat!r}.")
    if locale is not None and not isinstance(locale, str):
        raise SetupError(f"A locale is a text such as `fr`, not {locale!r}.")
    state = state_of(game)
    return Voice(state, seat if state.known_to in (None, seat) else None, locale)


def story(game: Game, seat: int | None, locale: str | None = None) -> list[Json]:
    """What this seat has seen, oldest first, as entries ready for JSON. `None` is an onlooker."""
    return Narrator(game, seat, locale).news(game)


class Narrator:
    """Tells one game as it goes. Each call of `news` costs only what has happened since the last one."""

    def __init__(self, game: Game, seat: int | None, locale: str | None = None, start: int = 0) -> None:
        """It skips the first `start` entries of the history."""
        self.voice, self.told = voice_of(game, seat, locale), start
        self.last_action: Json | None = None
        """The latest action that was told, which is what a question is most often about."""
        self._players, self._untold = game.players, {None, *game.book.rulebook.display.hide}
        self._is_setting_up = start == 0

        self._mentioned: set[Thing] = set()
        """The things that the last sentence named. To tell that one of them then moves is a detail."""
        self._last_total: int | None = None
        self._last_reveal = ""
        """Since the last action, or the start of a player's phase."""

    def news(self, game: Game) -> list[Json]:
        state = state_of(game)
        entries = hand_by_hand([entry for entry in state.entries(self.told) if self._is_heard(entry)])
        self.told, place = state.history_length, 0
        told: list[Json] = []
        levels: dict[int, int] = {}
        while place < len(entries):
            self.voice.named.clear()
            told_now, used = self._tell(entries, place)
            if told_now and entries[place][0].topic == "phase":
                levels[len(told)] = entries[place][3]
            told += told_now
            place += used
        _fold_empty_phases(told, levels)
        return told

    def _is_heard(self, entry: Entry) -> bool:
        """Those that are not leave no trace at all, not even a break between two groups of moves."""
        site, seat = entry[0], self.voice.seat
        if site.topic in ("say", "row", "adjusted"):
            return bool(entry[1] >> seat & 1)
        if site.topic == "reveal":
            return any(map(self.voice.sees, entry[2]))
        if site.topic in ("answer", "answered"):
            asked = site if site.topic == "answer" else entry[3]
            is_whole = site.topic == "answered" or (site.detail is None and entry[4] > 1)
            return is_whole and (entry[1] == seat or not asked.private)
        if site.topic == "ruling":
            return not is_a_step_of_a_ruling(entry)
        return site.topic in ("acted", "move", "roll", "shuffle", "phase", "todo", "ruled")

    def _entry(self, kind: str, text: str, seat: int | None = None, detail: bool = False) -> Json:
        voice = self.voice
        named = [thing for thing in dict.fromkeys(voice.named) if thing.key]
        if not detail and kind in ("action", "say", "answer", "ruling"):
            self._mentioned = set(named)
        things = [{"id": thing.key, "label": voice.label(thing)} for thing in named if thing.seat < 0]
        return {
            "kind": kind,
            "text": capitalised(text),
            "seat": seat,
            "things": things,
            "dice": None,
            "detail": detail,
        }

    def _tell(self, entries: Sequence[Entry], place: int) -> tuple[list[Json], int]:
        """What the entry at `place` gives, and how many entries that uses up."""
        site, first, second, third, _ = entry = entries[place]
        voice = self.voice
        match site.topic:
            case "move":
                if (refill := refill_at(entries, place)) and not sentences.words_moves(voice, refill):
                    return [self._refill(refill)], refill.entries
                return self._moves(entries, place)
            case "roll":
                return self._roll(entries, place)
            case "acted":
                return [self._action(entry, entries[place + 1 : place + _LOOKAHEAD])], 1
            case "answer" | "answered":
                self._is_setting_up = False
                asked, answer = (site, third) if site.topic == "answer" else (third, second)
                if asked.prompt is None:
                    return [], 1
                text = sentences.answer(voice, self._players[first], str(asked.prompt), answer)
                told = self._entry("answer", text, first, answer == () or is_trading(voice.program, asked))
            case "say":
                told = self._entry("say", voice.message(second))
            case "phase":
                if first:
                    self._is_setting_up, self.last_action, self._last_reveal = False, None, ""
                self._mentioned = set()
                told = self._entry(
                    "phase", sentences.phase(voice, second, first), first.seat if first else None
                )
            case "reveal":
                text = sentences.reveal(voice, first, second, third)
                is_known = text == self._last_reveal or (
                    first is None and self._mentioned.issuperset(voice.stand_in(second))
                )
                self._last_reveal = text
                told = self._entry("reveal", text, detail=self._is_setting_up or is_known)
            case "shuffle":
                told = self._entry("shuffle", sentences.shuffle(voice, second), detail=True)
            case "row":
                told = self._entry("roll", sentences.outcome(voice, second, third))
            case "adjusted" if second.total != self._last_total:
                told = self._entry("roll", voice.say("The roll becomes {total}.", total=voice.value(second)))
            case "todo":
                told = self._entry("todo", voice.say("The rules leave this point open."))
            case "ruling" if isinstance(second, Ruling):
                told = self._entry("ruling", voice.say("The table rules: “{ruling}”", ruling=second))
            case "ruling" | "ruled":
                told = self._entry(
                    "ruling", voice.say("The table rules: {ruling}.", ruling=voice.value(third))
                )
            case _:
                return [], 1
        return [told] * bool(told["text"].strip()), 1

    def _action(self, entry: Entry, following: Sequence[Entry]) -> Json:
        _, seat, choice, picks, context = entry
        voice, player = self.voice, self._players[seat]
        if choice.meaning is None:
            return self._entry("action", sentences.declined(voice, player, choice), seat, detail=True)
        self._is_setting_up, self._last_reveal = False, ""
        shown = self._shown_by(following)
        text, is_detail = sentences.action(
            voice, player, choice, _unveiled(picks, shown), _unveiled(context, shown)
        )
        told = self._entry("action", text, seat, is_detail)
        self.last_action = self.last_action if is_detail else told
        return told

    def _refill(self, refill: Refill) -> Json:
        is_hidden = {refill.source.name, refill.pile.name} <= self._untold
        return self._entry(
            "shuffle", sentences.refill(self.voice, refill), detail=self._is_setting_up or is_hidden
        )

    def _shown_by(self, following: Sequence[Entry]) -> set[Thing]:
        """The things that the reader gets to see before the next action, or a shuffle that loses their track.

        One that a `say` has masked meanwhile acted unseen, and its leaving does not tell that it was the one.
        """
        shown: set[Thing] = set()
        masked: list[Any] = []
        for site, first, second, _, fourth in following:
            if site.topic == "shuffle" or (site.topic == "acted" and second.meaning):
                break
            if site.topic == "say" and isinstance(second, tuple):
                masked += [part.value for part in second if not self.voice.sees(part)]
            elif site.topic == "move" and fourth >> self.voice.seat & 1 and first not in masked:
                shown.add(first)
            elif site.topic == "reveal":
                shown.update(self.voice.stand_in(thing) for thing in second if self.voice.sees(thing))
        return shown

    def _moves(self, entries: Sequence[Entry], place: int) -> tuple[list[Json], int]:
        """Things that go the same way, one after another, make one sentence."""
        voice, (_, _, source, target, _) = self.voice, entries[place]
        end = place
        while (
            end < len(entries) and entries[end][0].topic == "move" and _same_way(entries[end], source, target)
        ):
            end += 1
        things = [entry[1] if entry[4] >> voice.seat & 1 else None for entry in entries[place:end]]
        goes_nowhere = target is None or (source is not None and _place(source) == _place(target))
        is_hidden = {sentences.zone_name(source), sentences.zone_name(target)} <= self._untold
        is_unboxing = source is None and len(things) > sentences.MOST_NAMED
        designs = [thing and thing.origin.design for thing in things]
        was_told = self._mentioned.issuperset(things) or (len(things) == 1 and designs[0] in self._mentioned)
        self._mentioned.difference_update(things, designs)
        told = []
        for text, is_worded in sentences.moves(voice, things, source, target):
            is_routine = is_worded is None and (goes_nowhere or is_hidden or was_told or is_unboxing)
            told.append(
                self._entry("move", text, detail=self._is_setting_up or is_routine or is_worded is False)
            )
            voice.named.clear()
        return told, end - place

    def _roll(self, entries: Sequence[Entry], place: int) -> tuple[list[Json], int]:
        """A roll takes in what follows at once: the total that hooks leave, and the row of its table."""
        voice, (_, audience, roll, roller, context) = self.voice, entries[place]
        seat, used, result = roller.seat if roller else None, 1, roll
        if not audience >> voice.seat & 1:
            return [self._entry("roll", sentences.secret_roll(voice, roller), seat)], 1
        row = None
        for site, _, second, third, _ in entries[place + 1 : place + 3]:
            if site.topic == "adjusted":
                used, result = used + 1, second
            elif site.topic == "row" and second is context[0]:
                used, row = used + 1, third
            else:
                break
        self._last_total = result.total
        text, is_detail = sentences.roll(voice, roller, roll, result, row, context)
        faces = [face if isinstance(face, int) else voice.value(face) for face in roll.faces]
        dice = {"dice": voice.dice(roll.dice), "faces": faces, "total": result.total}
        return [self._entry("roll", text, seat, is_detail) | {"dice": dice}], used


def _fold_empty_phases(told: list[Json], levels: dict[int, int]) -> None:
    """A phase is a detail if only details stand between it and a phase that is not a part of it.

    `levels` says how deeply the phase at each place is nested.
    """
    next_level: int | None = None
    for place in reversed(range(len(told))):
        level = levels.get(place)
        if level is not None and next_level is not None and next_level <= level:
            told[place]["detail"] = True
        elif not told[place]["detail"]:
            next_level = level


def _place(zone: Any) -> Any:
    """A zone on a thing that somebody does not see is made anew for each entry."""
    return (zone.key, zone.label[2].value) if isinstance(zone, Choice) else zone


def _same_way(entry: Entry, source: Any, target: Any) -> bool:
    return (_place(entry[2]), _place(entry[3])) == (_place(source), _place(target))


def _unveiled(value: Any, shown: set[Thing]) -> Any:
    if isinstance(value, Secret) and isinstance(value.value, Thing) and value.value in shown:
        return value.value
    return tuple([_unveiled(item, shown) for item in value]) if type(value) is tuple else value
