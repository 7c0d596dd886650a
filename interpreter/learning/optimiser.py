"""Moves the weights along the slopes of a round.

Each row moves at about the same pace, however steep its slopes usually are. A figure counts by how far it is from its
mean, and by its usual spread, so that a rulebook's units do not matter.
"""

import math
from operator import add

from .features import ALWAYS
from .learnt import VALUE
from .network import HIDDEN, VIEW, Head, Rows

_POLICY_PACES, _VALUE_PACES = (0.004, 0.15), (0.01, 0.02)
"""For figures, and for traits. Figures are many, and most say nothing, so they go slowly."""
_MANY_FIGURES = 100.0
"""Where there are fewer, each goes faster."""
_FORGETTING = 0.02
_FIRST_WEIGHT = 0.3


def add_up(total: Head, slopes: Head) -> None:
    for sums, rows in zip(total, slopes, strict=True):
        for name, row in rows.items():
            sums[name] = list(map(add, sums[name], row)) if name in sums else row


def first_row(name: str) -> list[float]:
    """Weights that differ from trait to trait, without which the hidden numbers would all learn the same."""
    bits = 2166136261
    for byte in name.encode():
        bits = (bits ^ byte) * 16777619 & 0xFFFFFFFF
    return [0.0, 0.0, *[_FIRST_WEIGHT if bits >> (6 + 2 * n) & 1 else -_FIRST_WEIGHT for n in range(HIDDEN)]]


def _stride(records: Rows, name: str, slope: list[float], spread: float, pace: float) -> float:
    """What to multiply this row's slope by. A row's record is its rounds, its mean steepness and its mean spread."""
    steepness = 0.0
    for part in slope:
        steepness += part * part
    rounds, usual_steepness, usual_spread = records.get(name) or (0.0, 0.0, 0.0)
    rounds += 1.0
    share = max(1.0 / rounds, _FORGETTING)
    usual_steepness += share * (steepness - usual_steepness)
    usual_spread += share * (spread - usual_spread)
    records[name] = [rounds, usual_steepness, usual_spread]
    return pace * rounds / (rounds + 3.0) / math.sqrt((usual_steepness + 1e-6) * (usual_spread + 0.1))


def move(question: str, head: Head, slopes: Head, records: Head, paces: tuple[float, float]) -> None:
    """`paces` are for figures and for traits, as shares of the usual ones."""
    usual = _VALUE_PACES if question == VALUE else _POLICY_PACES
    figure_pace, trait_pace = paces[0] * usual[0], paces[1] * usual[1]
    figure_pace *= max(1.0, math.sqrt(_MANY_FIGURES / len(slopes.figures)))
    *common, count, _ = slopes.figures[ALWAYS]
    shift = [0.0] * HIDDEN
    for name, (*slope, total, squares) in slopes.figures.items():
        if name == ALWAYS:
            continue
        mean = total / count
        slope = [part - mean * shared for part, shared in zip(slope, common, strict=True)]
        spread = max(squares / count - mean * mean, 0.0)
        stride = _stride(records.figures, name, slope, spread, figure_pace)
        steps = [stride * part for part in slope]
        head.figures[name] = list(map(add, head.figures.get(name) or [0.0] * HIDDEN, steps))
        shift = [so_far - mean * step for so_far, step in zip(shift, steps, strict=True)]
    stride = _stride(records.figures, ALWAYS, common, 1.0, figure_pace)
    steps = [so_far + stride * part for so_far, part in zip(shift, common, strict=True)]
    head.figures[ALWAYS] = list(map(add, head.figures.get(ALWAYS) or [0.0] * HIDDEN, steps))
    for name, row in slopes.traits.items():
        slope = row[:VIEW]
        stride = _stride(records.traits, name, slope, row[VIEW + 1] / row[VIEW], trait_pace)
        weights = head.traits.get(name) or first_row(name)
        head.traits[name] = [weight + stride * part for weight, part in zip(weights, slope, strict=True)]
