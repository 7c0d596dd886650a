"""`balance`."""

import shutil
import sys
import textwrap
from pathlib import Path
from typing import Any

import click

from ..diagnostics import printable
from ..playtesting import balancing
from ..playtesting.balancing import Balance, findings, page
from ..playtesting.balancing.study import MOST_DECISIONS
from ..playtesting.batches import INTERRUPTED
from .run_results import tell_failures
from .runs import (
    INTERRUPTED_STATUS,
    RunFiles,
    checked_options,
    failures_option,
    jobs_option,
    report_option,
    scheduler_option,
)
from .shared import engine_option, format_option, loaded, options_option, print_json, say, seed_option
from .text_charts import in_columns
from .tweaks import set_option, with_tweaks

_WIDEST, _NARROWEST = 110, 40
_EFFORTS = (0.05, 100)


class _Progress:
    """One line that changes in a terminal, and elsewhere a line for each stage."""

    def __init__(self) -> None:
        self._label, self._width, self._is_watched = "", 0, sys.stderr.isatty()

    def __call__(self, label: str, done: int, games: int) -> None:
        if self._is_watched:
            line = f"{label}: {done:,} of {games:,} games"
            click.echo(f"\r{line:<{self._width}}", err=True, nl=False)
            self._width = len(line)
        elif label != self._label:
            click.echo(f"{label}.", err=True)
        self._label = label

    def clear(self) -> None:
        if self._width:
            click.echo(f"\r{'':<{self._width + len('^C')}}\r", err=True, nl=False)


def _document(found: Balance, failures: list[dict[str, Any]]) -> dict[str, Any]:
    names = ("players", "options", "seed", "effort", "learnt_from", "games", "decisions", "errors", "seconds")
    return {
        "cards": [card._asdict() | {"verdict": card.verdict or None} for card in found.cards],
        "findings": [it._asdict() for it in findings.findings_of(found)],
        "remarks": findings.remarks_on(found),
        "untested": found.untested,
        "seats": found.seats,
        "skill": found.skill.share if found.skill else None,
        "strategies": [it._asdict() for it in found.matches],
        **{name: getattr(found, name) for name in names},
        "engine": found.engine,
        "failures": failures,
        "stopped": found.stopped or None,
    }


def _describe(found: Balance) -> None:
    width = max(_NARROWEST, min(_WIDEST, shutil.get_terminal_size((_WIDEST, 0)).columns - 1))

    def paragraph(text: str, mark: str = "") -> None:
        indents = {"initial_indent": mark, "subsequent_indent": " " * len(mark)}
        say(textwrap.fill(printable(text), width, break_on_hyphens=False, **indents))  # type: ignore[arg-type]

    paragraph(findings.summary_of(found))
    if (lines := findings.headlines(found)) or not found.stopped:
        say("\nWhat was found:")
        for line in lines or [findings.nothing_found(found)]:
            paragraph(line, "  - ")
    if found.cards:
        say()
        paragraph(f"{findings.strength_in_words(found)} {findings.TESTS}")
        shown = findings.notable_cards(found)
        say(f"\n{in_columns(findings.card_table(shown), last_is_drawn=True)}")
        if left_out := len(found.cards) - len(shown):
            say(f"  {left_out} of middling strength are left out. --report and --format json have them all.")
    if remarks := findings.remarks_on(found):
        say("\nAlso measured, and how sure it is:")
        for line in remarks:
            paragraph(line, "  - ")


def _checked_effort(context: click.Context, option: click.Parameter, effort: float) -> float:
    if not _EFFORTS[0] <= effort <= _EFFORTS[1]:
        raise click.BadParameter("it must be from {} to {}.".format(*_EFFORTS))
    return effort


@click.command()
@click.argument("book")
@click.option("--players", type=int, help="[default: two, or the nearest that the game allows]")
@options_option
@set_option
@seed_option
@click.option(
    "--effort",
    type=float,
    default=1,
    callback=_checked_effort,
    metavar="TIMES",
    help="0.25 for a quick look; 4 takes four times as long, and halves the margins.  [default: 1]",
)
@jobs_option
@scheduler_option
@click.option(
    "--max-decisions",
    type=click.IntRange(1, 10**6),
    default=MOST_DECISIONS,
    show_default=True,
    help="A longer game is taken never to end.",
)
@failures_option
@report_option
@engine_option
@format_option
def balance(
    book: str,
    players: int | None,
    settings: tuple[str, ...],
    tweaks: tuple[str, ...],
    seed: int | None,
    effort: float,
    jobs: int,
    scheduler: str | None,
    max_decisions: int,
    failures: Path | None,
    page_file: Path | None,
    output: str,
) -> None:
    """Have a bot learn the game, and say what is wrong with it: its cards, seats, strategies, length and luck."""
    rulebook = with_tweaks(loaded(book, output), tweaks)
    players = balancing.usual_players(rulebook) if players is None else players
    options = checked_options(rulebook, players, [], settings)
    files, progress = RunFiles(page_file, None, ""), _Progress()
    with files.drafting():
        try:
            found = balancing.balance(
                rulebook, players, options, seed or 0, effort, jobs, scheduler, max_decisions, progress
            )
        finally:
            progress.clear()
        files.finish(lambda: page.to_html(found, [*settings, *tweaks]))
    told = tell_failures(found.failures, failures)
    if output == "json":
        print_json(_document(found, told))
    else:
        _describe(found)
    if found.stopped:
        click.echo(printable(f"{found.stopped} This is only what had been found by then."), err=True)
    has_failed = bool(found.errors or found.stopped or files.unwritten)
    sys.exit(INTERRUPTED_STATUS if found.stopped == INTERRUPTED else int(has_failed))
