"""Many games between bots, with invariants checked and coverage counted."""

import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from ..playing import Book, Game, RuleError
from ..runtime.program import Program
from .bots import make_bot
from .invariants import check_invariants

MOST_DECISIONS = 100_000
"""A game that takes more counts as unfinished."""
MOST_ERRORS_KEPT = 5


@dataclass
class Report:
    wins: list[int]
    """Each winner of a shared win counts it."""
    games: int = 0
    finished: int = 0
    errors: int = 0
    decisions: int = 0
    seconds: float = 0.0
    first_errors: list[RuleError] = field(default_factory=list)
    missed: dict[str, list[str]] = field(default_factory=dict)
    """The actions, rows and hooks that no game reached."""
    totals: dict[str, int] = field(default_factory=dict)

    @property
    def coverage(self) -> dict[str, list[int]]:
        return {sort: [total - len(self.missed[sort]), total] for sort, total in self.totals.items()}

    def add(self, other: "Report") -> None:
        self.wins = [mine + theirs for mine, theirs in zip(self.wins, other.wins, strict=True)]
        self.games += other.games
        self.finished += other.finished
        self.errors += other.errors
        self.decisions += other.decisions
        self.first_errors = [*self.first_errors, *other.first_errors][:MOST_ERRORS_KEPT]
        for sort, names in self.missed.items():
            also = set(other.missed[sort])
            self.missed[sort] = [name for name in names if name in also]


def _coverable(program: Program) -> dict[str, dict[object, str]]:
    document = program.document

    def place(at: int) -> str:
        line = document["lines"][at]
        return f"{document['files'][line['file']]}:{line['line']}"

    actions = [program.events[action["event"]] for action in document["actions"] if not action["example"]]
    return {
        "actions": {event: event.name for event in actions},
        "rows": {row: row.key for table in program.tables for row in table.rows},
        "hooks": {
            hook: f"{hook.label} ({place(document['hooks'][hook.order]['at'])}, #{hook.order})"
            for hook in program.hooks
        },
    }


def _play_out(game: Game, seats: Sequence[str], report: Report) -> None:
    bots = [make_bot(name, game.seed, seat) for seat, name in enumerate(seats)]
    game.start()
    for _ in range(MOST_DECISIONS):
        check_invariants(game)
        if game.decision is None:
            report.finished += 1
            for seat in game.winners:
                report.wins[seat] += 1
            return
        report.decisions += 1
        game.choose(bots[game.decision.seat or 0](game, game.decision))


def _play_batch(book: Book, seats: Sequence[str], options: dict[str, Any], todo: str, seeds: range) -> Report:
    report, reached = Report([0] * len(seats), len(seeds)), set[object]()
    for seed in seeds:
        game = book.unstarted_game(len(seats), seed, options, todo=todo)
        game.coverage = reached
        try:
            _play_out(game, seats, report)
        except RuleError as error:
            report.errors += 1
            report.first_errors = [*report.first_errors, error][:MOST_ERRORS_KEPT]
    for sort, names in _coverable(book.program).items():
        report.totals[sort] = len(names)
        report.missed[sort] = [name for item, name in names.items() if item not in reached]
    return report


def simulate(
    book: Book,
    games: int,
    seats: Sequence[str],
    seed: int = 0,
    options: dict[str, Any] | None = None,
    jobs: int = 1,
    todo: str = "skip",
) -> Report:
    """Game n has the seed `seed + n`, so the report does not depend on `jobs`."""
    started = time.perf_counter()
    play = partial(_play_batch, book, seats, options or {}, todo)
    jobs = max(1, min(jobs, games))
    batches = [range(seed + games * job // jobs, seed + games * (job + 1) // jobs) for job in range(jobs)]
    if jobs == 1:
        report = play(batches[0])
    else:
        with ProcessPoolExecutor(jobs) as pool:
            report, *others = pool.map(play, batches)
        for other in others:
            report.add(other)
    report.seconds = time.perf_counter() - started
    return report
