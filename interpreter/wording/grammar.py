"""What a language does where fixed words meet a name that fills a hole."""

import re
from collections.abc import Sequence

_CONTRACTIONS = {("de", "le"): "du", ("de", "les"): "des", ("à", "le"): "au", ("à", "les"): "aux"}
_PREPOSITION = re.compile(r"(?<!\w)(de|à|que) $")
_VOWEL = re.compile(r"[aeiouàâéèêëîïôœû]", re.IGNORECASE)


def _joined_in_french(before: str, after: str) -> str:
    if found := _PREPOSITION.search(before):
        start, word, (first, space, rest) = before[: found.start()], found[1], after.partition(" ")
        if (word, first) in _CONTRACTIONS:
            return start + _CONTRACTIONS[word, first] + space + rest
        if word != "à" and _VOWEL.match(after):
            return f"{start}{word[:-1]}’{after}"
    return before + after


def joined(pieces: Sequence[str], language: str) -> str:
    if language != "fr":
        return "".join(pieces)
    text = ""
    for piece in pieces:
        text = text[:-8] + _joined_in_french(text[-8:], piece)
    return text


def spaced(text: str, language: str) -> str:
    """French keeps its double signs and its quotes on the line of the word next to them."""
    return re.sub(r" (?=[:;!?»])|(?<=«) ", "\u00a0", text) if language == "fr" else text


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def in_a_sentence(label: str) -> str:
    """A kind's or a zone's label, where it is a common noun. An abbreviation keeps its capitals."""
    return label[:1].lower() + label[1:] if label[1:2].islower() else label


def plural(noun: str, language: str) -> str:
    """A guess, for a kind whose rulebook does not `tell` its plural."""
    if language == "fr":
        first, space, rest = noun.partition(" ")
        return (
            first
            + ("" if first[-1:] in "sxz" else "x" if first.endswith(("au", "eu")) else "s")
            + space
            + rest
        )
    if re.search(r"[^aeiou]y$", noun):
        return f"{noun[:-1]}ies"
    return noun + ("es" if re.search(r"(s|x|z|ch|sh)$", noun) else "s")
