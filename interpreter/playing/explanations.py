"""Why an action is not on offer, and how a value came about.

Both are worked out on a copy of the game from which all that the seat cannot see has been taken. A rule that
reads such a thing fails there, so no explanation can depend on a secret.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple, NoReturn

from ..compiled import SEES
from ..diagnostics import did_you_mean, folded
from ..runtime import legality, listeners
from ..runtime.legality import Offering
from ..runtime.program import TOP_LEVEL, Event, Origin
from ..runtime.secrets import field_viewers, read, show, veiled
from ..runtime.state import State
from ..runtime.values import Thing
from .errors import SetupError, link_at
from .samples import unseen_things

HIDDEN = "It depends on something that you cannot see."
MOST_REASONS = 3


class Reason(str):
    """Words for a player, with the rulebook's line if one is to blame."""

    file: str | None = None
    line: int | None = None


class Step(NamedTuple):
    """One stage in working out a value. `value` is none if it depends on something that the seat cannot see."""

    text: str
    value: str | None
    file: str
    line: int


class _Unreadable:
    """Stands for a secret variable. Any use of it fails."""

    def _fail(self, *_: Any) -> NoReturn:
        raise KeyError(None)

    __eq__ = __ne__ = __bool__ = __str__ = __hash__ = _fail


def _disguised(value: Any, blanks: dict[Thing, Thing]) -> Any:
    if isinstance(value, tuple):
        items = [_disguised(item, blanks) for item in value]
        return tuple(items) if type(value) is tuple else type(value)._make(items)  # type: ignore[attr-defined]
    if isinstance(value, dict):
        return {_disguised(key, blanks): _disguised(item, blanks) for key, item in value.items()}
    return blanks.get(value, value) if isinstance(value, Thing) else value


def blindfold(game: State, seat: int) -> dict[Thing, Thing]:
    """Puts a blank in the place of each unseen thing, and takes out secret values. Gives the blanks."""
    program, blanks = game.program, {}
    for thing in unseen_things(game, seat):
        zone = game.where[thing]
        kind = program.kinds[zone.holds if zone else 0]
        blanks[thing] = Thing("?", "?", Origin("?", "?", kind.kind, kind.kinds), kind.kinds, 0)
    columns = [
        {
            it: value
            for it, value in game.slots[slot.index].items()
            if field_viewers(game, 0, slot, it) >> seat & 1
        }
        for slot in program.fields
    ]
    game.slots[: len(columns)] = [_disguised(column, blanks) for column in columns] if blanks else columns
    for slot in program.states:
        game.slots[slot.index] = (
            _disguised(game.slots[slot.index], blanks) if slot.seen_by == "all" else _Unreadable()
        )
    game.where = {blanks.get(thing, thing): zone for thing, zone in game.where.items()}
    game.every = {
        kind: tuple([it for it in things if it not in blanks]) for kind, things in game.every.items()
    }
    if program.has_secrets:
        game.effects = {effect: lasting for effect, lasting in game.effects.items() if effect.label}
    for name in ("contents", "owners", "effects", "used", "busy"):
        setattr(game, name, _disguised(getattr(game, name), blanks))
    game.listen_anew()
    game.revealed, game.setup = {}, replace(game.setup, memo={})
    return blanks


def _reason(game: State, words: str, at: int | None) -> Reason:
    reason = Reason(words)
    if at is not None:
        reason.file, reason.line, _ = link_at(game.program.document, at)
    return reason


def why_not(game: State, offering: Offering, offered: set[Any], seat: int | None) -> dict[str, list[Reason]]:
    """With no seat, nothing is hidden: that is for a failed example."""
    if seat is not None:
        offering = _disguised(offering._replace(rulings=()), blindfold(game, seat))
    reasons = {}
    for action in offering.menu.actions:
        # An action that a card or an effect holds could tell that it is there.
        if action.level != TOP_LEVEL or action in offered:
            continue
        found: dict[str, Reason] = {}
        try:
            for message, at in legality.refusals(game, offering, action):
                words = HIDDEN if message is None else read(message, seat)
                found.setdefault(words, _reason(game, words, at))
        except Exception:
            found[HIDDEN] = Reason(HIDDEN)
        reasons[action.thing.label] = list(found.values())[:MOST_REASONS]
    return reasons


def _value_named(game: State, name: str) -> Event:
    values = {event.name: event for event in game.program.events[SEES + 1 :] if event.sort == "value"}
    found = [
        event
        for full, event in values.items()
        if folded(name) in (folded(full), folded(full.partition(".")[2]))
    ]
    if name not in values and len(found) != 1:
        raise SetupError(f"There is no value called `{name}`. {did_you_mean(name, values, '')}".strip())
    return values.get(name) or found[0]


def _argument(game: State, given: Any, parameter: dict[str, str]) -> Any:
    """A number or flag as it is; a thing or constant by its id, name or label."""
    sort, text = parameter["type"].removesuffix("?"), folded(str(given))
    readers: dict[str, Any] = {"int": int, "real": float, "bool": {"true": True, "false": False}.__getitem__}
    try:
        if sort in readers or sort == "text":
            return readers[sort](text) if sort in readers else str(given)
    except (ValueError, KeyError):
        raise SetupError(f"`{parameter['name']}` takes {sort}, not {given!r}.") from None
    if text == "none" and sort != parameter["type"]:
        return None
    kinds = [index for index, kind in enumerate(game.program.kinds) if kind.name == sort]
    known: list[Any] = [it for it in game.program.constants if it.key.partition(".")[0] == sort]
    known += [it for it in game.where if it.key != "?" and it.kinds.intersection(kinds)]
    names = [(it, (it.key, it.label, it.key.rpartition(".")[2].partition("#")[0])) for it in known]
    for way in range(3):
        if found := [it for it, ways in names if folded(ways[way]) == text]:
            return found[0]
    hint = did_you_mean(str(given), [it.label for it in known], "")
    raise SetupError(f"You see no {sort} called `{given}`. {hint}".strip())


def explain(game: State, seat: int, name: str, given: Sequence[Any]) -> list[Step] | SetupError:
    blindfold(game, seat)
    document = game.program.document
    try:
        event = _value_named(game, name)
        parameters = document["events"][event.index]["parameters"]
        if len(given) != len(parameters):
            listed = ", ".join(f"{it['name']}: {it['type']}" for it in parameters) or "nothing"
            raise SetupError(f"`{event.name}` takes {listed}.")
        arguments = tuple(_argument(game, *pair) for pair in zip(given, parameters, strict=True))
    except SetupError as error:
        return error
    steps: list[Step] = []

    def note(text: str, value: Any, at: int) -> None:
        steps.append(Step(text, show(veiled(game, 0, value), seat), *link_at(document, at)[:2]))

    try:
        result = event.real(game, 0, *arguments)
        note("base", result, event.site.at)
        for (hook, holder, _), result_after in listeners.adjustments(game, 0, event, arguments, result):
            at = document["hooks"][hook.order]["at"]
            source = f"{holder}: " if holder and holder.label else ""
            note(source + link_at(document, at).text, result_after, at)
    except Exception:
        steps.append(Step(HIDDEN, None, *link_at(document, event.site.at)[:2]))
    return steps
