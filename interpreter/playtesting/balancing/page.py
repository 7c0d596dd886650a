"""The report of a study of balance."""

from collections.abc import Iterator, Sequence

from ..page_parts import caution, table, tag, whole_page
from .findings import TESTS, card_table, headlines, nothing_found, remarks_on, strength_in_words, summary_of
from .results import Balance

_MOST_DRAWN = 40


def _body(found: Balance, changes: Sequence[str]) -> Iterator[str]:
    from .. import plots

    yield tag("p", f"{summary_of(found)} The seed was {found.seed}. {found.stopped}")
    if changes:
        yield tag("p", f"With {', '.join(changes)}.")
    yield tag("h2", "What was found")
    yield from [*map(caution, headlines(found))] or [tag("p", nothing_found(found))]
    if cards := found.cards:
        yield tag("h2", "Cards, strongest first")
        yield tag("p", f"{strength_in_words(found)} {TESTS}")
        drawn = cards if len(cards) <= _MOST_DRAWN else cards[: _MOST_DRAWN // 2] + cards[-_MOST_DRAWN // 2 :]
        yield plots.intervals("Strength", [(it.label, it.strength) for it in drawn], around_zero=True)
        headings, *rows = card_table(cards)
        yield table(headings, rows)
    if found.seats:
        yield tag("h2", "Wins by seat")
        yield plots.intervals(
            "Share of games", [(f"Seat number {n + 1}", it) for n, it in enumerate(found.seats)]
        )
    if remarks := remarks_on(found):
        yield tag("h2", "Also measured, and how sure it is")
        yield from (tag("p", it) for it in remarks)
    if found.failures:
        yield tag("h2", "Games that failed")
        yield from (tag("pre", it.fault) for it in found.failures)


def to_html(found: Balance, changes: Sequence[str] = ()) -> str:
    """`changes` has the options and the cards that were set for this run."""
    return whole_page(f"{found.book.title}: its balance", _body(found, changes))
