"""The processes in which rules run: one for each table, and one for the catalogue.

Each reads requests from a socket, a JSON line each: `[number, verb, role, body]`. It writes lines of
`number status JSON`, one for a request and many for a page that watches. It ends when the server does.
"""

import contextlib
import json
import os
import select
import signal
import socket
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import Any

from filelock import FileLock

from ..diagnostics import ArbitreError, printable
from ..file_locks import FileInUse, locked
from ..playing import Book, RuleError
from ..presentation.catalogue import catalogue
from ..presentation.story import Narrator
from ..wording import Voice
from .limits import Refusal
from .rolls import roll
from .seating import Role, Seating
from .table import Table
from .table_files import GAME, LOCK

Json = dict[str, Any]

_SECONDS_BETWEEN_NEWS = 0.3
"""While bots play on; and their pace, at a table of bots alone."""


class _Channel:
    def __init__(self, end: socket.socket) -> None:
        self._end, self._unread = end, b""
        end.setblocking(True)

    def requests(self, wait: float | None) -> list[Any]:
        if not select.select([self._end], [], [], wait)[0]:
            return []
        if not (received := self._end.recv(1 << 16)):
            raise ConnectionResetError
        *lines, self._unread = (self._unread + received).split(b"\n")
        return list(map(json.loads, lines))

    def wait(self) -> None:
        select.select([self._end], [], [])

    def refuse_all(self, refusal: Refusal) -> None:
        for number, *_ in self.requests(0):
            self.send(number, {"error": str(refusal)}, refusal.status)

    def send(self, number: int, body: Json, status: int = 200) -> None:
        self._end.sendall(f"{number} {status} {json.dumps(body, separators=(',', ':'))}\n".encode())

    def reply(self, number: int, voice: Voice, work: Callable[..., Json], *arguments: Any) -> None:
        try:
            self.send(number, work(*arguments))
        except Refusal as refusal:
            self.send(number, {"error": str(refusal)}, refusal.status)
        except RuleError:
            self.send(number, {"error": voice.say("A rule of this game fails here.")}, 400)


@contextlib.contextmanager
def _channel_to_server(end: socket.socket, subject: str) -> Iterator[_Channel]:
    # Ctrl-C is the server's to handle, and carrying messages comes before any one game.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        os.nice(2)
    channel = _Channel(end)
    try:
        yield channel
    except ConnectionError:
        pass
    except (ArbitreError, OSError) as error:
        print(printable(f"{subject}: {error}"), file=sys.stderr, flush=True)


@dataclass
class _Page:
    role: Role
    wants_log: bool = True
    narrator: Narrator | None = None
    shown: Json = field(default_factory=dict)
    entries: int = 0

    def news(self, table: Table) -> Json:
        """Nothing if this role sees no change, so that not even a message tells of a secret step."""
        self.narrator = self.narrator or table.narrator(self.role)
        told = table.story(self.narrator)
        picture = table.picture(self.role)
        if picture["question"]:
            picture = picture | {
                "question": picture["question"] | {"about": table.subject(self.role, self.narrator)}
            }
        news = {
            key: part for key, part in picture.items() if key not in self.shown or self.shown[key] != part
        }
        if not self.shown:
            news["table"] = table.introduction(self.role)
        if self.wants_log and (lines := table.log(self.role, self.entries)):
            news["log"] = lines
        if told:
            news["story"] = told
        self.shown, self.entries = picture, table.entries
        return news


def run_table(
    end: socket.socket,
    folder: Path,
    seating: Seating,
    locale: str,
    in_a_terminal: str,
    opening: tuple[Any, ...] | None,
) -> None:
    """`in_a_terminal` is the refusal for when the game, and so its voice, is out of reach."""
    # After a crash, the lock makes this wait for the table's last process to notice.
    with _channel_to_server(end, str(folder)) as channel, FileLock(folder / LOCK):
        while True:
            channel.wait()
            try:
                with locked(folder / GAME):
                    _serve(
                        channel,
                        Table.opened(folder, seating, locale, *opening)
                        if opening
                        else Table.reopened(folder, seating, locale),
                    )
            except FileInUse:
                channel.refuse_all(Refusal(423, in_a_terminal))
            except Refusal as refusal:
                channel.refuse_all(refusal)


def _serve(channel: _Channel, table: Table) -> None:
    verbs = {
        "answer": table.answer,
        "why": table.why_not,
        "explain": table.explain,
        "look": table.look,
        "open": lambda *_: {},
    }
    pages: dict[int, _Page] = {}
    told = time.monotonic()
    pace = 0 if table.has_people else _SECONDS_BETWEEN_NEWS
    while True:
        decision = table.bots_decision
        is_overdue = time.monotonic() - told >= _SECONDS_BETWEEN_NEWS
        if decision is None or (is_overdue and not table.is_secret_pause):
            for number, page in pages.items():
                if news := page.news(table):
                    channel.send(number, news)
            told = time.monotonic()
        if decision:
            table.let_bot_answer(decision)
        for number, verb, role, body in channel.requests(pace if decision else None):
            if verb == "watch":
                pages[number] = _Page(role, wants_log=body is not False)
            elif verb == "leave":
                pages.pop(number, None)
            else:
                channel.reply(number, table.voice, verbs[verb], role, body)


def run_catalogue(end: socket.socket, book: Book, locale: str) -> None:
    with _channel_to_server(end, book.name) as channel:
        voice = Voice(book.first_state(), None, locale)
        contents = cache(partial(catalogue, book, locale))
        verbs: dict[str, Callable[[Json], Json]] = {
            "contents": lambda _: contents(),
            "roll": partial(roll, book, voice),
        }
        while True:
            for number, verb, _, body in channel.requests(None):
                channel.reply(number, voice, verbs[verb], body)
