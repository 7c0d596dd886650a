"""`check`, `compile` and `test`."""

import sys
from pathlib import Path

import click

from ..diagnostics import Diagnostic, RulebookError
from ..loading import load
from ..trials import Outcome, run_examples
from .shared import format_option, loaded, plural, print_json, say

_LOG_LINES = 20


def _diagnostics(book: str) -> list[Diagnostic]:
    try:
        return load(book).warnings
    except RulebookError as error:
        return error.diagnostics


@click.command()
@click.argument("books", metavar="BOOK...", nargs=-1, required=True)
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@format_option
def check(books: tuple[str, ...], strict: bool, output: str) -> None:
    """Report every fault in one or more rulebooks."""
    found = []
    for book in books:
        diagnostics = _diagnostics(book)
        found += diagnostics
        if output == "text":
            for diagnostic in diagnostics:
                say(f"{diagnostic}\n")
            errors = sum(diagnostic.severity == "error" for diagnostic in diagnostics)
            counts = f"{plural(errors, 'error')}, {plural(len(diagnostics) - errors, 'warning')}"
            say(f"{book}: {counts if diagnostics else 'no faults'}.")
    if output == "json":
        print_json({"diagnostics": [diagnostic.to_json() for diagnostic in found]})
    sys.exit(int(any(strict or diagnostic.severity == "error" for diagnostic in found)))


@click.command("compile")
@click.argument("book")
@click.option("-o", "--output", "path", required=True, type=click.Path(dir_okay=False, path_type=Path))
def compile_(book: str, path: Path) -> None:
    """Write a rulebook as one file, which plays without its sources."""
    if path.suffix.lower() in (".rules", ".yaml", ".yml", ".csv", ".xlsx"):
        raise click.UsageError(f"{path} looks like a source file. Give a name that ends in .json.")
    compiled = load(book)
    for warning in compiled.warnings:
        click.echo(f"{warning}\n", err=True)
    compiled.save(path)


def _explained(outcome: Outcome) -> str:
    lines = [str(outcome.failure).removeprefix("Rule error: ")] if outcome.failure else []
    if outcome.log:
        earlier = len(outcome.log) - _LOG_LINES
        lines += ["  What had happened:", *[f"    ({earlier} earlier lines)"] * (earlier > 0)]
        lines += [f"    {line}" for line in outcome.log[-_LOG_LINES:]]
    return "\n".join(lines)


@click.command()
@click.argument("book")
@click.option(
    "--only", default="", metavar="WORDS", help="Run the examples whose title or file holds these words."
)
@format_option
def test(book: str, only: str, output: str) -> None:
    """Run a rulebook's examples."""
    outcomes = list(run_examples(loaded(book, output), only))
    failed = [outcome for outcome in outcomes if not outcome.passed]
    if output == "json":
        examples = [
            {
                "name": it.name,
                "passed": it.passed,
                "file": it.place.file,
                "line": it.place.line,
                "message": _explained(it),
            }
            for it in outcomes
        ]
        print_json({"examples": examples})
    else:
        for outcome in failed:
            say(
                f'FAILED "{outcome.name}" ({outcome.place.file}:{outcome.place.line})\n  {_explained(outcome)}\n'
            )
        say(
            f"{plural(len(outcomes), 'example')}: {len(outcomes) - len(failed)} passed, {len(failed)} failed."
        )
    sys.exit(1 if failed or (only and not outcomes) else 0)
