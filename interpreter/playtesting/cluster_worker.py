"""What runs on a Dask worker. Other versions of arbitre call `play`, so its name and arguments never change."""

import pickle
import threading

from ..engine_digest import engine_digest
from .batches import Timed, timed

_own = threading.local()


def play(digest: str, pickled: bytes, numbers: range) -> Timed:
    """Each thread links its own copy of the rulebook, once."""
    if digest != engine_digest():
        raise ImportError(f"a worker runs another arbitre, with the engine {engine_digest()}")
    if getattr(_own, "pickled", None) != pickled:
        _own.task, _own.pickled = pickle.loads(pickled), pickled
    return timed(_own.task, numbers)
