"""The totals that a table's row covers."""

from ...diagnostics import fault
from ...syntax import nodes

Range = tuple[float, float]
ENDLESS = float("inf")


def number(node: nodes.Node) -> int | float | None:
    """The value of a number that is written out, with its sign."""
    if isinstance(node, nodes.Unary) and node.operator == "-" and isinstance(node.operand, nodes.Number):
        return -node.operand.value
    return node.value if isinstance(node, nodes.Number) else None


def _whole(node: nodes.Node) -> int:
    value = number(node)
    if not isinstance(value, int):
        raise fault(
            "bad-row", "A row's totals are whole numbers.", node.span, "Write `3`, `3-5`, `2-` or `12+`."
        )
    return value


def range_of(totals: nodes.Totals) -> Range:
    first = _whole(totals.first)
    if isinstance(totals.last, str):
        return (-ENDLESS, first) if totals.last == "-" else (first, ENDLESS)
    last = first if totals.last is None else _whole(totals.last)
    if last < first:
        raise fault(
            "bad-row", f"No total lies from {first} up to {last}.", totals.span, "Put the smaller first."
        )
    return first, last


def subtract(ranges: list[Range], removed: list[Range]) -> list[Range]:
    for start, end in removed:
        pieces = [
            piece
            for low, high in ranges
            for piece in ((low, min(high, start - 1)), (max(low, end + 1), high))
        ]
        ranges = [(low, high) for low, high in pieces if low <= high and low != ENDLESS and high != -ENDLESS]
    return ranges
