"""Examples have distinct names, and ask for players and options that the rulebook allows."""

from ...playing import Book, RuleError, SetupError
from ..unit import Unit


def check(unit: Unit, book: Book) -> None:
    seen = set()
    for example in book.document["examples"]:
        span = unit.line_spans[example["at"]]
        if example["name"] in seen:
            unit.report(
                "duplicate-name",
                "Another example has this very title.",
                span,
                "Reword one, or use `replace`.",
            )
        seen.add(example["name"])
        try:
            book.unstarted_game(example["players"], 0, example["options"])
        except (SetupError, RuleError) as error:
            unit.report("bad-arguments", str(error), span, "Correct the example's settings.")
