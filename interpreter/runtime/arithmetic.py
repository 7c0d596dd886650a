"""Numbers, within the language's bounds."""

import math
from typing import Any, NoReturn

from .limits import LARGEST_INT, RuleFault
from .values import Point, Shape


def overflow() -> NoReturn:
    raise RuleFault("A number has grown past 64 bits.")


def bounded(number: int) -> int:
    return number if -LARGEST_INT - 1 <= number <= LARGEST_INT else overflow()


def finite(number: float) -> float:
    if not math.isfinite(number):
        raise RuleFault("A real number is no longer finite.")
    return number


def rounded(number: Any) -> int:
    """Halves go away from zero, as in a spreadsheet."""
    if type(number) is float and -1e15 < number < 1e15 and abs(number - (nearest := round(number))) != 0.5:
        return nearest
    whole = math.floor(size := abs(number))
    whole += size - whole >= 0.5
    return bounded(whole if number >= 0 else -whole)


def square_root(number: float) -> float:
    if number < 0:
        raise RuleFault(f"{number:g} has no square root.")
    return math.sqrt(number)


def point(x: float, y: float) -> Point:
    return Point(rounded(x * 1000), rounded(y * 1000))


def shape(centre: Point, width: float, height: float, rounding: float) -> Shape:
    if min(width, height, rounding) < 0:
        raise RuleFault("A shape cannot have a negative size.")
    # Even thousandths, so that half of a width is exact and a disc stays a disc.
    x, y = 2 * rounded(width * 500), 2 * rounded(height * 500)
    return Shape(centre, x, y, min(rounded(rounding * 1000), x // 2, y // 2))
