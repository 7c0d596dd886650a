"""Keeps what is learnt of a huge rulebook small enough to be read back from a file, and to stay in the cache."""

from .features import ALWAYS
from .network import Head, Rows

_FEW_ROWS, _MOST_ROWS = 200_000, 1_000_000
"""Of figures. A rounded row takes about 80 bytes in a file."""
_DECIMALS = 4


def _weight(row: list[float]) -> float:
    return max(map(abs, row))


def _rounded(rows: Rows) -> Rows:
    return {name: [round(weight, _DECIMALS) + 0.0 for weight in row] for name, row in rows.items()}


def slimmed(heads: dict[str, Head]) -> dict[str, Head]:
    """Beyond a few rows, weights are rounded, and the figures that weigh least are left out."""
    if sum(len(head.figures) for head in heads.values()) <= _FEW_ROWS:
        return heads
    weights = sorted([_weight(row) for head in heads.values() for row in head.figures.values()], reverse=True)
    too_light = max([0.5 / 10**_DECIMALS, *weights[_MOST_ROWS : _MOST_ROWS + 1]])
    return {
        question: Head(
            _rounded(
                {name: row for name, row in figures.items() if name == ALWAYS or _weight(row) > too_light}
            ),
            _rounded(traits),
        )
        for question, (figures, traits) in heads.items()
    }
