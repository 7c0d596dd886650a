"""Declares things and events: the entries that many declarations share."""

from ...compiled import entries
from ...diagnostics import Span
from ...syntax import nodes
from ..core.symbols import Event, Kind, Thing
from ..core.unit import Unit, added


def label_of(text: nodes.Text | None, name: str) -> str:
    return text.plain if text else name.strip("_").replace("_", " ")


def new_thing(unit: Unit, name: str, label: str, kind: Kind, span: Span) -> Thing:
    entry = entries.Thing(name=name, label=label, kind=kind.index)
    thing = Thing(name, span, added(unit.rulebook.things, entry), entry, kind)
    unit.things.append(thing)
    return thing


def new_event(unit: Unit, name: str, sort: entries.EventSort, span: Span) -> Event:
    entry = entries.Event(name=name, sort=sort, at=unit.at(span))
    event = Event(name, span, added(unit.rulebook.events, entry), entry, sort)
    unit.events.append(event)
    return event


def with_event(unit: Unit, thing: Thing, sort: entries.EventSort, short_name: str | None) -> Event:
    """Makes a thing a row or an action, known by its full name and, if it has one, by its short one."""
    event = thing.event = new_event(unit, thing.name, sort, thing.span)
    event.thing, event.entry.thing = thing, thing.index
    if short_name:
        unit.nouns.setdefault(short_name, []).append(thing)
        unit.define(event)
    return event
