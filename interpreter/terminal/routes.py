"""Lines between the names on a map. No two share a stretch or a corner, so each can be followed by eye."""

from functools import lru_cache
from heapq import heappop, heappush
from itertools import pairwise

Cell = tuple[int, int]
Block = tuple[int, int, tuple[int, ...]]
"""Where a place is written: its left column, its top row, and the width of each of its lines."""

_RIGHT, _LEFT, _DOWN, _UP = _HEADINGS = (1, 0), (-1, 0), (0, 1), (0, -1)
_SIGNS = {
    frozenset(arms): sign
    for sign, arms in {
        "─": (_LEFT, _RIGHT),
        "│": (_UP, _DOWN),
        "╭": (_RIGHT, _DOWN),
        "╮": (_LEFT, _DOWN),
        "╰": (_RIGHT, _UP),
        "╯": (_LEFT, _UP),
    }.items()
}
CROSSING = "┼"
_ROW_COST, _TURN_COST, _CROSSING_COST, _GRAZING_COST = 2, 3, 25, 2
_ATTEMPTS = 3


def _cells(block: Block) -> list[Cell]:
    left, top, widths = block
    return [(left + x, top + y) for y, width in enumerate(widths) for x in range(width)]


class _Sheet:
    def __init__(self, blocks: tuple[Block, ...], width: int, height: int) -> None:
        self._blocks, self._width, self._height = blocks, width, height
        self._written = {cell: number for number, block in enumerate(blocks) for cell in _cells(block)}
        self.signs: dict[Cell, str] = {}

    def join(self, start: int, end: int) -> bool:
        path = self._cheapest(start, end)
        for (before, cell), (_, after) in pairwise(pairwise(path)):
            arms = frozenset((x - cell[0], y - cell[1]) for x, y in (before, after))
            self.signs[cell] = CROSSING if cell in self.signs else _SIGNS[arms]
        return bool(path)

    def _cheapest(self, start: int, end: int) -> list[Cell]:
        """A* from a cell of one block to a cell of the other, with at least one cell between."""
        written, signs = self._written, self.signs
        left, top, widths = self._blocks[end]
        right, bottom = left + max(widths) - 1, top + len(widths) - 1
        came: dict[tuple[Cell, Cell], tuple[Cell, Cell] | None] = {}
        waiting: list[tuple[int, int, Cell, Cell, tuple[Cell, Cell] | None]] = []
        for cell in _cells(self._blocks[start]):
            for heading in _HEADINGS:
                heappush(waiting, (0, 0, cell, heading, None))
        while waiting:
            _, cost, cell, heading, previous = heappop(waiting)
            if (cell, heading) in came:
                continue
            came[cell, heading] = previous
            if written.get(cell) == end:
                path = [cell]
                while previous:
                    path.append(previous[0])
                    previous = came[previous]
                return path
            for way in (heading,) if cell in signs or previous is None else _HEADINGS:
                following = x, y = cell[0] + way[0], cell[1] + way[1]
                if way == (-heading[0], -heading[1]) or not (0 <= x < self._width and 0 <= y < self._height):
                    continue
                if following in written and (written[following] != end or previous is None):
                    continue
                if following in signs and signs[following] != ("│" if way[0] else "─"):
                    continue
                price = cost + (1 if way[0] else _ROW_COST) + _TURN_COST * (way != heading)
                price += _CROSSING_COST * (following in signs)
                if way[1] and ((x - 1, y) in written or (x + 1, y) in written) and following not in written:
                    price += _GRAZING_COST
                ahead = max(left - x, 0, x - right) + _ROW_COST * max(top - y, 0, y - bottom)
                heappush(waiting, (price + ahead, price, following, way, (cell, heading)))
        return []


@lru_cache(maxsize=16)
def routes(
    blocks: tuple[Block, ...], links: tuple[tuple[int, int], ...], width: int, height: int
) -> dict[Cell, str] | None:
    """The sign in each cell that a line takes, or none if there is no room for all the lines."""

    def length(link: tuple[int, int]) -> int:
        one, other = blocks[link[0]], blocks[link[1]]
        return abs(one[0] - other[0]) + _ROW_COST * abs(one[1] - other[1])

    order = sorted(links, key=length)
    for _ in range(_ATTEMPTS):
        sheet = _Sheet(blocks, width, height)
        stuck = next((link for link in order if not sheet.join(*link)), None)
        if stuck is None:
            return sheet.signs
        order.sort(key=lambda link: link != stuck)
    return None
