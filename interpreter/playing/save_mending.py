"""Makes one JSON document of a save that was cut short, or that has steps after its closing brackets.

The first release's server left a save open, and added steps to its end even if a terminal had closed it.
"""

import json
from typing import NamedTuple

_CLOSING = b"]}"


class Mended(NamedTuple):
    content: bytes
    is_cut: bool = False
    is_open: bool = False
    """It lacks only its closing brackets."""
    seam: int | None = None
    """How many of its steps came before closing brackets that more steps follow."""


def _is_json(line: bytes) -> bool:
    try:
        json.loads(line)
    except (ValueError, RecursionError):
        return False
    return True


def mended(content: bytes) -> Mended:
    # A power cut can leave zeros where the last write should be.
    header, *rest = content.rstrip(b"\0").splitlines() or [b""]
    if not header.endswith(b'"steps":['):
        return Mended(content)
    lines = [line for line in map(bytes.strip, rest) if line]
    is_closed, seam = lines[-1:] == [_CLOSING], None
    if is_closed:
        del lines[-1]
    if _CLOSING in lines:
        seam = lines.index(_CLOSING)
        del lines[seam]
        if not lines[seam:] or not lines[seam].startswith((b",", b"{")):
            return Mended(content)
    elif is_closed:
        return Mended(content)
    steps = [line.removesuffix(b",") for line in lines if line != b","]
    is_torn = not is_closed and bool(steps) and not _is_json(steps[-1])
    if is_torn:
        del steps[-1]
    is_open = not (is_closed or is_torn or content.rstrip().endswith(b","))
    return Mended(header + b",".join(steps) + _CLOSING, not is_closed, is_open, seam)
