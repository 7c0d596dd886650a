"""Writes a file whole or not at all: the content goes to a draft beside it, which then takes its name."""

import contextlib
import os
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO

from .diagnostics import ArbitreError
from .file_locks import locked

Stamp = tuple[int, int, int]


def stamp_of(path: Path) -> Stamp | None:
    """Changes when a file does. None if there is nothing there to lose."""
    try:
        status = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError) as error:
        raise ArbitreError(f"Cannot write {path}: {getattr(error, 'strerror', error)}.") from None
    return (status.st_ino, status.st_mtime_ns, status.st_size) if status.st_size and path.is_file() else None


@contextlib.contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turns the system's refusal into a message that names the file."""
    try:
        yield
    except OSError as error:
        raise ArbitreError(f"Cannot write {path}: {error.strerror}.") from None


def sync_folder(folder: Path) -> None:
    """Puts the folder's list of names on the disk, so that a new name outlives a power cut."""
    if os.name == "posix":
        # Some file systems, such as shared folders, cannot do it.
        with contextlib.suppress(OSError):
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)


@contextlib.contextmanager
def replacing(
    path: Path,
    durable: bool = True,
    private: bool = False,
    put_in_place: Callable[[Path, Path], object] | None = None,
) -> Iterator[BinaryIO]:
    """Gives a stream whose content replaces `path` when the block ends well. Raises `OSError`.

    A `durable` file is on the disk by then, and a `private` one can be read only by its owner.
    `put_in_place` is given the whole draft and its target, and does the renaming.
    """
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name[:100]}.{os.getpid()}.{threading.get_native_id()}.draft")
    mode = 0o600 if private else 0o666
    try:
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
            yield stream
            stream.flush()
            if durable:
                os.fsync(stream.fileno())
        (put_in_place or Path.replace)(draft, target)
        if durable:
            sync_folder(target.parent)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def write_file(path: Path, text: str) -> None:
    """Replaces `path` whole, so that a failure leaves what was there. A save that is being played is refused."""
    with writing(path):
        if path.exists() and not path.is_file():
            path.write_bytes(text.encode())  # A device or a pipe must not be replaced.
        else:
            lock = locked(path, shared=True) if path.exists() else contextlib.nullcontext()
            with lock, replacing(path) as stream:
                stream.write(text.encode())
