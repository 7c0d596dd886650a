"""Tells whether old text that was read as Western European is in another code page.

Any bytes decode in most code pages, so the only evidence is whether the words come out in one language's letters.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

_SAMPLE_BYTES = 20_000
_WESTERN = (
    *("àâæçéèêëîïôœùûüÿ", "äöüßé", "áéíñóúüªº", "áàâãçéêíóôõúªº", "àèéìíîòóùú", "àçèéíïòóúü"),
    *("áéèëïöü", "åäöé", "åæøé", "áæðéíóöúýþ", "äöõüšž"),
)
_CENTRAL = ("ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áäčďéíĺľňóôŕšťúýž", "áéíóöőúüű", "čćđšž", "ăâîşţ")
_CYRILLIC = "абвгдеёжзийклмнопрстуфхцчшщъыьэюяґєії"
# From the most to the least usual, which settles a tie.
_LATIN_PAGES = {
    "cp1250": _CENTRAL,
    "cp1254": ("âçğıİöşü",),
    "cp1257": ("ąčęėįšųūž", "āčēģīķļņšūž"),
    "iso-8859-2": _CENTRAL,
    "cp852": _CENTRAL,
}
_OTHER_PAGES = {
    "cp1251": f"[{_CYRILLIC.upper()}]*|[{_CYRILLIC.upper()}]?[{_CYRILLIC}]+",
    "cp1253": "[Ά-Ω]*|[Ά-Ω]?[ά-ώ]+",
    "cp932": "[\u3000-\u30ff\u4e00-\u9fff]+",
    "gbk": "[\u3000-\u303f\u4e00-\u9fff]+",
}
_WORD = re.compile(r"[A-Za-z\x80-\U0010ffff]+")
_PUNCTUATION = re.compile("[‘’“”„–—…«»•·€°×\xa0\xad]")
# These stand next to a Western word, but only on one side: ¿Qué, £5, m³, Name®.
_SIDE_SIGNS = re.compile(r"^[¿¡§±©½¼¾µ†‡‹›]+|[¹²³®™©¢†‡*½¼¾±‹›]+$|^[^\w]$")
_CONSONANT = "[bcdfgjkpqtvwxzlr]"
# Where a Western word has è or ø between consonants, cp1250 has these, and that is seldom Czech.
_UNSAYABLE = re.compile(f"{_CONSONANT}[čřćńň][bcdfghjkmnpqrstvwxz]", re.IGNORECASE)


class Suspicion(NamedTuple):
    """A word as it was read, and the code page in which the text looks right, if one is known."""

    word: str
    page: str | None


def suspicion(data: bytes, western: str) -> Suspicion | None:
    words = _accented_words(western[:_SAMPLE_BYTES])
    odd = min((_misfits(words, letters) for letters in _WESTERN), key=len)
    # Any language borrows names, and a game invents them. A sign inside a word is another matter.
    garbled = [word for word in odd if not word.isalpha() or re.search("[À-ÿ]{4}|[a-z][À-Þ]", word)]
    if not garbled and (len(odd) < 2 or len(odd) * 5 < len(words)):
        return None
    page = likely_page(data)
    if page or (len(garbled) > 1 and len(garbled) * 2 >= len(words)):
        return Suspicion((garbled or odd)[0], page)
    return None


def likely_page(data: bytes) -> str | None:
    """The first code page in which nine words in ten are of one language."""
    for page in (*_OTHER_PAGES, *_LATIN_PAGES):
        words = _accented_words(data[:_SAMPLE_BYTES].decode(page, "replace"))
        if page in _OTHER_PAGES:
            odd = sum(not re.fullmatch(_OTHER_PAGES[page], word) for word in words)
        else:
            odd = min(len(_misfits(words, letters)) for letters in _LATIN_PAGES[page])
            odd += sum(bool(_UNSAYABLE.search(word)) for word in words)
        if words and odd * 10 <= len(words):
            return page
    return None


def _accented_words(text: str) -> list[str]:
    words = (_SIDE_SIGNS.sub("", word) for word in _WORD.findall(_PUNCTUATION.sub(" ", text)))
    return list(dict.fromkeys(word for word in words if not word.isascii()))


def _misfits(words: Iterable[str], letters: str) -> list[str]:
    known = set(letters + letters.upper())
    return [word for word in words if not all(sign.isascii() or sign in known for sign in word)]
