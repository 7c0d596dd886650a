"""The `help rules` command: a rulebook's pages for players, with their Markdown turned into plain text."""

import re
from collections.abc import Iterator

from rich.console import RenderableType

from ..presentation.pages import pages_of
from ..wording import Voice
from .screen import Hanging, aligned, plain
from .typed import Unclear, matches, number_in

_HEADING = re.compile(r"(#{1,6})\s+(.*)")
_ITEM = re.compile(r"\s*([-*+]|\d+[.)])\s|>")
_RULE = re.compile(r"\s*[-=*_][-=*_ ]{2,}")
_LINK = re.compile(r"!?\[([^\[\]]*)\]\([^()]*\)")
_EMPHASIS = re.compile(r"(?<![\w\\])(\*{1,3}|_{1,3})(?=\S)([^*_]+)(?<=\S)\1(?!\w)")
_CODE_OR_ESCAPE = re.compile(r"`([^`]+)`|\\([!-/:-@\[-`{-~])")


def _unmarked(words: str) -> str:
    words = _LINK.sub(r"\1", words)
    words = _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", words))  # One emphasis may hold another.
    return _CODE_OR_ESCAPE.sub(r"\1\2", words)


def _blocks(markdown: str) -> Iterator[tuple[str, list[str]]]:
    """The sort of each heading, paragraph, item of a list, table or piece of code, and its lines."""
    sort, lines, is_code = "", list[str](), False
    for line in markdown.splitlines():
        bare = line.strip()
        if bare.startswith(("```", "~~~")):
            is_code = not is_code
            continue
        if is_code:
            found = "code"
        elif not bare or _RULE.fullmatch(line):
            found = "gap"
        else:
            found = "heading" if _HEADING.match(line) else "table" if bare.startswith("|") else "text"
        if lines and (found != sort or found == "heading" or (found == "text" and _ITEM.match(line))):
            yield sort, lines
            lines = []
        sort = found
        lines.append(line)
    if lines:
        yield sort, lines


def _table(lines: list[str]) -> RenderableType:
    rows = [
        [_unmarked(cell.strip()) for cell in line.strip().strip("|").split("|")]
        for line in lines
        if line.strip("|-: ")
    ]
    return aligned((plain(first, "cyan"), plain(" · ".join(others))) for first, *others in rows)


def _page(markdown: str) -> Iterator[RenderableType]:
    for sort, lines in _blocks(markdown):
        if sort == "heading":
            yield plain(_unmarked(lines[0].strip("# \t")), "bold underline" if lines[0][1] != "#" else "bold")
        elif sort == "table":
            yield _table(lines)
        elif sort == "text":
            words = _unmarked(" ".join([lines[0].rstrip(), *map(str.strip, lines[1:])]))
            yield Hanging(re.sub(r"^(\s*)[*+] ", r"\1- ", words)) if _ITEM.match(lines[0]) else plain(words)
        else:
            yield plain("\n".join(lines) if sort == "code" else "")


def rules(which: str, voice: Voice) -> list[RenderableType]:
    """All the pages, or the one that has that number or title."""
    pages = pages_of(voice)
    if not pages:
        raise Unclear(voice.say("This game comes with no page of rules. `look 1` describes a choice."))
    titles, number = [title for title, _ in pages], number_in(which)
    places = [place for place in range(len(pages)) if not which or place + 1 == number] or matches(
        which, titles
    )
    if not places:
        listed = voice.say("; ").join(f"{place}. {title}" for place, title in enumerate(titles, 1))
        raise Unclear(voice.say("The pages are: {pages}.", pages=listed))
    return [part for place in places for part in (plain(""), *_page(pages[place][1]))]
