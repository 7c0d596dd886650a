"""A Markdown page is translated paragraph by paragraph, so that editing one leaves the others translated."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_FENCE = re.compile(r" {0,3}(`{3,}(?!.*`)|~{3,})")


class Paragraph(NamedTuple):
    line: int
    text: str


def paragraphs_of(page: str) -> Iterator[Paragraph]:
    """What lies between blank lines. A fenced block stays whole."""
    lines: list[str] = []
    fence = ""
    rows = page.split("\n")
    for number, line in enumerate(rows, 1):
        if found := _FENCE.match(line):
            fence = found[1] if not fence else "" if found[1].startswith(fence) else fence
        if line.strip() or fence:
            lines.append(line)
        elif lines:
            yield Paragraph(number - len(lines), "\n".join(lines).rstrip())
            lines = []
    if lines:
        yield Paragraph(len(rows) + 1 - len(lines), "\n".join(lines).rstrip())
