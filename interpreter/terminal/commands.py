"""The words that can be typed instead of an answer."""

from rich.console import RenderableType

from . import typed
from .choices import Choices
from .screen import aligned, plain

_CHOOSING = {"3, or a name": "Take that choice. The start of its name is enough."}
_THROWING = {"4, or 4 2 6": "The face of the next die, or of several."}
_HELP = {
    "look": "Show the table and the question again, uncut.",
    "look board": "Show the whole board, if the game has one.",
    "look 3, look NAME": "All about a choice, a thing, a player or a zone.",
    "why": "Why other actions are not on offer.",
    "why VALUE A, B": "How a value comes about, for those arguments.",
    "back": "Take back a step of the action or list that you are picking.",
    "undo": "Go back to your previous decision.",
    "log, log 20": "All that you have seen happen, or its last lines.",
    "save, save FILE": "Save the game, now and after every answer.",
    "quit": "Stop here. The game is kept.",
}
_ALIASES = {"?": "help", "q": "quit", "exit": "quit", "inspect": "look", "why not": "why"}
_BARE_COMMANDS = ("help", "why", "back", "undo", "quit")
_COMMANDS_WITH_WORDS = ("look", "log", "save", "why")


def command_in(line: str, choices: Choices | None) -> tuple[str, str] | None:
    """A choice called Save is that choice; `/save` is always the command."""
    if choices and choices.is_label(line):
        return None
    line = line.removeprefix("/").strip()
    whole = typed.normal(line if line == "?" else line.rstrip("?!"))
    if (name := _ALIASES.get(whole, whole)) in _BARE_COMMANDS:
        return name, ""
    first, *rest = line.split(maxsplit=1) or [""]
    name = _ALIASES.get(typed.normal(first), typed.normal(first))
    return (name, "".join(rest)) if name in _COMMANDS_WITH_WORDS else None


def help_table(for_dice: bool) -> RenderableType:
    rows = (_THROWING if for_dice else _CHOOSING) | _HELP
    return aligned((plain(keys, "cyan"), plain(use)) for keys, use in rows.items())
