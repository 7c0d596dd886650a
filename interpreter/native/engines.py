"""Which engine plays: the native one if it is there and matches, unless the user insists."""

import contextlib
import importlib
import os
import sys
from collections.abc import Iterator
from functools import cache
from types import ModuleType

from ..diagnostics import ArbitreError

NATIVE, PYTHON = ENGINES = ("native", "python")
VARIABLE = "ARBITRE_ENGINE"
"""It holds the engine that the user insists on, so that workers inherit it."""
VERSION, PROTOCOL = "0.2.0", 4
"""Those of the one native package that this arbitre works with."""
_REMEDY = "Build it with `pip install ./native`, in arbitre's folder."


class EngineError(ArbitreError):
    """The engine that the user insists on cannot do this."""


@cache
def _imported() -> ModuleType | str:
    """The package, or why it cannot be used. One that is there and does not match says so, once."""
    try:
        module = importlib.import_module("arbitre_native")
    except ImportError as error:
        if isinstance(error, ModuleNotFoundError) and error.name == "arbitre_native":
            return f"The native engine is not installed. {_REMEDY}"
        found = f"does not load ({error})"
    else:
        version, protocol = (getattr(module, name, "unknown") for name in ("VERSION", "PROTOCOL"))
        if (version, protocol) == (VERSION, PROTOCOL):
            return module
        found = f"is {version} (protocol {protocol}), and this arbitre needs {VERSION} (protocol {PROTOCOL})"
    reason = f"The native engine {found}, so it is not used. {_REMEDY}"
    if os.environ.get(VARIABLE) != NATIVE:
        print(reason, file=sys.stderr)
    return reason


def wanted(engine: str | None = None) -> str | None:
    """The engine that is insisted on, here or else by the environment. None leaves the choice to arbitre."""
    name = (engine or os.environ.get(VARIABLE, "")).strip().lower()
    if name and name not in ENGINES:
        raise EngineError(f"{'An engine' if engine else VARIABLE} is `native` or `python`, not `{name}`.")
    return name or None


def library(engine: str | None = None) -> ModuleType | None:
    """`arbitre_native`, if it is to be used."""
    found = "" if wanted(engine) == PYTHON else _imported()
    if isinstance(found, str):
        return refused(found, engine)
    return found


def refused(reason: str, engine: str | None = None) -> ModuleType | None:
    """For work that the native engine cannot take on: an error if it is insisted on."""
    if wanted(engine) == NATIVE:
        raise EngineError(reason)
    return None


@contextlib.contextmanager
def insisting(engine: str) -> Iterator[None]:
    """For this whole process, and for those that it starts."""
    earlier, os.environ[VARIABLE] = os.environ.get(VARIABLE, ""), engine
    try:
        yield
    finally:
        os.environ[VARIABLE] = earlier


def declining() -> contextlib.suppress:
    """Leaves a block if the native engine declines its work."""
    found = _imported()
    return contextlib.suppress(*[] if isinstance(found, str) else [found.Declined])
