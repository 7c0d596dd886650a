"""The engine's words as the pages need them. `page/words.js` reads them."""

import html
from typing import Any

from ..wording import Voice
from ..wording.catalogues import catalogue
from ..wording.grammar import spaced

_COUNTS = 200
"""In every language, a larger count takes the plural form of 100 plus its last two digits."""


def words_of(voice: Voice) -> dict[str, Any]:
    language = voice.language
    texts, plurals, plural_form = catalogue(language)
    return {
        "texts": {english: spaced(text, language) for english, text in texts.items()},
        "plurals": {english: [spaced(it, language) for it in forms] for english, forms in plurals.items()},
        "plural_forms": list(map(plural_form, range(_COUNTS))),
    }


def filled_index(template: str, voice: Voice) -> str:
    """`index.html`, which has the few words that come before any script."""
    holes = {
        "language": voice.locale.replace("_", "-"),
        "no_script": voice.say("This page needs JavaScript."),
    }
    return template.format_map({name: html.escape(text) for name, text in holes.items()})
