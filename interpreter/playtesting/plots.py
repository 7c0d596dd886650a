"""The report's plots, as SVG."""

import io
import warnings
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from html import escape
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from ..diagnostics import printable
from .estimates import Rate

_BLUE = "#2b6a99"
_MOST_BARS = 40
_LONGEST_LABEL = 36
_STYLE = {
    # A rulebook's words are neither outlines nor formulas.
    "svg.fonttype": "none",
    "text.parse_math": False,
    "text.usetex": False,
    "svg.hashsalt": "arbitre",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "font.size": 10,
}


def _svg(title: str, height: float, draw: Callable[[Any], None]) -> str:
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # The browser has its own fonts.
        figure, text = Figure(figsize=(8, height), layout="constrained"), io.StringIO()
        draw(figure.subplots())
        figure.savefig(text, format="svg", metadata=dict.fromkeys(["Creator", "Date", "Format", "Type"]))
    return f'<svg role="img" aria-label="{escape(title)}"{text.getvalue().partition("<svg")[2]}'


def intervals(title: str, rates: Sequence[tuple[str, Rate]], around_zero: bool = False) -> str:
    def draw(axes: Any) -> None:
        places = range(len(rates))
        values = [it.value for _, it in rates]
        margins = [[it.value - it.low for _, it in rates], [it.high - it.value for _, it in rates]]
        if around_zero:
            axes.axvline(0, color="#888", linewidth=1)
        else:
            axes.barh(places, values, color=_BLUE, alpha=0.3, height=0.6)
        axes.errorbar(values, places, xerr=margins, fmt="o", color=_BLUE, capsize=3)
        labels = [printable(" ".join(label.split())) for label, _ in rates]
        axes.set_yticks(places, [it[:_LONGEST_LABEL] + "…" * (len(it) > _LONGEST_LABEL) for it in labels])
        axes.set_ylim(len(rates) - 0.5, -0.5)
        axes.xaxis.set_major_formatter(PercentFormatter(1, symbol="" if around_zero else "%"))
        axes.set_xlabel(title)

    return _svg(title, 0.8 + 0.28 * len(rates), draw)


def histogram(title: str, counted: str, series: Mapping[str, Mapping[int, int]]) -> str:
    values = [value for counts in series.values() for value in counts]
    low, width = min(values), int(max(values) - min(values)) // _MOST_BARS + 1

    def draw(axes: Any) -> None:
        thickness = 0.85 * width / len(series)
        for place, (name, counts) in enumerate(series.items()):
            bars: Counter[int] = Counter()
            for value, count in counts.items():
                bars[(value - low) // width] += count
            start = low + (width - 1) / 2 + (place - (len(series) - 1) / 2) * thickness
            centres, heights = zip(
                *[(start + bar * width, n) for bar, n in sorted(bars.items())], strict=True
            )
            axes.bar(centres, heights, thickness, label=name, color=_BLUE if len(series) == 1 else None)
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1))
        axes.set(xlabel=title, ylabel=counted)
        if len(series) > 1:
            axes.legend(frameon=False, ncols=1 + len(series) // 7)

    return _svg(title, 2.5, draw)
