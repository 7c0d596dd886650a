"""The `why` command: players get reasons in their own words, and authors get the lines of the rules."""

import re
from collections.abc import Mapping, Sequence

from rich.console import RenderableType

from ..playing import Game, SetupError
from ..playing.explanations import Reason
from ..presentation.reasons import reasons_against
from ..presentation.sight import Sight
from ..runtime.decisions import Decision
from .commands import is_word
from .screen import aligned, plain
from .typed import Unclear, matches


def why(words: str, game: Game, decision: Decision, sight: Sight) -> RenderableType:
    """`words` are none, `code`, a value with its arguments, or an action's label."""
    voice = sight.voice
    reasons = reasons_against(game, decision, voice)
    if words and not is_word(words, "code", voice):
        try:
            return _of_value(words, game, sight.seat)
        except SetupError as error:
            actions = list(reasons)
            if found := matches(words, actions):
                return _listed({actions[place]: reasons[actions[place]] for place in found})
            lead = voice.say("Type `why` alone for the actions that are not on offer. For authors:")
            raise Unclear(f"{lead} {error}") from None
    if not reasons:
        raise Unclear(voice.say("No action is being withheld here."))
    return _listed(
        {action: list(map(_with_code, found)) for action, found in reasons.items()} if words else reasons
    )


def _listed(reasons: Mapping[str, Sequence[str]]) -> RenderableType:
    return aligned((plain(action), plain("\n".join(found))) for action, found in reasons.items())


def _with_code(reason: Reason) -> str:
    return f"{reason}\n  {reason.file}:{reason.line}: {reason.code}" if reason.file else reason


def _of_value(words: str, game: Game, seat: int | None) -> RenderableType:
    """It takes a declared name, and so speaks to an author."""
    value, *arguments = [word.strip() for word in re.split(r"[(,)]", words) if word.strip()] or [""]
    if " " in value:
        value, first = value.split(maxsplit=1)
        arguments.insert(0, first)
    steps = game.explain(seat, value, *arguments)
    return aligned((plain(it.value or "?"), plain(f"{it.text} ({it.file}:{it.line})")) for it in steps)
