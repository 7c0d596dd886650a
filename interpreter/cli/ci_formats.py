"""What the commands that run in CI share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from ..diagnostics import ArbitreError, RulebookError
from ..reports.github import annotation
from ..reports.places import PlacedBook
from .shared import print_json, say
from .surroundings import write_utf8

Command = TypeVar("Command", bound=Callable[..., Any])


def _with_its_encoding(context: click.Context, option: click.Parameter, output: str) -> str:
    if output == "github":
        write_utf8()
    return output


def formats(*others: str) -> Callable[[Command], Command]:
    choice = click.Choice(["text", "json", *others])
    return click.option("--format", "output", type=choice, default="text", callback=_with_its_encoding)


def placed_book(book: str, output: str) -> PlacedBook:
    """A faulty rulebook still gives a report in the format that was asked for."""
    try:
        return PlacedBook(book)
    except RulebookError as error:
        faults = [diagnostic for diagnostic in error.diagnostics if diagnostic.severity == "error"]
        if output == "json":
            print_json({"diagnostics": [diagnostic.to_json() for diagnostic in error.diagnostics]})
        elif output == "junit":
            from ..reports.junit import Case, junit_report

            cases = [Case(f"{it.code}, line {it.line}", it.span, "error", str(it)) for it in faults]
            click.echo(junit_report(book, cases))
        elif output == "github":
            for diagnostic in faults:
                say(annotation(diagnostic))
            # The runner reads commands from standard error too, so no excerpt of the rules goes there.
            raise ArbitreError("The rulebook has errors, so no example was run.") from None
        raise
