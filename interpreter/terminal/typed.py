"""Reads a line as people type it."""

import re
from collections.abc import Sequence

from ..diagnostics import ArbitreError, folded
from ..runtime.decisions import Decision, values_of
from ..runtime.values import Constant
from ..wording import Voice
from .screen import one_line

_NUMBER = re.compile(r"[#(\[]? ?(-?[0-9]{1,20}) ?[.)\]:]?")
_COORDINATE = r"(-?[0-9]{1,12}(?:[.,][0-9]{1,12})?)"
_POINT = re.compile(rf"\(? ?{_COORDINATE}(?: ?[,;] ?| ){_COORDINATE} ?\)?")
_BETWEEN_FACES = re.compile(r"[\s,;+]+")
_SAME_SIGNS = str.maketrans("’‘−–_×", "''-- x")


class Unclear(ArbitreError):
    """A line that cannot be acted on. The question is asked again."""


def normal(words: str) -> str:
    """Without case, accents, spare spaces, quotes or a last full stop."""
    return one_line(folded(words).translate(_SAME_SIGNS)).strip('"“”«» ').removesuffix(".").strip()


def number_in(line: str) -> int | None:
    match = _NUMBER.fullmatch(normal(line))
    return int(match[1]) if match else None


def point_in(line: str, voice: Voice) -> tuple[float, float] | None:
    """`3 4.5`, `(3, 4.5)` or `3 4,5`."""
    words = normal(line)
    match = _POINT.fullmatch(words)
    if match and words.count(",") > 1 and " " not in words and ";" not in words:
        raise Unclear(
            voice.say("{typed} could be several points. Put a space between x and y.", typed=quoted(line))
        )
    return (float(match[1].replace(",", ".")), float(match[2].replace(",", "."))) if match else None


def quoted(line: str) -> str:
    return f"`{one_line(line, 40)}`"


def matches(line: str, labels: Sequence[str]) -> list[int]:
    """The labels that are `line`; or else those that start with it; or else those with a word that does."""
    words, known = normal(line), [normal(label) for label in labels]
    if not words:
        return []
    inside = re.compile(rf"(?<!\w){re.escape(words)}")
    for fits in (words.__eq__, inside.match, inside.search):
        if found := [place for place, label in enumerate(known) if fits(label)]:
            return found
    return []


def _face_names(decision: Decision, voice: Voice) -> dict[str, int]:
    names = {
        normal(face.name): index
        for index, face in enumerate(values_of(decision))
        if isinstance(face, Constant)
    }
    names |= {normal(str(option)): index for index, option in enumerate(decision.options)}
    names |= {normal(voice.value(face)): index for index, face in enumerate(decision.options)}
    # Ten-sided and percentile dice show their highest face as noughts.
    for noughts, highest in (("0", "10"), ("00", "100")):
        if len(decision.options) == int(highest) and highest in names and "0" not in names:
            names[noughts] = names[highest]
    return names


def faces_of(decision: Decision, voice: Voice) -> str:
    labels = [voice.value(face) for face in decision.options]
    if len(labels) > 2 and labels == [str(face) for face in range(1, len(labels) + 1)]:
        return voice.say("1 to {highest}", highest=len(labels))
    return ", ".join(labels)


def face_words(line: str) -> list[str]:
    return [word for word in map(normal, _BETWEEN_FACES.split(line)) if word]


def next_face(decision: Decision, words: list[str], voice: Voice) -> tuple[int, list[str]]:
    """The face that the first words name, and the words that are left."""
    names = _face_names(decision, voice)
    for length in range(min(len(words), max(len(name.split()) for name in names)), 0, -1):
        if (name := " ".join(words[:length])) in names:
            return names[name], words[length:]
    if (number := number_in(words[0])) is not None and str(number) in names:
        return names[str(number)], words[1:]
    raise Unclear(
        voice.say(
            "{typed} is not on this die, which has {faces}. Type each die, not a total.",
            typed=quoted(words[0]),
            faces=faces_of(decision, voice),
        )
    )
