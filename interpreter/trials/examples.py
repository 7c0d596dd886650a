"""Runs a rulebook's examples."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from msgspec.structs import replace

from ..compiled.entries import Example
from ..compiled.rulebook import SourceLine
from ..diagnostics import did_you_mean, folded
from ..playing import Book, Game, RuleError, SetupError, state_of
from ..runtime.chance import draw
from ..runtime.decisions import Decision, values_of
from ..runtime.machine import launch, run
from ..runtime.program import SKIPPED
from ..runtime.scripts import Script, Unexpected
from ..runtime.state import State
from .invariants import check_invariants
from .odds import exact_odds
from .scripted_answers import Mismatch, give, mismatch, scripted, told
from .traced_log import skipped_hook

MOST_DECISIONS = 100_000


class Outcome(NamedTuple):
    name: str
    place: SourceLine
    failure: RuleError | None
    log: list[str]
    """If it failed, what had happened by then, as the first seat saw it."""
    skipped: tuple[str, ...] = ()
    """If it failed, the hooks that would have run again inside themselves."""

    @property
    def passed(self) -> bool:
        return self.failure is None


def _check_odds(game: Game, decision: Decision) -> None:
    condition, expected, kept = values_of(decision)
    odds = exact_odds(game, condition, kept, decision.site.at)
    if odds != expected:
        raise mismatch(game, f"The odds are {odds}, not {Fraction(expected)}.", decision.site.at)
    state = state_of(game)
    state.script = state.script._replace(answers=(), chance=())
    run(state, None)


def _to_answer(game: State) -> Decision | None:
    """Under `secretly`, the seat that the script names next goes first."""
    for cue in game.script.answers[:1] if game.sealed else ():
        for decision in game.sealed:
            if cue.player and decision.seat == cue.player.seat:
                return decision
    return game.decision


def _leave_rules(game: State) -> None:
    """Goes back to the example, as `finish` would, but with the game not over."""
    while game.stack[-1][0] not in game.program.example_bodies:
        game.stack.pop()
    game.running, game.busy, game.active, game.sealed = (), (), None, ()
    run(game, None)


def _play(game: Game, example: Example, until_a_question: bool = False) -> None:
    state = state_of(game)
    state.script = Script()
    launch(state, state.program.functions[example.function])
    for _ in range(MOST_DECISIONS):
        decision = _to_answer(state)
        if decision is None:
            return
        if decision.kind == "odds":
            _check_odds(game, decision)
            continue
        if decision.kind in ("player", "referee") and len(decision.options) > 1:
            if until_a_question:
                return
            check_invariants(game)
        index = scripted(game, decision)
        state.chance = "explicit" if state.script.chance else "seeded"
        if index is None and decision.kind == "player" and state.script.otherwise == "return":
            _leave_rules(state)
            continue
        if index is None:
            bounds = list(accumulate(decision.weights or [1] * len(decision.options)))
            index = bisect(bounds, draw(state, bounds[-1]))
        give(game, index, decision)
    raise mismatch(game, f"This example takes more than {MOST_DECISIONS:,} decisions and draws.", example.at)


def _new_game(book: Book, example: Example) -> Game:
    return book.unstarted_game(example.players, example.seed, example.options, ask_single=True)


def _failure(game: Game, example: Example) -> RuleError | None:
    state = state_of(game)
    try:
        _play(game, example)
        for word, cues in (("answer", state.script.answers), ("chance", state.script.chance)):
            if cues:
                note = " A question with a single answer takes none." if word == "answer" else ""
                raise mismatch(game, f"The `{word}` {told(cues[0])} was never used.{note}", cues[0].at)
        check_invariants(game)
    except RuleError as error:
        expected = state.script.failure
        is_the_rules = not isinstance(error, Mismatch) and not isinstance(error.cause, Unexpected)
        return None if expected and is_the_rules and expected.value in error.message else error
    if expected := state.script.failure:
        return mismatch(game, f'No rule failed with "{expected.value}".', expected.at)
    return None


def _named(book: Book, words: str) -> list[Example]:
    examples, line_at = book.rulebook.examples, book.rulebook.line_at
    return [it for it in examples if it.name == words] or [
        it for it in examples if folded(words) in folded(f"{it.name}\n{line_at(it.at).file}")
    ]


def run_examples(
    book: Book, containing: str | Sequence[str] = "", coverage: set[object] | None = None
) -> Iterator[Outcome]:
    """Those with exactly that title, or else whose title or file has `containing` in it; for several, any.

    `coverage` collects what they reach, in the program of `book.with_examples`.
    """
    wanted = [containing] if isinstance(containing, str) else containing
    for example in {id(it): it for words in wanted for it in _named(book, words)}.values():
        place = book.rulebook.line_at(example.at)
        game = _new_game(book.with_examples, example)
        state_of(game).coverage = coverage
        failure = _failure(game, example)
        if failure is None:
            yield Outcome(example.name, place, None, [])
            continue
        skipped = {skipped_hook(game, it): None for it in state_of(game).entries() if it[0] is SKIPPED}
        yield Outcome(example.name, place, failure, [line["text"] for line in game.log(0)], tuple(skipped))


def scene_of(book: Book, title: str, seed: int | None = None, todo: str = "skip") -> Game:
    """The example's game at its first real question, with its script dropped, for a person to go on with.

    What the example expects is no longer checked. Such a game cannot be saved: its journal lacks the scene.
    """
    examples = {it.name: it for it in book.rulebook.examples}
    found = (
        [examples[title]]
        if title in examples
        else [it for name, it in examples.items() if folded(title) in folded(name)]
    )
    if len(found) != 1:
        hint = (
            f'It could be "{found[0].name}" or "{found[1].name}".'
            if found
            else did_you_mean(title, examples, "")
        )
        raise SetupError(f'No single example is called "{title}". {hint}'.strip())
    game = _new_game(book.with_examples, found[0] if seed is None else replace(found[0], seed=seed))
    state_of(game).todo = todo
    _play(game, found[0], until_a_question=True)
    if game.over:
        raise SetupError(f'"{found[0].name}" asks no question. End it with a phase, or an `offer`.')
    state = state_of(game)
    state.script, state.chance, state.ask_single = None, "seeded", False
    return game
