"""A digest of arbitre's own code. Two copies with the same digest compile and play alike."""

import os
from functools import cache
from hashlib import blake2b
from importlib.resources import files
from pathlib import Path

_FOLDERS = {"": ".py", "grammar": ".lark", "schemas": ".json", "rulebooks/library": ".rules"}


def _folder(name: str) -> Path:
    """In a clone, the data folders stand beside the code; in an installed copy, inside it."""
    package, _, rest = name.partition("/")
    return Path(str(files(f"arbitre.{package}".rstrip(".")).joinpath("__init__.py"))).parent / rest


@cache
def engine_digest() -> str:
    """It is the same for a clone and an installed copy, on any system."""
    digest = blake2b(digest_size=16)
    for name, ending in _FOLDERS.items():
        root, found = _folder(name), []
        for parent, folders, names in os.walk(root):
            folders[:] = [
                it for it in folders if it not in ("__pycache__", "grammar", "rulebooks", "schemas")
            ]
            found += [Path(parent, it).relative_to(root).as_posix() for it in names if it.endswith(ending)]
        for path in sorted(found):
            content = (root / path).read_bytes().replace(b"\r\n", b"\n")
            digest.update(f"{name}/{path}\0{len(content)}\0".encode(errors="replace") + content)
    return digest.hexdigest()
