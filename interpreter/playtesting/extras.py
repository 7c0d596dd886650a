"""The optional libraries."""

from importlib.util import find_spec

from ..diagnostics import ArbitreError

_MODULES = {"report": "matplotlib", "cluster": "distributed"}


def require(extra: str, purpose: str) -> None:
    if find_spec(_MODULES[extra]) is None:
        raise ArbitreError(
            f"{purpose} needs the extra `{extra}`, which is not installed. "
            f'In arbitre\'s clone, run: pip install ".[{extra}]"'
        )
