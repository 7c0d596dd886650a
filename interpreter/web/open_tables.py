"""All the tables of a server: a folder each, found again by the tokens in their links."""

import asyncio
import json
import secrets
import shutil
import sys
import time
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock, Timeout

from ..diagnostics import ArbitreError, printable
from ..files import sync_folder
from ..playing import Book
from ..wording import Voice
from . import game_process, limits
from .limits import Refusal
from .process_link import ProcessLink
from .seating import HOST, Role, Seating, form_of, seating_from
from .table_files import LOCK, SEATING, replace

_CLOSED = "closed"


class Link(NamedTuple):
    folder: Path
    process: ProcessLink
    role: Role


class OpenTables:
    def __init__(self, book: Book, folder: Path, locale: str | None = None) -> None:
        self._book, self._folder = book, folder
        self.voice = Voice(book.first_state(), None, locale)
        self.form = form_of(book, self.voice)
        self.catalogue = ProcessLink(self.voice, game_process.run_catalogue, book, self.voice.locale)
        self._links: dict[str, Link] = {}
        self.by_folder: dict[Path, ProcessLink] = {}
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock = FileLock(folder / LOCK)
            self._lock.acquire(timeout=0)
        except Timeout:
            raise ArbitreError(
                f"Another server keeps its tables in {folder}. Stop it, or give --data."
            ) from None
        except OSError as error:
            raise ArbitreError(f"Cannot keep tables in {folder}: {error.strerror}. Give --data.") from None
        for path in sorted(folder.glob(f"*/{SEATING}")):
            try:
                seating = Seating(**json.loads(path.read_bytes()))
                self._admit(path.parent, seating, self._process(path.parent, seating, None))
            except (OSError, ValueError, TypeError, AttributeError):
                print(printable(f"{path} cannot be read, so its table stays shut."), file=sys.stderr)

    def _process(self, folder: Path, seating: Seating, opening: tuple[Any, ...] | None) -> ProcessLink:
        busy = self.voice.say(
            "This table is being played in a terminal. It opens again when that game is left."
        )
        return ProcessLink(
            self.voice, game_process.run_table, folder, seating, self.voice.locale, busy, opening
        )

    def _admit(self, folder: Path, seating: Seating, process: ProcessLink) -> None:
        self._links |= {token: Link(folder, process, role) for token, role in seating.roles.items()}
        self.by_folder[folder] = process

    def link(self, token: str) -> Link:
        if token not in self._links:
            raise Refusal(
                404,
                self.voice.say(
                    "This link leads to no table. It may be cut short, or the table may be closed."
                ),
            )
        return self._links[token]

    async def open_table(self, request: dict[str, Any]) -> str:
        """Gives the host's token."""
        seating = seating_from(self.form, request.get("seats"), self.voice)
        options, todo = request.get("options", {}), request.get("todo", "ask")
        if not isinstance(options, dict) or todo not in ("ask", "skip"):
            raise Refusal(
                400, self.voice.say("`options` gives values by name, and `todo` is `ask` or `skip`.")
            )
        if len(self.by_folder) >= limits.TABLES:
            raise Refusal(
                429,
                self.voice.say(
                    "This server has its {most} tables. A host must close one first.", most=limits.TABLES
                ),
            )
        folder = self._folder / f"{time.strftime('%Y-%m-%d-%H%M')}-{secrets.token_hex(4)}"
        process = self._process(folder, seating, (self._book.rulebook, options, todo))
        self.by_folder[folder] = process
        try:
            folder.mkdir(mode=0o700)
            status, reply = await process.ask("open")
            if status != 200:
                raise Refusal(status, json.loads(reply)["error"])
            await asyncio.to_thread(replace, folder / SEATING, json.dumps(asdict(seating)).encode())
            await asyncio.to_thread(sync_folder, self._folder)
        except BaseException:
            del self.by_folder[folder]
            await process.close()
            shutil.rmtree(folder, ignore_errors=True)
            raise
        process.arguments = (*process.arguments[:-1], None)  # From now on it reopens its save.
        self._admit(folder, seating, process)
        return next(token for token, role in seating.roles.items() if role == HOST)

    async def close_table(self, link: Link) -> None:
        """Its links stop working, and its files are set aside."""
        if link.role != HOST:
            raise Refusal(403, self.voice.say("Only the host can close a table."))
        self._links = {token: other for token, other in self._links.items() if other.folder != link.folder}
        del self.by_folder[link.folder]
        await link.process.close()
        (self._folder / _CLOSED).mkdir(exist_ok=True)
        link.folder.rename(self._folder / _CLOSED / link.folder.name)

    async def close(self) -> None:
        await asyncio.gather(*[process.close() for process in (self.catalogue, *self.by_folder.values())])
