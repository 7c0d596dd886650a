"""A rulebook's pages for players, in the reader's language."""

import re
from typing import NamedTuple

from ..wording import Voice
from ..wording.paragraphs import paragraphs_of

_HEADING = re.compile(
    r" {0,3}#{1,6}[ \t]+(?P<marked>.+)|(?P<underlined>.+)\n {0,3}(=+|-+)[ \t]*$", re.MULTILINE
)
_CODE = ("```", "~~~")
_RULE_OF_A_TABLE = re.compile(r"^[-|: \u00a0]+$", re.MULTILINE)


class ShownPage(NamedTuple):
    title: str
    markdown: str
    """The whole page, with its heading. It is the author's text, so whoever shows it must escape it."""


def _translated(paragraph: str, voice: Voice) -> str:
    # French spacing would turn the `| :-- |` under a table's header into text.
    return _RULE_OF_A_TABLE.sub(lambda rule: rule[0].replace("\u00a0", " "), voice.text(paragraph))


def _title(paragraphs: list[str]) -> str:
    for paragraph in paragraphs:
        if not paragraph.lstrip().startswith(_CODE) and (found := _HEADING.match(paragraph)):
            return (found["marked"] or found["underlined"]).strip().rstrip("#").strip("*_ ")
    return ""


def pages_of(voice: Voice) -> list[ShownPage]:
    """In the manifest's order. A page with no heading goes by the name of its file."""
    pages = []
    for page in voice.rulebook.display.pages:
        paragraphs = [_translated(paragraph.text, voice) for paragraph in paragraphs_of(page.text)]
        title = _title(paragraphs) or page.name.replace("_", " ").capitalize()
        pages.append(ShownPage(title, "\n\n".join(paragraphs) + "\n"))
    return pages
