"""Who sits at a table, and the form that says so."""

import secrets
from dataclasses import dataclass
from typing import Any

import msgspec

from ..bots import BOTS
from ..diagnostics import printable
from ..playing import Book
from . import limits
from .limits import Refusal

Json = dict[str, Any]
Role = int | str
"""A seat's number, `HOST` or `ONLOOKER`."""

HOST, ONLOOKER, PERSON = "host", "onlooker", "human"


@dataclass(frozen=True)
class Seating:
    names: list[str]
    seats: list[str]
    """`PERSON`, or the name of a bot."""
    roles: dict[str, Role]
    """By the token in each link."""


def _usual_names(book: Book) -> list[str]:
    names = book.rulebook.display.seats
    label = book.first_state().players[0].origin.label
    return [names[seat] if seat < len(names) else f"{label} {seat + 1}" for seat in range(book.players[-1])]


def form_of(book: Book) -> Json:
    """All that the first page needs."""
    rulebook = book.rulebook
    told = ("title", "description", "credits", "players", "options")
    return {
        **{key: msgspec.to_builtins(getattr(rulebook, key)) for key in told},
        "playable": rulebook.start is not None,
        "has_todo": bool(rulebook.todo),
        "names": _usual_names(book),
        "name_length": limits.NAME_LENGTH,
        "bots": list(BOTS),
    }


def _name(given: Any, usual: str) -> str:
    if not isinstance(given, str):
        raise Refusal(400, "A name is a text.")
    name = " ".join(given.split())
    if len(name) > limits.NAME_LENGTH:
        raise Refusal(400, f"A name has at most {limits.NAME_LENGTH} characters.")
    if printable(name) != name:
        raise Refusal(400, "A name cannot hold control characters.")
    return name or usual


def seating_from(form: Json, seats: Any) -> Seating:
    least, most = form["players"]["min"], form["players"]["max"]
    if not isinstance(seats, list) or not all(isinstance(seat, dict) for seat in seats):
        raise Refusal(400, "`seats` is a list, with a `name` and a `player` for each seat.")
    if not least <= len(seats) <= most:
        allowed = f"{least} to {most}" if least < most else least
        raise Refusal(400, f"{form['title']} is for {allowed} players, not {len(seats)}.")
    names = [_name(seat.get("name", ""), usual) for seat, usual in zip(seats, form["names"], strict=False)]
    if twice := [name for name in names if names.count(name) > 1]:
        raise Refusal(400, f"Two seats are called {twice[0]}. Give each its own name.")
    players = [seat.get("player", PERSON) for seat in seats]
    # `make_bot` also imports bots by name, which a visitor must never bring about.
    if any(player not in [PERSON, *form["bots"]] for player in players):
        raise Refusal(400, f"A seat is played by one of: {', '.join([PERSON, *form['bots']])}.")
    roles: list[Role] = [HOST, ONLOOKER, *[seat for seat, player in enumerate(players) if player == PERSON]]
    return Seating(names, players, {secrets.token_urlsafe(18): role for role in roles})
