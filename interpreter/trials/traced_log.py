"""A game's log, with the rules and hooks that ran between its lines."""

from collections.abc import Iterator

from ..compiled import ACTION_HEADER
from ..playing import Game, state_of
from ..runtime import log
from ..runtime.program import TRACED
from ..runtime.secrets import ONLOOKER, show


def traced_log(game: Game) -> Iterator[str]:
    """`game` is of a traced book. Nested rules are indented."""
    one_entry, level = state_of(game).clone(), 0
    with_header = {event.name for event in game.book.program.events if event.sort in ("action", "row")}
    for entry in state_of(game).entries():
        if entry[0] is TRACED:
            _, level, name, arguments, at = entry
            arguments = arguments[ACTION_HEADER:] if name in with_header else arguments
            file, line, _ = game.book.program.rulebook.line_at(at)
            listed = f"({'; '.join(show(argument, None) for argument in arguments)})" if arguments else ""
            yield f"{'  ' * level}· {name}{listed}  [{file}:{line}]"
        else:
            one_entry.past, one_entry.history = (), list(entry)
            yield from (f"{'  ' * level}  {line['text']}" for line in log.log(one_entry, ONLOOKER))
