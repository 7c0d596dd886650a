"""Why a game could not be saved, in the reader's language."""

import contextlib
import errno
from collections.abc import Iterator
from pathlib import Path

from ..diagnostics import ArbitreError
from ..file_locks import FileInUse
from ..wording import Voice


def _cause(error: BaseException | None, voice: Voice) -> str | None:
    causes = {
        errno.ENOSPC: voice.say("No space left on device"),
        errno.EACCES: voice.say("Permission denied"),
        errno.EPERM: voice.say("Operation not permitted"),
        errno.EROFS: voice.say("Read-only file system"),
        errno.ENOENT: voice.say("No such file or directory"),
        errno.ENOTDIR: voice.say("Not a directory"),
        errno.EISDIR: voice.say("Is a directory"),
        errno.ENAMETOOLONG: voice.say("File name too long"),
    }
    if isinstance(error, OSError):
        return causes.get(error.errno or 0, error.strerror)
    return voice.say("No file can have that name") if isinstance(error, ValueError) else None


@contextlib.contextmanager
def worded_faults(path: Path, voice: Voice) -> Iterator[None]:
    """A rare cause keeps the system's own words."""
    try:
        yield
    except FileInUse:
        raise FileInUse(
            voice.say(
                "{path} is being played by another process. Leave that game first. "
                "If it is a table in the browser, stop the server.",
                path=path,
            )
        ) from None
    except ArbitreError as error:
        if cause := _cause(error.__context__, voice):
            raise ArbitreError(voice.say("Cannot write {path}: {cause}.", path=path, cause=cause)) from None
        raise
