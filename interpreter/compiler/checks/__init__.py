"""Checks of a rulebook as a whole. Each is one file."""

from ...loading import example_checks, field_checks
from ...playing import Book
from ..core.unit import Unit
from . import tables, unused


def check_whole(unit: Unit, book: Book | None) -> None:
    """`book` is none if the rulebook has faults; only the checks that need no game then run."""
    tables.check(unit)
    if book and field_checks.check(unit, book):
        example_checks.check(unit, book)
        unused.check(unit, book.document)
