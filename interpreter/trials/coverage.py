"""Which actions, rows and hooks a rulebook's examples and some seeded games reach."""

import contextlib
import random
from typing import NamedTuple

from ..playing import Book, RuleError, SetupError, started, state_of
from ..runtime.program import Program

_MOST_DECISIONS = 20_000


class Part(NamedTuple):
    name: str
    file: str
    line: int


def coverable(program: Program) -> dict[str, dict[object, Part]]:
    """By category, each object that a game's `coverage` may hold. What examples declare is left out."""
    rulebook = program.rulebook

    def part(name: str, at: int) -> Part:
        return Part(name, *rulebook.line_at(at)[:2])

    actions = [program.events[action.event] for action in rulebook.actions if not action.example]
    rows = [(row, row.origin.event) for table in program.tables for row in table.rows]
    hooks = [hook for hook in program.hooks if not rulebook.hooks[hook.order].example]
    return {
        "actions": {event: part(event.name, event.site.at) for event in actions},
        "rows": {row: part(row.key, event.site.at) for row, event in rows if event},
        "hooks": {hook: part(hook.label, hook.at) for hook in hooks},
    }


def add_games(book: Book, reached: set[object], games: int) -> None:
    """Plays random games with seeds from 0, going round the numbers of players. Their faults are `simulate`'s to tell."""
    for seed in range(games if book.rulebook.start is not None else 0):
        with contextlib.suppress(RuleError, SetupError):
            game, chooser = (
                book.with_examples.unstarted_game(book.players[seed % len(book.players)], seed),
                random.Random(seed),
            )
            state_of(game).coverage = reached
            started(game)
            for _ in range(_MOST_DECISIONS):
                if game.decision is None:
                    break
                game.choose(chooser.randrange(len(game.decision.options)))


def missed(book: Book, reached: set[object]) -> dict[str, tuple[list[Part], int]]:
    """By category, what was not reached, and how many there are in all."""
    return {
        category: (
            sorted([part for item, part in parts.items() if item not in reached], key=lambda it: it[1:]),
            len(parts),
        )
        for category, parts in coverable(book.with_examples.program).items()
    }
