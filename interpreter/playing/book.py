"""A loaded rulebook."""

import contextlib
import random
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

from ..compiled import FORMAT
from ..compiled.documents import damaged, to_text, write_file
from ..diagnostics import ArbitreError, Diagnostic
from ..runtime.program import Program
from ..runtime.state import State
from ..specialiser import link
from .errors import SetupError
from .first_state import checked_options, checked_players, compute_labels, first_state
from .game import LARGEST_SEED, Game

CHANCE_MODES = ("seeded", "explicit", "dice")
TODO_POLICIES = ("skip", "ask", "fail")
_MOST_SETUPS = 64


class Book:
    """A compiled rulebook, ready to start games. `arbitre.load` gives one."""

    def __init__(
        self, document: dict[str, Any], path: str = "", with_examples: bool = False, traced: bool = False
    ) -> None:
        self.document = document
        self.name: str = document["name"]
        self.title: str = document["title"]
        self.players = range(document["players"]["min"], document["players"]["max"] + 1)
        self.options: dict[str, Any] = {option["name"]: option["default"] for option in document["options"]}
        self.warnings: list[Diagnostic] = []
        self._path, self._with_examples, self._traced = path or self.name, with_examples, traced
        self._first_states: dict[Any, State] = {}

    @cached_property
    def program(self) -> Program:
        try:
            program = link(self.document, self._with_examples, self._traced)
        except Exception as error:
            raise damaged(
                self._path, "compiled rulebook", f"its parts do not fit together ({error!r})."
            ) from error
        compute_labels(first_state(program, self.players[0], checked_options(self.document, {})))
        return program

    @cached_property
    def with_examples(self) -> "Book":
        """The same rulebook, with what its examples declare, which play leaves out."""
        return self if self._with_examples else Book(self.document, self._path, with_examples=True)

    def first_state(self, players: int | None = None, options: dict[str, Any] | None = None) -> State:
        key = (players, repr(options)) if options or type(players) is not int else players
        if key not in self._first_states:
            if len(self._first_states) >= _MOST_SETUPS:
                self._first_states.clear()
            checked = checked_players(self.document, players), checked_options(self.document, options or {})
            self._first_states[key] = first_state(self.program, *checked)
        return self._first_states[key]

    def new_game(
        self,
        players: int | None = None,
        seed: int | None = None,
        options: dict[str, Any] | None = None,
        chance: str = "seeded",
        todo: str = "skip",
        ask_single: bool = False,
    ) -> Game:
        """A game that has run up to its first decision.

        `chance` is "seeded", "explicit" (every draw is a decision) or "dice" (only rolls are).
        `todo` is "skip", "ask" (a referee decides) or "fail".
        """
        return self.unstarted_game(players, seed, options, chance, todo, ask_single).start()

    def unstarted_game(
        self,
        players: int | None = None,
        seed: int | None = None,
        options: dict[str, Any] | None = None,
        chance: str = "seeded",
        todo: str = "skip",
        ask_single: bool = False,
    ) -> Game:
        if seed is None:
            seed = random.getrandbits(32)
        elif type(seed) is not int or not -LARGEST_SEED < seed < LARGEST_SEED:
            raise SetupError("A seed is a whole number of at most 60 digits.")
        if chance not in CHANCE_MODES:
            raise SetupError(f"`chance` is one of {', '.join(CHANCE_MODES)}, not {chance!r}.")
        if todo not in TODO_POLICIES:
            raise SetupError(f"`todo` is one of {', '.join(TODO_POLICIES)}, not {todo!r}.")
        game = Game.__new__(Game).copy_from(self.first_state(players, options))
        if game.setup.refusal:
            raise SetupError(f"{self.title} cannot be played so. {game.setup.refusal}")
        game.book, game.seed, game.error, game.key = self, seed, None, b"%d" % seed
        game.known_to, game.coverage = None, set() if self._traced else None
        game.chance, game.todo, game.ask_single = chance, todo, bool(ask_single)
        return game

    def save(self, path: str | PathLike[str]) -> None:
        """Writes the compiled rulebook. The same sources give the same bytes.

        It replaces only another compiled rulebook.
        """
        with contextlib.suppress(OSError):
            if Path(path).is_file() and Path(path).stat().st_size:
                with Path(path).open("rb") as old:
                    if FORMAT.encode() not in old.read(60):
                        raise ArbitreError(
                            f"{path} already exists, and is not a compiled rulebook. Give another name, or delete it."
                        )
        write_file(Path(path), to_text(self.document) + "\n")

    def __reduce__(self) -> tuple[Any, ...]:
        return Book, (self.document, self._path, self._with_examples, self._traced)

    def __repr__(self) -> str:
        return f"<Book {self.name}>"
