"""Texts with holes, as catalogues write them: `{p} draws {count(p.hand)} cards`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

Skeleton = tuple[str | None, ...]
"""A text's fixed words, with none for each hole. A message that is being read is looked up by it."""


class Hole(NamedTuple):
    name: str


def parts_of(text: str) -> list[str | Hole]:
    """A brace or a backslash that is only text follows a backslash."""
    parts: list[str | Hole] = []
    signs: list[str] = []
    depth = 0
    for sign in re.findall(r"\\[{}\\]|.", text, re.DOTALL):
        if sign == "{" and (depth := depth + 1) == 1:
            parts, signs = [*parts, "".join(signs)], []
        elif sign == "}" and depth and (depth := depth - 1) == 0:
            parts, signs = [*parts, Hole(" ".join("".join(signs).split()))], []
        else:
            signs.append(sign if depth else sign[-1])
    return [part for part in (*parts, "{" * bool(depth) + "".join(signs)) if part != ""]


def written(parts: Iterable[str | Hole]) -> str:
    return "".join(
        f"{{{it.name}}}" if isinstance(it, Hole) else re.sub(r"[{}\\]", r"\\\g<0>", it) for it in parts
    )


def holes_of(text: str) -> list[str]:
    return [part.name for part in parts_of(text) if isinstance(part, Hole)]


def skeleton_of(text: str) -> Skeleton:
    return tuple(None if isinstance(part, Hole) else part for part in parts_of(text))


def skeleton_from(pieces: Iterable[str | None]) -> Skeleton:
    """That of a message, in which fixed words may be empty, or follow one another as in `"a" + "b"`."""
    joined: list[str | None] = []
    for words in pieces:
        if words and joined and (before := joined[-1]):
            joined[-1] = before + words
        elif words != "":
            joined.append(words)
    return tuple(joined)


def translations_by_skeleton(pairs: Iterable[tuple[str, str]]) -> dict[Skeleton, list[str | int]]:
    """Each translation as its words and the numbers of the original's holes. One with an unknown hole is left out."""
    found: dict[Skeleton, list[str | int]] = {}
    for original, translation in pairs:
        names, parts = holes_of(original), parts_of(translation)
        if translation and all(part.name in names for part in parts if isinstance(part, Hole)):
            numbered = [names.index(part.name) if isinstance(part, Hole) else part for part in parts]
            found.setdefault(skeleton_of(original), numbered)
    return found
