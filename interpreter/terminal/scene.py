"""Lays out what a seat sees: the whole table in brief, or one thing in full."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rich.console import RenderableType
from rich.text import Text

from ..presentation.sight import Seen, Sight, mark_of
from ..presentation.wording import tally, worded
from .screen import Clipped, Hanging, aligned, one_line, plain

Row = tuple[Text, RenderableType]


class Brevity(NamedTuple):
    """How short the table is kept. A seat's own hand is never shortened."""

    in_play: int
    """A seat's own open zone has a row for each different thing, up to this many."""
    in_market: int
    """The same, for a zone of the table."""
    lines: int | None
    """The most lines in a row."""


WHOLE = Brevity(15, 5, None)
BRIEFER = (Brevity(6, 5, 4), Brevity(6, 5, 2), Brevity(3, 3, 2), Brevity(0, 0, 2))

_MOST_NAMED = 12
_LONGEST_FACTS, _LONGEST_DESCRIPTION = 220, 140
_DOT = " · "


def _mention(sight: Sight, thing: Seen, owner: int | None) -> str:
    """A thing in a list: its label, and in brackets its owner, what has changed, and what it holds."""
    if "id" not in thing:
        return sight.voice.say("unseen")
    own = sight.owners[thing["id"]]
    notes = [sight.names[own]] if own is not None and own != owner else []
    notes += sight.facts(thing, "changed") + _holdings(sight, thing)
    return f"{thing['label']} ({sight.voice.say('; ').join(notes)})" if notes else str(thing["label"])


def _listed(sight: Sight, things: list[Seen], owner: int | None, most: int | None = _MOST_NAMED) -> str:
    """From the top down."""
    mentions = [_mention(sight, thing, owner) for thing in reversed(things) if "id" in thing]
    unseen = len(things) - len(mentions)
    return ", ".join(
        filter(
            None,
            [
                tally(mentions, most, sight.voice),
                sight.voice.count("{count} unseen", "{count} unseen", unseen) if unseen else "",
            ],
        )
    )


def _holdings(sight: Sight, thing: Seen) -> list[str]:
    owner = sight.owners[thing["id"]]
    return [
        sight.voice.say("{key}: {value}", key=label, value=_listed(sight, things, owner))
        for label, things in sight.zones(thing)
    ]


def details(sight: Sight, thing: Seen) -> str:
    """A thing's notable fields, what it holds and its description, cut to a line or two."""
    facts = one_line(_DOT.join(sight.facts(thing, "notable") + _holdings(sight, thing)), _LONGEST_FACTS)
    return _DOT.join(filter(None, [facts, one_line(thing.get("description", ""), _LONGEST_DESCRIPTION)]))


def _zone_rows(
    sight: Sight, label: str, things: list[Seen], owner: int | None, most: int, lines: int | None = None
) -> Iterator[Row]:
    cards: Counter[tuple[str, str]] = Counter()
    for thing in things:
        if "id" in thing:
            own = sight.owners[thing["id"]]
            whose = f" ({sight.names[own]})" if own is not None and own != owner else ""
            cards[thing["label"] + whose, details(sight, thing)] += 1
    if len(cards) > most or not any(told for _, told in cards):
        yield plain(label, "green"), Clipped(plain(_listed(sight, things, owner)), lines and 2 * lines)
        return
    unseen = len(things) - cards.total()
    others = sight.voice.count("{count} unseen, and:", "{count} unseen, and:", unseen) if unseen else ""
    yield plain(label, "green"), plain(others)
    indent = " " * (2 if owner is None else 4)
    for (name, told), times in cards.items():
        yield plain(indent + name + f" ×{times}" * (times > 1)), Clipped(plain(told, "dim"), lines)


def _table_rows(sight: Sight, brevity: Brevity) -> Iterator[Row]:
    for label, things in sight.zones(None):
        yield from _zone_rows(sight, label, things, None, brevity.in_market, brevity.lines)
    for thing in sight.view["things"]:
        news = []
        if sight.shows(thing):
            owner = sight.owners[thing["id"]]
            news = [] if owner is None else [sight.names[owner]]
            news += sight.facts(thing, "changed") + _holdings(sight, thing)
        if news:
            yield plain(thing["label"]), Clipped(plain(_DOT.join(news)), brevity.lines)
    if effects := list(filter(sight.shows, sight.view["effects"])):
        yield plain(sight.voice.say("in effect"), "green"), plain(_listed(sight, effects[::-1], None, None))


def _player_rows(sight: Sight, seat: int, brevity: Brevity) -> Iterator[Row]:
    player, own = sight.view["players"][seat], seat == sight.seat
    news = sight.facts(player, "notable") + ([] if own else _holdings(sight, player))
    if sight.voice.rulebook.display.standing is not None and sight.standings[seat]:
        news.insert(0, sight.standings[seat])
    zones = list(sight.zones(player)) if own else []
    if sight.shows(player) and (news or zones):
        told = Clipped(plain(_DOT.join(news)), brevity.lines and 2 * brevity.lines)
        name = sight.voice.say("{player} (you)", player=player["label"]) if own else player["label"]
        yield plain(name, "bold"), told
        for label, things in zones:
            kept = WHOLE if label in sight.hands else brevity
            yield from _zone_rows(sight, f"  {label}", things, seat, kept.in_play, kept.lines)


def scene(sight: Sight, brevity: Brevity = WHOLE) -> list[RenderableType]:
    """The table, the rivals, the seat's own things, and last the rulebook's own summary."""
    parts: list[RenderableType] = []
    if states := sight.states():
        parts.append(Hanging("  " + _DOT.join(states)))
    seats = sorted(range(len(sight.names)), key=lambda seat: seat == sight.seat)
    rows = [
        *_table_rows(sight, brevity),
        *[row for seat in seats for row in _player_rows(sight, seat, brevity)],
    ]
    if rows:
        parts.append(aligned(rows))
    if brevity != WHOLE:
        parts.append(plain("  " + sight.voice.say("Cut to fit the screen: `look` shows more."), "dim"))
    if summary := sight.view.get("summary", "").rstrip():
        parts.append(Hanging("\n" * bool(parts) + summary))
    return parts


def in_full(sight: Sight, thing: Seen) -> Iterator[RenderableType]:
    owner, place = sight.owners[thing["id"]], sight.places[thing["id"]]
    about = [sight.kind_label(thing), sight.voice.say("in {place}", place=place) if place else ""]
    if owner is not None and thing is not sight.view["players"][owner]:
        about.append(sight.voice.say("owned by {player}", player=sight.names[owner]))
    yield plain(thing["label"], "bold") + plain("  " + ", ".join(filter(None, about)), "not bold dim")
    if "description" in thing:
        yield plain(f"  {thing['description']}")
    rows = [(plain(label), plain(words)) for label, words in sight.fields(thing, "all")]
    if node := sight.nodes.get(thing["id"]):
        rows += [(plain(sight.voice.say("mark")), plain(mark_of(node)))] * bool(mark_of(node))
        rows.append(
            (
                plain(sight.voice.say("next to")),
                plain(worded([sight.nodes[key]["label"] for key in node["links"]])),
            )
        )
    for label, things in sight.zones(thing, everything=True):
        rows.append(
            (plain(label, "green"), plain(_listed(sight, things, owner, None) or sight.voice.say("empty")))
        )
    if rows:
        yield aligned(rows)


def zone_in_full(sight: Sight, label: str, things: list[Seen]) -> Iterable[RenderableType]:
    return [
        aligned(_zone_rows(sight, label, things, None, len(things)))
        if things
        else plain(sight.voice.say("{zone}: empty", zone=label))
    ]
