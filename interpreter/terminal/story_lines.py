"""Entries of the story, in colour, indented under their phases."""

from collections.abc import Iterator
from itertools import groupby

from rich.console import RenderableType
from rich.padding import Padding

from ..presentation.story import Json
from .screen import plain

_STYLES = {"phase": "bold", "todo": "yellow", "ruling": "yellow", "roll": "magenta"}
_STYLES |= {"action": "cyan", "answer": "cyan"}


def styled(entries: list[Json]) -> Iterator[RenderableType]:
    for heading, run in groupby(entries, key=lambda entry: entry["kind"] == "phase"):
        lines = [plain(it["text"], "dim" if it["detail"] else _STYLES.get(it["kind"], "")) for it in run]
        told = plain("\n").join(lines)
        yield told if heading else Padding(told, (0, 0, 0, 2), expand=False)
