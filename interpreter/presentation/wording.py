"""Values and lists in a few words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from ..runtime.secrets import show


def tally(labels: list[str], most: int | None = None) -> str:
    """`Ace ×2, King and 7 more`."""
    counts = list(Counter(labels).items())
    if most is None or len(counts) <= most + 1:
        most = len(counts)
    named = ", ".join(label if times == 1 else f"{label} ×{times}" for label, times in counts[:most])
    others = sum(times for _, times in counts[most:])
    return f"{named} and {others} more" if others else named


def worded(value: Any) -> str:
    """A value as a view gives it."""
    if isinstance(value, list):
        words = list(map(worded, value))
        # Repeats are counted only when side by side, since a list's order may matter.
        return ", ".join(tally(list(run)) for _, run in groupby(words)) or "nothing"
    if isinstance(value, dict):
        return ", ".join(f"{key} {worded(item)}" for key, item in value.items()) or "nothing"
    return show(value, None).lower() if isinstance(value, bool) else show(value, None)


def fact(label: str, value: Any) -> str:
    if value is True:
        return label
    return f"{label}{'' if type(value) in (int, float) else ':'} {worded(value)}"


def _stretch(low: int | None, high: int | None) -> str:
    if low is None or high is None:
        return f"{high}-" if low is None else f"{low}+"
    return str(low) if low == high else f"{low}{'..' if low < 0 else '-'}{high}"


def totals_in_words(spans: Iterable[Sequence[int | None]]) -> str:
    """A row's totals, as a rulebook writes them: `3-, 5-6`."""
    return ", ".join(_stretch(*span) for span in spans)
