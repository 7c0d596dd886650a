"""Examples have distinct names, and ask for players and options that the rulebook allows."""

from collections.abc import Callable

from ..compiler.core.unit import Unit
from ..playing import Book, RuleError, SetupError
from ..playing.first_state import checked_options, checked_players


def check(unit: Unit, book: Book, checkpoint: Callable[[], None]) -> None:
    seen = set()
    for example in book.rulebook.examples:
        checkpoint()
        span = unit.line_spans[example.at]
        if example.name in seen:
            unit.report(
                "duplicate-name",
                "Another example has this very title.",
                span,
                "Reword one, or use `replace`.",
            )
        seen.add(example.name)
        try:
            checked_players(book.rulebook, example.players)
            checked_options(book.rulebook, example.options)
            if book.rulebook.conditions:
                book.unstarted_game(example.players, 0, example.options)
        except (SetupError, RuleError) as error:
            unit.report("bad-arguments", str(error), span, "Correct the example's settings.")
