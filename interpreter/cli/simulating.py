"""`simulate` and `replay`."""

import sys

import click

from .. import trials
from ..diagnostics import printable
from ..playing import Book, SetupError, saves
from ..trials import transcribing
from ..trials.bots import make_bot
from ..trials.simulation import MOST_DECISIONS
from ..trials.tracing import traced_log
from .shared import (
    check_setup,
    format_option,
    loaded,
    options_option,
    plural,
    print_json,
    read_options,
    read_seats,
    say,
    seed_option,
)

_MOST_MISSED_SHOWN = 12


def _describe(report: trials.Report, seats: list[str]) -> None:
    unfinished = report.games - report.finished - report.errors
    say(f"{plural(report.games, 'game')}: {report.finished:,} finished, {plural(report.errors, 'error')}.")
    if unfinished:
        say(f"{unfinished:,} did not end within {MOST_DECISIONS:,} decisions.")
    say(f"{plural(report.decisions, 'decision')} in {report.seconds:.2f} s.")
    for seat, (name, wins) in enumerate(zip(seats, report.wins, strict=True)):
        say(f"  seat {seat} ({name}): {plural(wins, 'win')}, {wins / report.games:.0%}")
    for sort, (reached, total) in report.coverage.items():
        missed = report.missed[sort]
        never = (
            f"; never {', '.join(missed[:_MOST_MISSED_SHOWN])}{', …' * (len(missed) > _MOST_MISSED_SHOWN)}"
        )
        if total:
            say(f"Reached {reached} of {total} {sort}{never if missed else ''}.")


@click.command()
@click.argument("book")
@click.option("--games", type=click.IntRange(1, 10**9), default=100, show_default=True)
@click.option(
    "--seats", metavar="BOT,BOT…", help="One bot for each player.  [default: the fewest, all random]"
)
@seed_option
@options_option
@click.option("--jobs", type=click.IntRange(1, 256), default=1, help="Processes to play in.")
@click.option(
    "--todo", type=click.Choice(["skip", "fail"]), default="skip", help="What reaching a todo does."
)
@format_option
def simulate(
    book: str,
    games: int,
    seats: str | None,
    seed: int | None,
    settings: tuple[str, ...],
    jobs: int,
    todo: str,
    output: str,
) -> None:
    """Play many games between bots, checking invariants. Game n has the seed SEED + n."""
    rulebook = loaded(book, output)
    bots, options = read_seats(rulebook, seats, "random", "random"), read_options(rulebook, settings)
    check_setup(rulebook, len(bots), options)
    try:
        for name in bots:
            make_bot(name, 0, 0)
    except SetupError as error:
        raise click.UsageError(printable(str(error))) from None
    report = trials.simulate(rulebook, games, bots, seed or 0, options, jobs, todo)
    for failure in report.first_errors:
        click.echo(f"{failure}\n", err=True)
    if output == "json":
        figures = ("games", "finished", "errors", "decisions", "seconds", "wins", "coverage", "missed")
        print_json({name: getattr(report, name) for name in figures})
    else:
        _describe(report, bots)
    sys.exit(0 if report.finished == report.games else 1)


@click.command()
@click.argument("file")
@click.option("--with", "book", metavar="BOOK", help="Replay against these rules, not those in the save.")
@click.option(
    "--seat", type=click.IntRange(0), help="Tell the game as this seat saw it.  [default: an onlooker]"
)
@click.option("--trace", is_flag=True, help="Also show each rule and hook that ran. This tells every secret.")
@click.option("--as-example", is_flag=True, help="Print the game as an example, to be kept as a test.")
@format_option
def replay(file: str, book: str | None, seat: int | None, trace: bool, as_example: bool, output: str) -> None:
    """Play a saved game again, and say how it stands."""
    save = saves.read_save(file)
    rulebook = Book(loaded(book, output).document if book else save["rulebook"], book or file, traced=trace)
    if as_example:
        click.echo(transcribing.as_example(save, rulebook, file).encode(), nl=False)
        return
    game = saves.replay(save, file, rulebook)
    decisions = sum(step["kind"] == "player" and "single" not in step for step in game.journal)
    if output == "json":
        print_json(
            {"over": game.over, "decisions": decisions, "scores": game.scores, "winners": game.winners}
        )
    else:
        for line in traced_log(game) if trace else [line["text"] for line in game.log(seat)]:
            say(line)
        say(
            f"\n{'The game is over' if game.over else 'The game is not over'}, after {plural(decisions, 'decision')}."
        )
        for player, score in zip(game.players, game.scores, strict=True):
            say(f"  {player}: {score}{' (wins)' * (player.seat in game.winners)}")
    if game.error:
        raise game.error
