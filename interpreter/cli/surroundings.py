"""Copes with what a command is run in: the locale, and streams that are closed or full."""

import contextlib
import errno
import io
import os
import sys
from collections.abc import Iterator
from pathlib import Path

import click

from ..diagnostics import printable

_FAULTS_OF_OUTPUT = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EBADF)


def leave_ascii_locale() -> None:
    """In the C locale, Python may be unable to name a file with an accent. Only a new start changes that."""
    spec = getattr(sys.modules["__main__"], "__spec__", None)
    # Somebody else's program that calls `main` must not be run twice.
    is_own_program = spec.name == "arbitre.__main__" if spec else Path(sys.argv[0]).name == "arbitre"
    if sys.getfilesystemencoding() == "ascii" and is_own_program and "utf8" not in sys._xoptions:
        with contextlib.suppress(OSError):
            os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])


def prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        # A terminal that cannot show a sign gets a `?`, not a crash.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def write_utf8() -> None:
    """For output that a program reads, whatever the console's code page."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def _in_words(error: OSError) -> str:
    if error.filename is not None:
        return f"Cannot use {error.filename}: {error.strerror}."
    if error.errno in _FAULTS_OF_OUTPUT:
        return f"Cannot write the output: {error.strerror}."
    return f"The system refused: {error.strerror or error}."


def _drop_unwritten() -> None:
    """Python would try once more as it exits, and print the exception."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            with contextlib.suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        except ValueError:
            pass  # It is closed, as the language server leaves it.


@contextlib.contextmanager
def telling_refusals() -> Iterator[None]:
    """Ends with a message for a refusal of the system that no command has put in its own words."""
    try:
        yield
    except OSError as error:
        with contextlib.suppress(OSError):
            click.echo(printable(_in_words(error)), err=True)
        sys.exit(1)
    finally:
        _drop_unwritten()
