"""Draws a view's `board` in characters. A graph has no picture: the scene lists its places."""

from typing import Any

from rich.cells import cell_len, set_cell_size

from .screen import one_line

Board = dict[str, Any]

_MOST_SQUARES_ACROSS = 60
_WIDEST_MARK = 8
_TABLE_COLUMNS, _MOST_TABLE_ROWS = 60, 24
_EMPTY = "."


def _grid(board: Board) -> list[str]:
    marks = {
        (place["row"], place["column"]): one_line(place["mark"], _WIDEST_MARK) for place in board["places"]
    }
    rows, columns = (sorted({square[axis] for square in marks}) for axis in (0, 1))
    if not marks or max(len(rows), len(columns)) > _MOST_SQUARES_ACROSS:
        return []
    width = max(map(cell_len, [*marks.values(), *map(str, columns)]))

    def line(cells: list[str]) -> str:
        return " ".join(set_cell_size(cell, width) for cell in cells)

    # Rows are not numbered: a rulebook may draw them in another order than it names them.
    squares = [
        [(marks[row, column] or _EMPTY) if (row, column) in marks else "" for column in columns]
        for row in rows
    ]
    return [line([str(column) for column in columns]), *map(line, squares)]


def _table_top(board: Board) -> list[str]:
    """Each piece's mark stands at its centre, with y growing downward. A character is twice as high as wide."""
    area = board["area"]
    if area["width"] <= 0 or area["height"] <= 0:
        return []
    scale = min(_TABLE_COLUMNS / area["width"], 2 * _MOST_TABLE_ROWS / area["height"])
    columns, rows = max(1, round(area["width"] * scale)), max(1, round(area["height"] * scale / 2))
    left, top = area["x"] - area["width"] / 2, area["y"] - area["height"] / 2
    canvas = [[" "] * columns for _ in range(rows)]

    def square(x: float, y: float) -> tuple[int, int]:
        column, row = int((x - left) * scale), int((y - top) * scale / 2)
        return min(max(column, 0), columns - 1), min(max(row, 0), rows - 1)

    for place in board["places"]:
        shape = place["shape"]
        first = square(shape["x"] - shape["width"] / 2, shape["y"] - shape["height"] / 2)
        last = square(shape["x"] + shape["width"] / 2, shape["y"] + shape["height"] / 2)
        for row in range(first[1], last[1] + 1):
            canvas[row][first[0] : last[0] + 1] = _EMPTY * (last[0] + 1 - first[0])
    for place in board["places"]:
        column, row = square(place["shape"]["x"], place["shape"]["y"])
        mark = one_line(place["mark"] or place["label"][:1])[:2]
        canvas[row][column : column + len(mark)] = mark[: columns - column]
    corners = f"({left:g}, {top:g})", f"({left + area['width']:g}, {top + area['height']:g})"
    sides = ["│" + set_cell_size("".join(row), columns) + "│" for row in canvas]
    return [f"┌{corners[0]:─<{columns}}┐", *sides, f"└{corners[1]:─>{columns}}┘"]


def picture(board: Board | None) -> list[str]:
    if board is None or board["style"] == "graph":
        return []
    return _grid(board) if board["style"] == "grid" else _table_top(board)
