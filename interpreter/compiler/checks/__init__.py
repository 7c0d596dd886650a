"""Checks of a rulebook as a whole. Each is one file."""

from ...playing import Book
from ..unit import Unit
from . import examples, fields, tables, unused


def check_whole(unit: Unit, book: Book | None) -> None:
    """`book` is none if the rulebook has faults; only the checks that need no game then run."""
    tables.check(unit)
    if book and fields.check(unit, book):
        examples.check(unit, book)
        unused.check(unit, book.document)
