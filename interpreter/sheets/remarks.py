"""What reading a file leaves to be said, short of a fault."""

from dataclasses import dataclass, field, replace

from ..diagnostics import Diagnostic
from .cells import Record


@dataclass
class Remarks:
    # What is very likely misread. `import` refuses it; a rulebook has to go on loading, so there it is a warning.
    doubts: list[Diagnostic] = field(default_factory=list)
    # What may well be meant. Only `import` says it, so that a sound rulebook passes `check --strict`.
    notes: list[Diagnostic] = field(default_factory=list)
    # The rows that are no cards, such as totals and banners.
    set_aside: list[Record] = field(default_factory=list)
    # Whether the file holds nothing at all, not even a header.
    is_blank: bool = False

    def note(self, diagnostic: Diagnostic) -> None:
        self.notes.append(as_warning(diagnostic))


def as_error(diagnostic: Diagnostic) -> Diagnostic:
    return replace(diagnostic, severity="error")


def as_warning(diagnostic: Diagnostic) -> Diagnostic:
    return replace(diagnostic, severity="warning")
