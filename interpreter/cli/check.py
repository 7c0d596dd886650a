"""`check`, `compile` and `test`."""

import time
from pathlib import Path
from typing import Any

import click

from ..diagnostics import Diagnostic, RulebookError
from ..loading import load
from ..reports.github import annotation
from ..reports.places import PlacedBook
from ..trials import Outcome, coverage, run_examples
from .ci_formats import formats, placed_book
from .shared import plural, print_json, say
from .watch import run_or_watch, watch_option

_LOG_LINES = 20

# These warn of what may well be meant, so even --strict lets them pass.
_MERE_NOTES = ("times-or-explosion", "no-rulings")


def _diagnostics(book: str) -> list[Diagnostic]:
    from ..reference.consulting import faults_in_rulings

    try:
        ready = load(book)
    except RulebookError as error:
        return error.diagnostics
    return [*ready.warnings, *faults_in_rulings(ready)]


def _check(books: tuple[str, ...], strict: bool, output: str) -> bool:
    found = []
    for book in books:
        diagnostics = _diagnostics(book)
        found += diagnostics
        if output in ("text", "github"):
            for diagnostic in diagnostics:
                say(annotation(diagnostic) if output == "github" else f"{diagnostic}\n")
            errors = sum(diagnostic.severity == "error" for diagnostic in diagnostics)
            counts = f"{plural(errors, 'error')}, {plural(len(diagnostics) - errors, 'warning')}"
            say(f"{book}: {counts if diagnostics else 'no faults'}.")
    if output == "json":
        print_json({"diagnostics": [diagnostic.to_json() for diagnostic in found]})
    elif output == "sarif":
        from ..reports.sarif import sarif_log

        print_json(sarif_log(found))
    return not any(it.severity == "error" or (strict and it.code not in _MERE_NOTES) for it in found)


@click.command()
@click.argument("books", metavar="BOOK...", nargs=-1, required=True)
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@formats("github", "sarif")
@watch_option
def check(books: tuple[str, ...], strict: bool, output: str, watch: bool) -> None:
    """Report every fault in one or more rulebooks."""
    run_or_watch(lambda: _check(books, strict, output), books, watch)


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
    if outcome.skipped:
        lines += [f"  {line}" for line in outcome.skipped[:_LOG_LINES]]
        lines += [
            "  To let `before` and `after` hooks feed each other, add `interactions: [allow_loops]` to the manifest."
        ]
    return "\n".join(lines)


def _print_junit(placed: PlacedBook, outcomes: list[Outcome], seconds: list[float]) -> None:
    from ..reports.junit import Case, junit_report

    cases = [
        Case(it.name, placed.span(it.place), "" if it.passed else "failure", _explained(it), taken)
        for it, taken in zip(outcomes, seconds, strict=True)
    ]
    click.echo(junit_report(placed.book.name, cases))


def _coverage(placed: PlacedBook, reached: set[object], games: int, output: str) -> dict[str, Any]:
    coverage.add_games(placed.book, reached, games)
    missed = coverage.missed(placed.book, reached)
    for category, (parts, total) in missed.items() if output in ("text", "github") else ():
        say(f"Reached {total - len(parts)} of {total} {category}.")
        for part in parts:
            say(f"  {part.file}:{part.line}: {part.name}")
    return {
        "coverage": {category: [total - len(parts), total] for category, (parts, total) in missed.items()},
        "missed": {category: [part._asdict() for part in parts] for category, (parts, _) in missed.items()},
    }


def _test(book: str, only: tuple[str, ...], output: str, games: int | None) -> bool:
    """With a number of `games`, it also tells what they and the examples never reach."""
    reached = set[object]()
    placed = placed_book(book, output)
    outcomes, seconds, start = [], [], time.perf_counter()
    for outcome in run_examples(placed.book, only or "", reached):
        outcomes.append(outcome)
        seconds.append(time.perf_counter() - start)
        start += seconds[-1]
    failed = [outcome for outcome in outcomes if not outcome.passed]
    covered = {} if games is None else _coverage(placed, reached, games, output)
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
        print_json({"examples": examples, **covered})
    elif output == "junit":
        _print_junit(placed, outcomes, seconds)
    else:
        for it in failed:
            if output == "github":
                say(annotation(placed.failure(it, _explained(it))))
            else:
                say(f'FAILED "{it.name}" ({it.place.file}:{it.place.line})\n  {_explained(it)}\n')
        say(
            f"{plural(len(outcomes), 'example')}: {len(outcomes) - len(failed)} passed, {len(failed)} failed."
        )
    return not (failed or (any(only) and not outcomes))


@click.command()
@click.argument("book")
@click.option(
    "--only",
    multiple=True,
    metavar="WORDS",
    help="Run the examples whose title or file holds these words. May be repeated.",
)
@click.option(
    "--coverage", "covers", is_flag=True, help="List the actions, rows and hooks that nothing reaches."
)
@click.option(
    "--games", type=click.IntRange(0), default=20, show_default=True, help="Seeded games for --coverage."
)
@formats("github", "junit")
@watch_option
def test(book: str, only: tuple[str, ...], covers: bool, games: int, output: str, watch: bool) -> None:
    """Run a rulebook's examples."""
    run_or_watch(lambda: _test(book, only, output, games if covers else None), [book], watch)
