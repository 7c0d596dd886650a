"""The terminal itself. All that is shown passes through `plain`, so it is never markup or a control code."""

import io
import sys
from collections.abc import Iterable

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from ..diagnostics import printable

_WIPE = "\x1b[H\x1b[2J\x1b[3J"
"""Home, clear the screen, clear the scrollback."""


def plain(words: str, style: str = "") -> Text:
    return Text(printable(words), style=style)


def one_line(words: str, longest: int | None = None) -> str:
    words = " ".join(words.split())
    return words if longest is None or len(words) <= longest else words[: longest - 1].rstrip() + "…"


def aligned(rows: Iterable[tuple[Text, Text]], widest: int = 32) -> RenderableType:
    """Names on the left, and beside each what there is to say, wrapped."""
    grid = Table.grid(padding=(0, 2))
    grid.add_column(max_width=widest, overflow="fold")
    grid.add_column(overflow="fold")
    for row in rows:
        grid.add_row(*row)
    return Padding(grid, (0, 0, 0, 2), expand=False)


class Screen:
    def __init__(self) -> None:
        self._console = Console(markup=False, emoji=False, highlight=False)
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")

    def show(self, parts: Iterable[RenderableType]) -> None:
        with self._console.capture() as captured:
            for part in parts:
                self._console.print(part)
        # Rich pads lines to their full width, which wraps badly once a window is narrowed.
        self._console.file.write("\n".join(line.rstrip(" ") for line in captured.get().split("\n")))

    def say(self, words: str = "", style: str = "") -> None:
        """The terminal does the wrapping, so that a path or a command can be copied whole."""
        self._console.print(plain(words, style), soft_wrap=True)

    def complain(self, words: str) -> None:
        self.say(words, "yellow")

    def heading(self, words: str) -> None:
        self.say()
        self._console.rule(plain(one_line(words), "bold"), align="left", style="dim")

    def wipe(self) -> None:
        # Also into a pipe, whose other end may well be a screen.
        self._console.file.write(_WIPE)
        self._console.file.flush()

    def read(self, prompt: str) -> str:
        """One line. There is no history of lines, since it would tell the next player a secret answer."""
        self._console.print(plain(prompt, "bold"), end="", soft_wrap=True)
        try:
            line = sys.stdin.readline() if sys.stdin else ""
        except OSError:
            line = ""
        if not line:
            raise EOFError
        if not sys.stdin.isatty():
            self.say(one_line(line, 200))
        return line.strip().lstrip("\ufeff")
