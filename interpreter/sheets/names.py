"""Headers and labels made into names."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache

_RESERVED = frozenset(
    ("and", "or", "not", "if", "else", "for", "in", "is", "as", "true", "false", "none", "self")
)
_ACCENT_OR_INVISIBLE = re.compile("[\u0300-\u036f\xad\u200b-\u200f\u2060\ufeff]")
# A hyphen that is a number's sign is no gap: "-1" and "1" are different headers.
_GAP = re.compile(r"(?:[\s_'’‐‑–—]|(?<=\w)-|-(?!\d))+")
_STARTS_LIKE_NUMBER_OR_DIE = re.compile(r"\d|d\d|df(?![a-z])")


@lru_cache(maxsize=4096)
def header_key(text: str) -> str:
    """What two spellings of one header share: `Coût de base`, `cout-de-base` and `COUT_DE_BASE` agree."""
    return _GAP.sub("_", _unaccented(text)).strip("_")


def identifier(text: str) -> str:
    """A name that the language accepts, in lower case and without accents: `Cœur d’or` is `coeur_d_or`."""
    name = "_".join(words_of(text)) or "unnamed"
    if _STARTS_LIKE_NUMBER_OR_DIE.match(name) or not name[0].isalpha():
        return f"n_{name}"
    return f"{name}_" if name in _RESERVED else name


class UniqueNames:
    """Gives out each name once: a second `rat` is `rat_2`. No number leads to one of the `reserved` names."""

    def __init__(self, reserved: Collection[str] = ()) -> None:
        self._reserved = reserved
        self._taken: set[str] = set()
        self._numbers: dict[str, int] = {}

    def take(self, stem: str) -> str:
        name = stem
        while name in self._taken or (name != stem and name in self._reserved):
            self._numbers[stem] = self._numbers.get(stem, 1) + 1
            name = f"{stem}_{self._numbers[stem]}"
        self._taken.add(name)
        return name


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def words_of(text: str) -> list[str]:
    """In lower case and without accents."""
    return re.findall(r"[^\W_]+", _unaccented(text))


def _unaccented(text: str) -> str:
    # Unlike `diagnostics.folded`, this keeps the marks that tell words apart in other scripts.
    lower = unicodedata.normalize("NFKD", text).casefold().replace("œ", "oe").replace("æ", "ae")
    return unicodedata.normalize("NFC", _ACCENT_OR_INVISIBLE.sub("", lower))
