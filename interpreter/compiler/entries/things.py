"""Declares things and events: the entries that many sorts of declaration share."""

from ...diagnostics import Span
from ...syntax import nodes
from ..core.symbols import Entry, Event, Kind, Thing
from ..core.unit import Unit


def label_of(text: nodes.Text | None, name: str) -> str:
    return text.plain if text else name.strip("_").replace("_", " ")


def new_thing(unit: Unit, name: str, label: str, kind: Kind, span: Span) -> Thing:
    entry: Entry = {
        "name": name,
        "label": label,
        "caption": None,
        "description": "",
        "kind": kind.index,
        "copies": 1,
    }
    entry |= {"settings": [], "methods": [], "in_play": None}
    thing = Thing(name, span, unit.add("things", entry), entry, kind)
    unit.things.append(thing)
    return thing


def new_event(unit: Unit, name: str, sort: str, span: Span) -> Event:
    entry: Entry = {
        "name": name,
        "sort": sort,
        "arity": 0,
        "function": None,
        "caption": None,
        "active": None,
        "thing": None,
    }
    entry |= {"anytime": False, "requirements": [], "once": [], "at": unit.at(span)}
    event = Event(name, span, unit.add("events", entry), entry, sort)
    unit.events.append(event)
    return event


def with_event(unit: Unit, thing: Thing, sort: str, short_name: str | None) -> Event:
    """Makes a thing a row or an action, known by its full name and, if it has one, by its short one."""
    event = thing.event = new_event(unit, thing.name, sort, thing.span)
    event.thing, event.entry["thing"] = thing, thing.index
    if short_name:
        unit.nouns.setdefault(short_name, []).append(thing)
        unit.define(event)
    return event
