"""The system's limit on open files. The server raises it, and refuses work before it runs out."""

import contextlib
import errno
import json
import os
import socket
import sys
from typing import Any

from ..wording import Voice
from . import limits
from .limits import Refusal

_PER_TABLE = 3
"""A socket to its process, and two pipes by which each knows that the other lives."""
_OTHERS = 100
NEEDED = limits.TABLES * _PER_TABLE + limits.CONNECTIONS + _OTHERS

# What each leaves free, so that tables are refused first, then pages, and last the requests that play.
_LEFT_BY_TABLES, _LEFT_BY_PAGES, _LEFT_BY_CONNECTIONS = 32, 20, 12
_FULL_HEADERS = (
    b"HTTP/1.1 503 Service Unavailable\r\nContent-Type: application/json\r\nConnection: close\r\n\r\n"
)

if sys.platform == "win32":

    def _limit() -> int:
        return sys.maxsize

    def raise_limit() -> int:
        return _limit()

else:
    import resource

    def _limit() -> int:
        soft = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
        return sys.maxsize if soft == resource.RLIM_INFINITY else soft

    def raise_limit() -> int:
        """Gives the limit that then holds."""
        hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        wanted = 2 * NEEDED if hard == resource.RLIM_INFINITY else min(2 * NEEDED, hard)
        if _limit() < wanted:
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
        return _limit()


def _full(voice: Voice) -> str:
    return voice.say(
        "This server's computer lets it open no more files. Close a table or a page, or try again later."
    )


def _require(spare: int, voice: Voice) -> None:
    try:
        is_full = _limit() - len(os.listdir("/dev/fd")) < spare
    except OSError as error:
        is_full = error.errno in (errno.EMFILE, errno.ENFILE)
    if is_full:
        raise Refusal(503, _full(voice))


def require_room_for_table(voice: Voice) -> None:
    _require(_LEFT_BY_TABLES, voice)


def require_room_for_page(voice: Voice) -> None:
    _require(_LEFT_BY_PAGES, voice)


class Listener(socket.socket):
    """Turns away a connection that would take one of the last files."""

    def __init__(self, fileno: int, voice: Voice) -> None:
        super().__init__(fileno=fileno)
        self._refusal = _FULL_HEADERS + json.dumps({"error": _full(voice)}).encode()

    def accept(self) -> tuple[socket.socket, Any]:
        connection, address = super().accept()
        # A new file gets the lowest free number, so all those below are in use.
        if connection.fileno() < _limit() - _LEFT_BY_CONNECTIONS:
            return connection, address
        with connection, contextlib.suppress(OSError):
            connection.setblocking(False)
            connection.send(self._refusal)
            connection.recv(limits.BODY_BYTES)  # Closing on an unread request would discard the reply.
        raise ConnectionAbortedError
