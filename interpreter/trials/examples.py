"""Runs a rulebook's examples."""

from bisect import bisect
from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate
from typing import Any, NamedTuple

from ..playing import Book, Game, RuleError
from ..playing.errors import Link, link_at
from ..runtime.chance import draw
from ..runtime.decisions import Decision
from ..runtime.scripts import Script, Unexpected
from ..runtime.state import resume
from .following import Mismatch, mismatch, scripted, told
from .invariants import check_invariants
from .odds import exact_odds

MOST_DECISIONS = 100_000


class Outcome(NamedTuple):
    name: str
    place: Link
    failure: RuleError | None

    @property
    def passed(self) -> bool:
        return self.failure is None


def _check_odds(game: Game, decision: Decision) -> None:
    condition, expected, kept = decision._values
    odds = exact_odds(game, condition, kept, decision.site.at)
    if odds != expected:
        raise mismatch(game, f"The odds are {odds}, not {Fraction(expected)}.", decision.site.at)
    game.script = game.script._replace(answers=(), chance=())
    game.run(None)


def _play(game: Game, example: dict[str, Any]) -> None:
    body = game.program.functions[example["function"]]
    game.script = Script()
    game.stack.append((resume, lambda state, depth, _: body(state, depth), ()))
    game.run(None)
    for _ in range(MOST_DECISIONS):
        decision = game.decision
        if decision is None:
            return
        if decision.kind == "odds":
            _check_odds(game, decision)
            continue
        if decision.kind == "player" and len(decision.options) > 1:
            check_invariants(game)
        index = scripted(game, decision)
        if index is None:
            bounds = list(accumulate(decision.weights or [1] * len(decision.options)))
            index = bisect(bounds, draw(game, bounds[-1]))
        game.choose(index)
    raise mismatch(
        game, f"This example takes more than {MOST_DECISIONS:,} decisions and draws.", example["at"]
    )


def _failure(book: Book, example: dict[str, Any]) -> RuleError | None:
    game = book.unstarted_game(
        example["players"], example["seed"], example["options"], "explicit", ask_single=True
    )
    try:
        _play(game, example)
        for word, cues in (("answer", game.script.answers), ("chance", game.script.chance)):
            if cues:
                note = " A question with a single answer takes none." if word == "answer" else ""
                raise mismatch(game, f"The `{word}` {told(cues[0])} was never used.{note}", cues[0].at)
        check_invariants(game)
    except RuleError as error:
        expected = game.script.failure
        is_the_rules = not isinstance(error, Mismatch) and not isinstance(error.cause, Unexpected)
        return None if expected and is_the_rules and expected.value in error.message else error
    if expected := game.script.failure:
        return mismatch(game, f'No rule failed with "{expected.value}".', expected.at)
    return None


def run_examples(book: Book, containing: str = "") -> Iterator[Outcome]:
    """Those whose title or file has `containing` in it."""
    test_book = Book(book.document, with_examples=True)
    for example in book.document["examples"]:
        place = link_at(book.document, example["at"])
        if containing.casefold() in f"{example['name']}\n{place.file}".casefold():
            yield Outcome(example["name"], place, _failure(test_book, example))
