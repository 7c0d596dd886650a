"""Lays out what a seat sees: the whole table in brief, or one thing in full."""

from collections import Counter
from collections.abc import Iterable, Iterator

from rich.console import RenderableType
from rich.text import Text

from .boards import picture
from .screen import aligned, one_line, plain
from .sight import Seen, Sight, worded
from .story import tally

Row = tuple[Text, Text]

_MOST_IN_HAND = 15
"""A seat's own zone has a line for each different thing, up to this many."""
_MOST_IN_MARKET = 5
"""The same, for a zone of the table."""
_MOST_NAMED = 12
_LONGEST_FACTS, _LONGEST_DESCRIPTION = 130, 100
_DOT = " · "


def _mention(sight: Sight, thing: Seen, owner: int | None) -> str:
    """A thing in a list: its label, and in brackets its owner, what has changed, and what it holds."""
    if "id" not in thing:
        return "unseen"
    own = sight.owners[thing["id"]]
    notes = [sight.names[own]] if own is not None and own != owner else []
    notes += sight.facts(thing, "changed") + _holdings(sight, thing)
    return f"{thing['label']} ({'; '.join(notes)})" if notes else str(thing["label"])


def _listed(sight: Sight, things: list[Seen], owner: int | None, most: int | None = _MOST_NAMED) -> str:
    """From the top down."""
    mentions = [_mention(sight, thing, owner) for thing in reversed(things) if "id" in thing]
    unseen = len(things) - len(mentions)
    return ", ".join(filter(None, [tally(mentions, most), f"{unseen} unseen" if unseen else ""]))


def _holdings(sight: Sight, thing: Seen) -> list[str]:
    owner = sight.owners[thing["id"]]
    return [f"{label}: {_listed(sight, things, owner)}" for label, things in sight.zones(thing)]


def details(sight: Sight, thing: Seen) -> str:
    """A thing's notable fields, what it holds and its description, cut to a line or two."""
    facts = one_line(_DOT.join(sight.facts(thing, "notable") + _holdings(sight, thing)), _LONGEST_FACTS)
    return _DOT.join(filter(None, [facts, one_line(thing.get("description", ""), _LONGEST_DESCRIPTION)]))


def _zone_rows(sight: Sight, label: str, things: list[Seen], owner: int | None, most: int) -> Iterator[Row]:
    cards: Counter[tuple[str, str]] = Counter()
    for thing in things:
        if "id" in thing:
            own = sight.owners[thing["id"]]
            whose = f" ({sight.names[own]})" if own is not None and own != owner else ""
            cards[thing["label"] + whose, details(sight, thing)] += 1
    if len(cards) > most or not any(told for _, told in cards):
        yield plain(label, "green"), plain(_listed(sight, things, owner))
        return
    unseen = len(things) - cards.total()
    yield plain(label, "green"), plain(f"{unseen} unseen, and:" if unseen else "")
    indent = " " * (2 if owner is None else 4)
    for (name, told), times in cards.items():
        yield plain(indent + name + f" ×{times}" * (times > 1)), plain(told, "dim")


def _table_rows(sight: Sight) -> Iterator[Row]:
    for label, things in sight.zones(None):
        yield from _zone_rows(sight, label, things, None, _MOST_IN_MARKET)
    for thing in sight.view["things"]:
        news = []
        if sight.shows(thing):
            owner = sight.owners[thing["id"]]
            news = [] if owner is None else [sight.names[owner]]
            news += sight.facts(thing, "changed") + _holdings(sight, thing)
        # A mark is mostly a short form of the rest, so it only stands in for it.
        mark = sight.nodes.get(thing["id"], {}).get("mark", "")
        if not news and mark.strip() not in ("", "nothing", "none"):
            news = [mark]
        if news:
            yield plain(thing["label"]), plain(_DOT.join(news))
    if effects := list(filter(sight.shows, sight.view["effects"])):
        yield plain("in effect", "green"), plain(_listed(sight, effects[::-1], None, None))


def _player_rows(sight: Sight, seat: int) -> Iterator[Row]:
    player, own = sight.view["players"][seat], seat == sight.seat
    news = sight.facts(player, "notable") + ([] if own else _holdings(sight, player))
    zones = list(sight.zones(player)) if own else []
    if sight.shows(player) and (news or zones):
        yield plain(player["label"] + " (you)" * own, "bold"), plain(_DOT.join(news))
        for label, things in zones:
            yield from _zone_rows(sight, f"  {label}", things, seat, _MOST_IN_HAND)


def scene(sight: Sight) -> Iterator[RenderableType]:
    """The table, the rivals, the seat's own things, and last the rulebook's own summary."""
    if states := sight.states():
        yield plain("  " + _DOT.join(states))
    seats = sorted(range(len(sight.names)), key=lambda seat: seat == sight.seat)
    rows = [*_table_rows(sight), *[row for seat in seats for row in _player_rows(sight, seat)]]
    if rows:
        yield aligned(rows)
    if lines := picture(sight.view.get("board")):
        yield plain("\n".join(f"  {line}" for line in lines))
    if summary := sight.view.get("summary", "").rstrip():
        yield plain("\n" * bool(rows or states) + summary)


def in_full(sight: Sight, thing: Seen) -> Iterator[RenderableType]:
    owner, place = sight.owners[thing["id"]], sight.places[thing["id"]]
    about = [sight.kind_label(thing), f"in {place}" if place else ""]
    if owner is not None and thing is not sight.view["players"][owner]:
        about.append(f"owned by {sight.names[owner]}")
    yield plain(thing["label"], "bold") + plain("  " + ", ".join(filter(None, about)), "not bold dim")
    if "description" in thing:
        yield plain(f"  {thing['description']}")
    rows = [(plain(label), plain(worded(value))) for label, value in sight.fields(thing, "all")]
    if node := sight.nodes.get(thing["id"]):
        rows.append((plain("next to"), plain(worded([sight.nodes[key]["label"] for key in node["links"]]))))
    for label, things in sight.zones(thing, everything=True):
        rows.append((plain(label, "green"), plain(_listed(sight, things, owner, None) or "empty")))
    if rows:
        yield aligned(rows)


def zone_in_full(sight: Sight, label: str, things: list[Seen]) -> Iterable[RenderableType]:
    return [
        aligned(_zone_rows(sight, label, things, None, len(things))) if things else plain(f"{label}: empty")
    ]
