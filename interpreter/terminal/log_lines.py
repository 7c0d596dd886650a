"""Lines of a log, in colour, indented under their phases."""

from collections.abc import Iterator
from itertools import groupby

from rich.console import RenderableType
from rich.padding import Padding

from ..runtime.log import Line
from .screen import plain

_STYLES = {"phase": "bold", "todo": "yellow", "ruling": "yellow", "move": "dim", "shuffle": "dim"}
_STYLES |= {"action": "cyan", "answer": "cyan", "row": "magenta"}


def styled(lines: list[Line]) -> Iterator[RenderableType]:
    for heading, run in groupby(lines, key=lambda line: line["kind"] == "phase"):
        told = plain("\n").join(plain(line["text"], _STYLES.get(line["kind"], "")) for line in run)
        yield told if heading else Padding(told, (0, 0, 0, 2), expand=False)
