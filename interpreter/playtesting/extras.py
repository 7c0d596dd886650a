"""The optional libraries."""

from importlib import import_module
from importlib.util import find_spec

from ..diagnostics import ArbitreError

_MODULES = {"report": "matplotlib", "cluster": "distributed"}
_FIRST_IMPORTS = {"report": "matplotlib.font_manager", "cluster": "distributed"}


def require(extra: str, purpose: str) -> None:
    if find_spec(_MODULES[extra]) is None:
        raise ArbitreError(
            f"{purpose} needs the extra `{extra}`, which is not installed. "
            f'In arbitre\'s clone, run: pip install ".[{extra}]"'
        )
    try:
        import_module(_FIRST_IMPORTS[extra])
    except OSError as error:  # Each wants a folder to write in, and had better say so before the games.
        raise ArbitreError(f"{purpose} cannot start: {error.strerror or error}") from None
