"""What each operation does to whole numbers."""

import operator
from collections.abc import Callable


def _divide_up(dividend: int, divisor: int) -> int:
    return -(-dividend // divisor)


def _divide_to_nearest(dividend: int, divisor: int) -> int:
    size = (2 * abs(dividend) + abs(divisor)) // (2 * abs(divisor))
    return size if (dividend < 0) == (divisor < 0) else -size


COMPARISONS: dict[str, Callable[[int, int], int]] = {
    "<": lambda left, right: int(left < right),
    "<=": lambda left, right: int(left <= right),
    ">": lambda left, right: int(left > right),
    ">=": lambda left, right: int(left >= right),
    "==": lambda left, right: int(left == right),
    "!=": lambda left, right: int(left != right),
}
ROUNDINGS: dict[str, Callable[[int, int], int]] = {
    "floor": operator.floordiv,
    "ceil": _divide_up,
    "round": _divide_to_nearest,
}
DIVISIONS: dict[str, Callable[[int, int], int]] = {"/": operator.floordiv, **ROUNDINGS}
UNARY: dict[str, Callable[[int], int]] = {"neg": operator.neg, "abs": abs}
BINARY: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "min": min,
    "max": max,
    **DIVISIONS,
    **COMPARISONS,
}
