"""Opens a saved game by playing its journal again."""

import contextlib
import os
from collections.abc import Callable
from itertools import count
from os import PathLike
from pathlib import Path
from typing import Any

from ..compiled import FORMAT, LANGUAGE_VERSION
from ..compiled.documents import enforce, read_json, to_text
from ..compiled.verifying import verified
from ..diagnostics import Source, Span, fault, printable
from ..files import replacing, writing
from ..runtime.decisions import BACK, KINDS, Decision, values_of
from ..runtime.errors import RuleError
from ..runtime.values import encode
from .book import Book
from .errors import ChoiceError, ReplayError
from .game import Game, legal_point, started, state_of
from .journal import SAVE_FORMAT, SAVE_VERSION
from .rulings import checked_ruling, takes_words
from .save_mending import Mended, mended

Step = dict[str, Any]
Listener = Callable[[Decision, Any], None]
"""Is told of each answer that a replay gives."""

_MOST_FORKS_TRIED = 50


def read_save(path: str | PathLike[str]) -> dict[str, Any]:
    """Its `rulebook` is decoded. A save that was cut short keeps its whole steps, and has `is_cut` in its notes.

    One that holds two games, which have the same start, keeps one of them, and has `is_forked` there.
    """
    span, found = Span(Source(str(path))), Mended(b"")

    def mend(content: bytes) -> bytes:
        nonlocal found
        found = mended(content)
        return found.content

    save = read_json(Path(path), "saved game", mend)
    if not isinstance(save, dict) or save.get("format") != SAVE_FORMAT:
        compiled = isinstance(save, dict) and save.get("format") == FORMAT
        hint = (
            "It is a compiled rulebook: `arbitre play` it."
            if compiled
            else "`arbitre play --save` makes one."
        )
        raise fault("not-a-save", "This is not a saved game.", span, hint)
    for key, newest in (("version", SAVE_VERSION), ("language", LANGUAGE_VERSION)):
        if isinstance(save.get(key), int) and save[key] > newest:
            raise fault("too-new", "A later arbitre saved this game.", span, "Upgrade arbitre.")
    enforce(save, "save", str(path), "saved game")
    save["rulebook"] = verified(save["rulebook"], str(path))
    # Only the server notes its seats and asks single answers, and it used to leave its saves open.
    if found.is_cut and not (found.is_open and save["ask_single"] and "seats" in save["notes"]):
        save["notes"]["is_cut"] = True
    if found.seam is not None and (steps := _joined(save, found.seam, str(path))) != save["steps"]:
        save["steps"], save["notes"]["is_forked"] = steps, True
    return save


def _joined(save: dict[str, Any], seam: int, path: str) -> list[Step]:
    """The steps before `seam` are a terminal's, and the rest a server's.

    If the terminal played on, the server's steps follow from an earlier place, which only a replay can find.
    """
    first, later = save["steps"][:seam], save["steps"][seam:]
    if not later:
        return list(first)
    book = Book(save["rulebook"], path)
    forks = [place for place in reversed(range(seam)) if first[place]["in"] == later[0]["in"]]
    forks.sort(key=lambda place: first[place]["seat"] != later[0]["seat"])
    for place in [seam, *forks[:_MOST_FORKS_TRIED]]:
        with contextlib.suppress(ReplayError):
            replay(save | {"steps": first[:place] + later}, path, book)
            return [*first[:place], *later]
    return list(first)


def read_to_go_on(path: Path, tell: Callable[[str], None]) -> dict[str, Any]:
    """Reads a save that is about to be written again. It tells of any step left out, and loses no whole one."""
    save = read_save(path)
    if save["notes"].pop("is_cut", False):
        tell(printable(f"{path} was cut short. The game goes on from its last whole step."))
    if save["notes"].pop("is_forked", False):
        names = (path.with_name(f"{path.name}.{number}.old") for number in count(1))
        copy = next(name for name in names if not os.path.lexists(name))
        with writing(copy), replacing(copy, private=True) as stream:
            stream.write(path.read_bytes())
        both = f"{path} was played in a terminal and in the browser at once, and not all its answers fit."
        tell(printable(f"{both} The file is kept as it was in {copy}."))
    return save


def resume(path: str | PathLike[str], book: Book | None = None) -> Game:
    """The saved game, under the rules that it holds, or under `book`."""
    return replay(read_save(path), str(path), book)


def replay(
    save: dict[str, Any], path: str, book: Book | None = None, listener: Listener | None = None
) -> Game:
    book = book or Book(save["rulebook"], path)
    # Edited rules may have dropped an option.
    options = {name: value for name, value in save["options"].items() if name in book.options}
    game = book.unstarted_game(
        int(save["players"]), int(save["seed"]), options, save["chance"], save["todo"], save["ask_single"]
    )
    _follow(game, save["steps"], path, listener or (lambda decision, value: None))
    return game


def _told(step: Step) -> str:
    who = step["kind"] if step["seat"] is None else f"seat {step['seat']}"
    answer = step["answer"]
    named = next(iter(answer.values())) if isinstance(answer, dict) and answer else answer
    return f"{who} answering {to_text(named)} in `{step['in']}`"


def _same(step: Step, kind: str, seat: int | None, value: Any) -> bool:
    """The declaration is not compared: a rule may be renamed or split without breaking a save."""
    return (step["kind"], step["seat"]) == (kind, seat) and to_text(encode(value)) == to_text(step["answer"])


def _follow(game: Game, steps: list[Step], path: str, listener: Listener) -> None:
    """Starts `game` and plays `steps`. A game that ended in a rule error comes back with that error."""
    done = 0

    def differs(now: str) -> ReplayError:
        message = f"{path}: step {done + 1} differs. The save has {_told(steps[done])}, but {now}."
        return ReplayError(printable(message))

    with contextlib.suppress(RuleError):
        started(game)
    checked = 0
    while True:
        # Single answers were given on the way; they must be the journal's too.
        for entry in state_of(game).entries(checked):
            checked += 1
            site, seat, value = entry[:3]
            if site.topic in KINDS and done < len(steps):
                if not _same(steps[done], KINDS[site.topic], seat, value):
                    now = {
                        "kind": KINDS[site.topic],
                        "seat": seat,
                        "in": site.declaration,
                        "answer": encode(value),
                    }
                    raise differs(f"the rules now have {_told(now)}")
                done += 1
        if done == len(steps):
            return
        if (decision := game.decision) is None:
            raise differs(
                f"a rule now fails first.\n{game.error}" if game.error else "the game is now over by then"
            )
        with contextlib.suppress(RuleError):
            if not _take(game, steps[done], listener):
                raise differs(
                    f'the rules now ask seat {decision.seat} "{decision.prompt}", without that answer'
                )


def _take(game: Game, step: Step, listener: Listener) -> bool:
    answer = step["answer"]
    skipped = [it for it in game.decisions if it.seat == step["seat"]][: int(step.get("skips", 0))]
    for decision in [it for it in game.decisions if it not in skipped]:
        if takes_words(decision) and isinstance(answer, dict) and "ruling" in answer:
            with contextlib.suppress(ChoiceError):
                listener(decision, checked_ruling(answer["ruling"]))
                game.give_ruling(answer["ruling"])
                return True
        if decision.can_go_back and _same(step, decision.kind, decision.seat, BACK):
            listener(decision, BACK)
            game.back(decision)
            return True
        if (
            decision.region
            and decision.seat == step["seat"]
            and isinstance(answer, dict)
            and "point" in answer
        ):
            with contextlib.suppress(ChoiceError):
                listener(decision, legal_point(game, decision, answer["point"]))
                game.choose(answer["point"], decision)
                return True
        for index, value in enumerate(values_of(decision)):
            if _same(step, decision.kind, decision.seat, value):
                listener(decision, value)
                game.choose(index, decision)
                return True
    return False
