"""Keeps two processes from writing the same file.

The lock is on an empty file beside the real one, since a save is replaced and a lock on it would be left behind.
The system lifts it when its process ends, so a lock file that a crash leaves holds up nobody.
"""

import contextlib
import os
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from .diagnostics import ArbitreError

_PATIENCE_SECONDS = 0.5
"""Long enough for a writer that only passes, or for a process that is ending."""
_LONGEST_NAME_BYTES = 240


class FileInUse(ArbitreError):
    pass


if sys.platform == "win32":
    from filelock import FileLock, Timeout

    @contextlib.contextmanager
    def _held(lock: Path, shared: bool) -> Iterator[None]:
        try:
            held = FileLock(lock).acquire(timeout=0) if lock.parent.is_dir() else contextlib.nullcontext()
        except Timeout:
            raise BlockingIOError from None
        with held:
            yield

else:
    import fcntl

    def _take(descriptor: int, lock: Path, shared: bool) -> None:
        fcntl.flock(descriptor, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
        with contextlib.suppress(FileNotFoundError):
            if os.path.samestat(os.fstat(descriptor), lock.stat()):
                return
        raise BlockingIOError  # Its last holder has just removed it.

    @contextlib.contextmanager
    def _held(lock: Path, shared: bool) -> Iterator[None]:
        try:
            descriptor = os.open(lock, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o666)
        except PermissionError:
            descriptor = os.open(lock, os.O_RDONLY | os.O_NOFOLLOW)  # It is another user's.
        try:
            _take(descriptor, lock, shared)
            yield
        finally:
            # The last to leave removes the file.
            with contextlib.suppress(OSError):
                _take(descriptor, lock, shared=False)
                if not os.fstat(descriptor).st_size:
                    lock.unlink()
            os.close(descriptor)


@contextlib.contextmanager
def locked(path: Path, shared: bool = False) -> Iterator[None]:
    """Raises `FileInUse` if another holds the lock. Those who only replace the file whole can share it."""
    target = Path(os.path.realpath(path))
    name = os.fsencode(target.name)[:_LONGEST_NAME_BYTES].decode(errors="ignore")
    deadline = time.monotonic() + _PATIENCE_SECONDS
    with contextlib.ExitStack() as stack:
        while os.path.isfile(path) or not os.path.exists(path):  # A device or a pipe has no lock.
            try:
                stack.enter_context(_held(target.parent / f".{name}.lock", shared))
                break
            except BlockingIOError:
                if time.monotonic() > deadline:
                    raise FileInUse(
                        f"{path} is being played by another process. Leave that game first. "
                        "If it is a table in the browser, stop the server."
                    ) from None
                time.sleep(0.01)
            except OSError:
                break  # The folder cannot be written, as the write will say, or its disk has no locks.
        yield
