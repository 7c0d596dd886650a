"""Plays one game in the terminal: bots answer, humans are asked, and nothing is lost however it ends."""

import os
import re
import time
from collections.abc import Callable
from pathlib import Path

from ..bots import MOST_DECISIONS
from ..diagnostics import ArbitreError
from ..playing import ChoiceError, Game, RuleError, SetupError, state_of
from ..playing.explanations import Reason
from ..presentation.narration import in_brief
from ..presentation.options import so_far
from ..presentation.sight import Sight
from ..runtime.decisions import Decision
from . import screen_parts, typed
from .audience import Audience, lines_since
from .choices import Choices
from .commands import command_in, help_table
from .log_lines import styled
from .look_command import look_at
from .save_file import SaveFile, resume_command
from .screen import Screen, aligned, plain
from .seats import Seats
from .typed import Unclear
from .undo import Past

_SECONDS_BETWEEN_SAVES = 1


def _placed(reason: Reason) -> str:
    return f"{reason} ({reason.file}:{reason.line})" if reason.file else reason


class _Quit(Exception):
    pass


class GameLoop:
    """`game` is never changed, only replaced: Ctrl-C in the middle of a rule leaves the last one whole."""

    def __init__(self, game: Game, seats: list[str], save_file: SaveFile | None) -> None:
        """With no save file, the game is an example's scene, which its journal cannot make again."""
        self.game, self._seats, self._save_file = game, Seats(seats, game.seed), save_file
        self._screen, self._past = Screen(), Past()
        self._audience = Audience(game, self._seats.humans, self._screen)
        self._audience.rewind(game)
        self._save_failed = False

    def play(self) -> None:
        """Returns when the game ends or is left. A rule error is raised, once the game is saved."""
        game = self.game
        names = ", ".join(
            f"{player} ({name})" for player, name in zip(game.players, self._seats.names, strict=True)
        )
        try:
            self._screen.say(game.book.title, "bold")
            # The seed would give away every shuffle, so it is told at the end.
            self._screen.say(f"{names}." + " Type `help` for the commands." * bool(self._seats.humans), "dim")
            while decision := self._let_bots_play():
                self._save()
                self._ask(decision)
                self._save()
            self._end()
        except (_Quit, EOFError, KeyboardInterrupt):
            self._leave()
        except (ArbitreError, OSError, SystemExit):
            # The last two come from a screen that has gone, such as a closed pipe.
            if not self.game.over:
                self._leave()
            raise

    def _after(self, game: Game, answer: Callable[[Game], None]) -> Game:
        following = game.clone()
        try:
            answer(following)
        except RuleError:
            # A fault in merely testing a typed point leaves the game as it was.
            if following.error is None:
                raise
        return following

    def _choose(self, game: Game, index: int | tuple[float, float], decision: Decision) -> Game:
        return self._after(game, lambda following: following.choose(index, decision))

    def _let_bots_play(self) -> Decision | None:
        """Gives the next decision that needs the keyboard, if the game goes on."""
        saved_at = time.monotonic()
        for _ in range(MOST_DECISIONS):
            open_now = self.game.decisions
            for decision in open_now:
                if (index := self._seats.bot_answer(self.game, decision)) is not None:
                    self.game = self._choose(self.game, index, decision)
                    break
            else:
                # Whoever has the keyboard finishes a sealed answer before passing it on.
                return min(open_now, key=lambda decision: decision.seat != self._audience.seat, default=None)
            if time.monotonic() > saved_at + _SECONDS_BETWEEN_SAVES:
                self._save()
                saved_at = time.monotonic()
        raise ArbitreError(
            f"The bots have taken {MOST_DECISIONS:,} decisions in a row, and the game has not ended."
        )

    def _tell_news(self) -> bool:
        news = list(styled(in_brief(self._audience.news(self.game), self.game.book.rulebook)))
        if news:
            self._screen.show([plain(""), *news])
        return bool(news)

    def _show_table(self, sight: Sight, choices: Choices | None = None, fit: bool = False) -> None:
        title = "The game is over" if self.game.over else " › ".join(sight.view["phases"])
        self._screen.heading(title or self.game.book.title)
        self._screen.show(screen_parts.table(self._screen, sight, choices, fit))

    def _show_question(self, decision: Decision, choices: Choices | None, fit: bool = False) -> None:
        who = "The table" if decision.seat is None else self.game.players[decision.seat]
        if choices is None:
            self._screen.say(f"{who}: {decision.prompt} ({typed.faces_of(decision)})", "bold")
            return
        chosen = so_far(self.game, decision)
        self._screen.say(f"\n{chosen} ›" if chosen else "", "dim")
        self._screen.say(f"{who}: {decision.prompt}", "bold")
        self._screen.show(screen_parts.listed(self._screen, choices, fit))
        if decision.region:
            self._screen.say("  or any legal point, as `x y`", "dim")
        if decision.can_go_back:
            self._screen.say("  or `back`", "dim")

    def _is_die(self, decision: Decision | None) -> bool:
        return decision is not None and decision.kind == "chance" and state_of(self.game).chance == "dice"

    def _ask(self, decision: Decision) -> None:
        """Reads lines until one changes the game."""
        game = self.game
        self._audience.turn_to(game, decision)
        has_news = self._tell_news()
        sight = Sight(game, self._audience.seat)
        choices = None if self._is_die(decision) else Choices(decision, sight)
        if choices and (has_news or not decision.can_go_back):
            self._show_table(sight, choices, fit=True)
        elif choices and choices.targets():
            self._screen.show([plain(""), *screen_parts.board(self._screen, sight, choices)])
        self._show_question(decision, choices, fit=True)
        while self.game is game:
            line = self._screen.read("> ")
            try:
                if command := command_in(line, choices):
                    self._obey(*command, decision, sight, choices)
                elif line:
                    self._advance(self._answer(decision, choices, line), decision)
            except Unclear as unclear:
                self._screen.complain(str(unclear))

    def _answer(self, decision: Decision, choices: Choices | None, line: str) -> Game:
        if choices is None:
            return self._throw(decision, line)
        point = typed.point_in(line) if decision.region else None
        try:
            return self._choose(self.game, point or choices.indexes[choices.find(line)], decision)
        except ChoiceError as error:
            raise Unclear(str(error)) from None

    def _advance(self, following: Game, answered: Decision) -> None:
        self._past.keep(self.game, answered.seat if answered.kind == "player" else None)
        self.game = following

    def _throw(self, decision: Decision, line: str) -> Game:
        """A line holds some or all of the dice of one roll. If any is wrong, none counts."""
        game, words = self.game, typed.face_words(line) or [line]
        told = state_of(game).history_length
        while True:
            index, words = typed.next_face(decision, words)
            game = self._choose(game, index, decision)
            if not words:
                return game
            if game.decision is None or not self._is_die(game.decision) or lines_since(game, None, told):
                raise Unclear("That is more dice than this roll has. Type them again.")
            decision = game.decision

    def _obey(self, name: str, words: str, decision: Decision, sight: Sight, choices: Choices | None) -> None:
        if name == "help":
            self._screen.show([help_table(for_dice=choices is None)])
        elif name == "look" and typed.normal(words) == "board" and "board" in sight.view:
            self._screen.show(screen_parts.board(self._screen, sight, choices, whole=True))
        elif name == "look" and words:
            self._screen.show(look_at(words, sight, choices))
        elif name == "look":
            self._show_table(sight, choices)
            self._show_question(decision, choices)
        elif name == "why" and words:
            self._explain(words)
        elif name == "why":
            self._why()
        elif name == "back":
            if not decision.can_go_back:
                raise Unclear("There is no step to take back here. `undo` goes to your previous decision.")
            self._advance(self._after(self.game, lambda following: following.back(decision)), decision)
        elif name == "undo":
            self._undo()
        elif name == "log":
            self._log(words)
        elif name == "save":
            self._save_as(words)
        else:
            raise _Quit

    def _why(self) -> None:
        reasons = self.game.why_not()
        if not reasons:
            raise Unclear("No action is being withheld here.")
        self._screen.show(
            [aligned((plain(action), plain("\n".join(map(_placed, why)))) for action, why in reasons.items())]
        )

    def _explain(self, words: str) -> None:
        value, *arguments = [word.strip() for word in re.split(r"[(,)]", words) if word.strip()] or [""]
        if " " in value:
            value, first = value.split(maxsplit=1)
            arguments.insert(0, first)
        try:
            steps = self.game.explain(self._audience.seat, value, *arguments)
        except SetupError as error:
            raise Unclear(str(error)) from None
        self._screen.show(
            [aligned((plain(it.value or "?"), plain(f"{it.text} ({it.file}:{it.line})")) for it in steps)]
        )

    def _undo(self) -> None:
        seat = self._audience.seat
        earlier = self._past.undo(
            self.game, self._seats.humans if seat is None else [seat], self._save_file is not None
        )
        if earlier is None:
            raise Unclear("There is nothing of yours to undo.")
        if self._save_file:
            self._save_file.start_over()
        self.game = earlier
        self._audience.rewind(earlier)
        self._screen.say("Undone.")

    def _log(self, words: str) -> None:
        count = typed.number_in(words) if words else 0
        if count is None or count < 0:
            raise Unclear("Type `log`, or `log 20` for the last 20 lines.")
        lines = self.game.log(self._audience.seat)[-count:]
        self._screen.show(styled(lines) if lines else [plain("Nothing has happened yet.")])

    def _save_as(self, name: str) -> None:
        save_file, name = self._save_file, name.strip("\"'“”")
        if save_file is None:
            raise Unclear("A game that starts from an example cannot be saved.")
        try:
            if path := Path(os.path.expanduser(name)) if name else save_file.path:
                save_file.save(self.game, path)
            else:
                save_file.save_in(self.game, Path())
        except ArbitreError as error:
            raise Unclear(f"Not saved. {error}") from None
        self._screen.say(f"Saved in {save_file.path}, as it will be after every answer.")

    def _save(self) -> None:
        """A full disk is told once, and does not stop the game."""
        try:
            if self._save_file:
                self._save_file.update(self.game)
            self._save_failed = False
        except ArbitreError as error:
            if not self._save_failed:
                self._screen.complain(f"Not saved. {error} `save FILE` saves elsewhere.")
            self._save_failed = True

    def _end(self) -> None:
        game = self.game
        self._save()
        self._audience.turn_to(game, None)
        self._tell_news()
        if game.error:
            raise game.error
        sight = Sight(game, self._audience.seat)
        self._show_table(sight)
        winners = [sight.names[seat] for seat in game.winners]
        if len(winners) > 1:
            result = f"{', '.join(winners[:-1])} and {winners[-1]} share the win."
        else:
            result = f"{winners[0]} wins." if winners else "It is a draw."
        self._screen.say(f"\n{result}", "bold green")
        self._screen.say(f"The seed was {game.seed}.", "dim")
        if self._save_failed:
            self._leave()

    def _leave(self) -> None:
        game = self.game
        if self._save_file is None:
            return
        if not (self._save_file.path or game.error or any("single" not in step for step in game.journal)):
            self._screen.say("\nNothing was played, so nothing is saved.")
            return
        self._save_file.rescue(game)
        assert self._save_file.path
        if game.decision:
            self._screen.say(f"\nThe game is saved. To go on: {resume_command(self._save_file.path)}")
        else:
            self._screen.say(f"\nThe game is saved in {self._save_file.path}")
