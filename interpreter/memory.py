"""Keeps Python's cycle collector from walking a large rulebook again and again, to find nothing."""

import atexit
import contextlib
import gc
from collections.abc import Iterator


@contextlib.contextmanager
def without_collection() -> Iterator[None]:
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def collect_seldom() -> None:
    """For a process that is arbitre's own. A program that embeds arbitre keeps its settings."""
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
