"""Gives each place of a graph a slot of its own, in rows and columns, close to where the layout has it."""

from functools import lru_cache

from ..presentation.graph_layout import Link, Position, cross

Slot = tuple[int, int]

_MOST_PASSES = 8
_CROSSING_COST, _LENGTH_COST, _DRIFT_COST = 4, 1, 0.3


def _stretched(values: list[float], slots: int) -> list[float]:
    low, high = min(values), max(values)
    return [(value - low) / (high - low or 1) * (slots - 1) for value in values]


def _apart(one: Position, other: Position) -> float:
    return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2


@lru_cache(maxsize=16)
def slotted(
    points: tuple[Position, ...], links: tuple[Link, ...], columns: int, rows: int
) -> tuple[Slot, ...]:
    """The layout's long side goes along the side with more slots."""
    xs, ys = [x for x, _ in points], [y for _, y in points]
    if (max(xs) - min(xs) > max(ys) - min(ys)) != (columns >= rows):
        xs, ys = ys, xs
    wanted = list(zip(_stretched(xs, columns), _stretched(ys, rows), strict=True))
    free = [(column, row) for row in range(rows) for column in range(columns)]
    slots: list[Slot] = []
    for point in wanted:
        slots.append(min(free, key=lambda slot: _apart(slot, point)))
        free.remove(slots[-1])

    def cost(places: list[int]) -> float:
        own = [(slots[one], slots[other]) for one, other in links if one in places or other in places]
        crossed = sum(cross(*segment, slots[one], slots[other]) for segment in own for one, other in links)
        length = sum(_apart(*segment) for segment in own)
        drift = sum(_apart(slots[place], wanted[place]) for place in places)
        return _CROSSING_COST * crossed + _LENGTH_COST * length + _DRIFT_COST * drift

    def improves(place: int, slot: Slot) -> bool:
        """Moves the place there, trading with any that has the slot, if that is better."""
        movers, home = [place, *[other for other, taken in enumerate(slots) if taken == slot]], slots[place]
        before = cost(movers)
        for mover, to in zip(movers, (slot, home), strict=False):
            slots[mover] = to
        if cost(movers) < before - 1e-9:
            return True
        for mover, to in zip(movers, (home, slot), strict=False):
            slots[mover] = to
        return False

    everywhere = [(column, row) for row in range(rows) for column in range(columns)]
    for _ in range(_MOST_PASSES):
        moves = [
            improves(place, slot)
            for place in range(len(slots))
            for slot in everywhere
            if 0 < _apart(slot, slots[place]) <= 2
        ]
        if not any(moves):
            break
    return tuple(slots)
