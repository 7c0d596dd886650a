"""The engine's errors are in English, for authors. These are the words for a visitor who reads another language."""

from typing import Any

from ..playing import Book, RuleError, SetupError
from ..wording import Voice
from ..wording.catalogues import ENGLISH
from .limits import Refusal
from .seating import option_label


def refusal_for(error: Exception, voice: Voice, words: str) -> Refusal:
    """A reader of English gets the error itself, which says more than the `words`."""
    return Refusal(400, str(error) if voice.language == ENGLISH else words)


def _bad_option(book: Book, options: dict[str, Any], voice: Voice) -> str | None:
    known = {option.name: option for option in book.rulebook.options}
    for name, value in options.items():
        if (option := known.get(name)) is None:
            return voice.say("This game has no option “{option}”.", option=name)
        if option.objection(value):
            label, is_number = option_label(option, voice), type(value) in (int, float)
            if is_number and option.min is not None and value < option.min:
                return voice.say("“{option}” is at least {least}.", option=label, least=option.min)
            if is_number and option.max is not None and value > option.max:
                return voice.say("“{option}” is at most {most}.", option=label, most=option.max)
            return voice.say("“{option}” cannot take this value.", option=label)
    return None


def why_no_game(book: Book, players: int, options: dict[str, Any], voice: Voice) -> str:
    """For players and options with which a game did not start."""
    if book.rulebook.start is None:
        return voice.say("This rulebook has no game to play, only cards and tables.")
    try:
        state = book.first_state(players, options)
    except (SetupError, RuleError):
        return _bad_option(book, options, voice) or voice.say("A rule of this game fails here.")
    functions, words = (
        book.program.functions,
        voice.say("The game cannot be played with these players and options."),
    )
    unmet = next((it for it in book.rulebook.conditions if not functions[it.holds](state.clone(), 0)), None)
    if unmet is None or unmet.excuse is None:
        return words
    return f"{words} {voice.message(functions[unmet.excuse](state.clone(), 0))}"
