"""Why the other actions of a menu are not on offer, in the reader's language."""

from ..playing import Game, state_of
from ..playing.explanations import Reason, why_not
from ..runtime.decisions import Decision
from ..wording import Voice


def reasons_against(game: Game, decision: Decision, voice: Voice) -> dict[str, list[Reason]]:
    """By each action's translated label. It is empty for the voice of any seat but the one that is asked."""
    found = why_not(state_of(game), decision, voice)
    return {voice.label(action): reasons for action, reasons in found.items()}
