"""A board of squares."""

import re
from typing import Any

from rich.cells import cell_len
from rich.console import RenderableType

from ..presentation.legends import EMPTY_SQUARE, grid_legend
from ..presentation.sight import Sight
from .canvas import INDENT, Canvas, cut, legend
from .targets import OPTION_STYLE, Targets

Square = dict[str, Any]

_MOST_SQUARES_ACROSS = 60
_WIDEST_MARK, _WIDEST_HEADER = 8, 4
_PART_OF_LABEL = re.compile(r"[^\W\d_]+|\d+")


def _headers(squares: list[Square], axis: str) -> dict[int, str]:
    """The part of the squares' labels that tells each column or row, as the C of C4. Or else its number."""
    lines = sorted({square[axis] for square in squares})
    parts = [_PART_OF_LABEL.findall(square["label"]) for square in squares]
    for place in range(min(map(len, parts)) if len(lines) > 1 else 0):
        pairs = {(square[axis], own[place]) for square, own in zip(squares, parts, strict=True)}
        names = {name for _, name in pairs}
        if len(pairs) == len(names) == len(lines) and max(map(cell_len, names)) <= _WIDEST_HEADER:
            return dict(sorted(pairs))
    return {line: str(line) for line in lines}


def _mark(square: Square) -> str:
    return cut(square["mark"], _WIDEST_MARK)


def grid(sight: Sight, targets: Targets, width: int) -> list[RenderableType]:
    """A grid that is too wide is drawn in bands of columns."""
    squares = sight.view["board"]["places"]
    if not squares:
        return []
    columns, rows = _headers(squares, "column"), _headers(squares, "row")
    if max(len(rows), len(columns)) > _MOST_SQUARES_ACROSS:
        return []
    cells = {}
    for square in squares:
        tag, mark = targets.tag(square["id"]), _mark(square) or EMPTY_SQUARE
        cells[square["column"], square["row"]] = tag, "" if tag and mark == EMPTY_SQUARE else mark
    size = max(map(cell_len, [*map("".join, cells.values()), *columns.values()]))
    margin = max(map(cell_len, rows.values())) + 2
    across = max(1, (width - len(INDENT) - margin + 1) // (size + 1))
    bands = [list(columns)[start : start + across] for start in range(0, len(columns), across)]
    canvas = Canvas(margin + len(bands[0]) * (size + 1) - 1, len(bands) * (len(rows) + 2) - 1)
    for number, band in enumerate(bands):
        top = number * (len(rows) + 2)
        for y, name in enumerate(rows.values(), top + 1):
            canvas.write(margin - 2 - cell_len(name), y, name, "dim")
        for place, column in enumerate(band):
            left = margin + place * (size + 1)
            canvas.write(left + (size - cell_len(columns[column])) // 2, top, columns[column], "dim")
            for y, row in enumerate(rows, top + 1):
                tag, mark = cells.get((column, row), ("", ""))
                x = left + (size - cell_len(tag + mark)) // 2
                canvas.write(x, y, tag, OPTION_STYLE)
                canvas.write(x + len(tag), y, mark, "dim" if mark == EMPTY_SQUARE else "bold")
    return [
        canvas.text(),
        *legend([*targets.legend(sight.voice), *grid_legend(sight, squares, _mark)], width),
    ]
