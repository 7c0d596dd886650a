"""The user's cache folder. It only ever saves time: all works the same when it is empty, damaged or read-only.

An entry starts with a seal: a digest of its content, its name, and the `inputs` that it was made from. So an entry
that is damaged, out of date, or copied from another name is simply not found.
"""

import contextlib
import os
from hashlib import blake2b
from pathlib import Path

from platformdirs import user_cache_path

from .files import replacing

MOST_ENTRIES = 3000
MOST_BYTES = 300_000_000
_SEAL_BYTES = 32
_BYTES_BETWEEN_PRUNINGS = 1_000_000
_unpruned_bytes = _BYTES_BETWEEN_PRUNINGS


def folder() -> Path | None:
    """None if there is to be no cache."""
    if os.environ.get("ARBITRE_NO_CACHE"):
        return None
    try:
        path = user_cache_path("arbitre")
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except (OSError, RuntimeError):
        return None
    return path


def _seal(name: str, inputs: bytes, content: bytes) -> bytes:
    return blake2b(content, key=blake2b(name.encode() + inputs).digest(), digest_size=_SEAL_BYTES).digest()


def recall(name: str, inputs: bytes = b"") -> bytes | None:
    if (cache := folder()) is None:
        return None
    try:
        # Anybody can make a seal, so another user's file is not believed either.
        if not (cache / name).is_file() or (
            os.name == "posix" and (cache / name).stat().st_uid != os.geteuid()
        ):
            return None
        entry = (cache / name).read_bytes()
    except OSError:
        return None
    seal, content = entry[:_SEAL_BYTES], entry[_SEAL_BYTES:]
    return content if seal == _seal(name, inputs, content) else None


def store(name: str, content: bytes, inputs: bytes = b"") -> None:
    global _unpruned_bytes
    if (cache := folder()) is None:
        return
    with contextlib.suppress(OSError):
        (cache / name).unlink(missing_ok=True)  # If it is a link, what it leads to must stay.
        with replacing(cache / name, durable=False, private=True) as stream:
            stream.write(_seal(name, inputs, content) + content)
        if (_unpruned_bytes := _unpruned_bytes + len(content)) >= _BYTES_BETWEEN_PRUNINGS:
            _unpruned_bytes = 0
            _prune(cache)


def _prune(cache: Path) -> None:
    """Once past a limit, the oldest entries go until half of it is left."""
    entries = [(it.stat().st_mtime, it.stat().st_size, it.path) for it in os.scandir(cache) if it.is_file()]
    count, size = len(entries), sum(entry[1] for entry in entries)
    if count > MOST_ENTRIES or size > MOST_BYTES:
        for _, length, path in sorted(entries):
            if count <= MOST_ENTRIES // 2 and size <= MOST_BYTES // 2:
                break
            os.unlink(path)
            count, size = count - 1, size - length
