"""A table as found in a file, before its dice and totals are checked."""

from dataclasses import dataclass, field

from ..diagnostics import Diagnostic, Span
from ..sheets import Cell


@dataclass
class Entry:
    totals: Cell
    text: str


@dataclass
class Draft:
    entries: list[Entry] = field(default_factory=list)
    # What stands above the rows, from the top: any of them may name the dice.
    titles: list[Cell] = field(default_factory=list)
    totals_header: Cell | None = None
    text_header: str = ""
    warnings: list[Diagnostic] = field(default_factory=list)

    def leave_out(self, span: Span) -> None:
        message = "The text from here on is taken for a note under the table, and left out."
        hint = "If it belongs to a row, put it on that row's line."
        self.warnings.append(Diagnostic("note-left-out", message, span, hint, "warning"))
