"""Plays lists of games that each have their own seats and restraints, and counts the effort."""

import contextlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ..batches import Workers, all_cores, workers_for
from ..games import Plan, outcomes
from ..outcomes import Outcome
from ..restraints import Offer, Restraint

Progress = Callable[[str, int, int], None]
"""Is told what is under way, and how many of how many games are done."""
_LARGEST_BATCH = 100
_BATCHES_FOR_A_LIST = 16


class Trial(NamedTuple):
    seats: tuple[str, ...]
    seed: int
    restraints: tuple[Restraint, ...] = ()
    notes_offers: bool = False


class Record(NamedTuple):
    """What is kept of a trial's game."""

    status: str
    decisions: int
    winners: list[int]
    scores: list[int]
    held: dict[str, list[int | None]]
    """By name, the seat behind each time that a card was got."""
    offers: list[Offer]


class _Batch(NamedTuple):
    start: int
    trials: Sequence[Trial]
    most_decisions: int


def plan_of(trial: Trial, base: Plan, most_decisions: int) -> Plan:
    return replace(
        base,
        seats=trial.seats,
        most_decisions=most_decisions,
        restraints=trial.restraints,
        notes_offers=trial.notes_offers,
        needs_saves=False,
    )


def _record_of(outcome: Outcome) -> Record:
    held = {name: seats for (category, name), seats in outcome.uses.items() if category == "held"}
    scores = outcome.scores if outcome.status == "finished" else []
    return Record(outcome.status, len(outcome.choices), outcome.winners, scores, held, outcome.offers)


def _play_batch(base: Plan, batch: _Batch) -> list[Record]:
    """The trials that differ only by their seeds are played together."""
    groups: dict[Trial, list[int]] = {}
    for trial in batch.trials:
        groups.setdefault(trial._replace(seed=0), []).append(trial.seed)
    played = {
        key: outcomes(plan_of(key, base, batch.most_decisions), 0, seeds) for key, seeds in groups.items()
    }
    return [_record_of(next(played[trial._replace(seed=0)])) for trial in batch.trials]


class Bench:
    def __init__(self, most_decisions: int, jobs: int, scheduler: str | None, on_progress: Progress) -> None:
        self.most_decisions, self.on_progress = most_decisions, on_progress
        self.jobs, self.scheduler = jobs or all_cores(), scheduler
        self.statuses: Counter[str] = Counter()
        self.decisions = 0
        self.first_error: Trial | None = None
        self._workers: Workers

    @contextlib.contextmanager
    def working(self, base: Plan) -> Iterator[None]:
        """Workers are handed the learnt bot with `base`, so they start once it is there."""
        with workers_for(partial(_play_batch, base), self.jobs, self.scheduler) as self._workers:
            yield

    def play(self, trials: Sequence[Trial], label: str, most_decisions: int | None = None) -> list[Record]:
        most_decisions = min(most_decisions or self.most_decisions, self.most_decisions)
        size = min(1 + len(trials) // max(_BATCHES_FOR_A_LIST, 2 * self.jobs), _LARGEST_BATCH)
        starts = range(0, len(trials), size)
        waits = [self._workers.submit(_Batch(at, trials[at : at + size], most_decisions)) for at in starts]
        records: list[Record] = []
        for wait in waits:
            self.on_progress(label, len(records), len(trials))
            records += wait()[0]
        for trial, record in zip(trials, records, strict=True):
            self.statuses[record.status] += 1
            self.decisions += record.decisions
            if record.status == "error":
                self.first_error = self.first_error or trial
        return records
