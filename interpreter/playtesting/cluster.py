"""Workers on a Dask cluster, which plays a lost worker's batches again."""

import contextlib
import logging
import pickle
import threading
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError
from functools import lru_cache
from typing import Any

from ..diagnostics import ArbitreError
from .batches import Task, Timed, Workers, WorkersLost, timed
from .extras import require

_CONNECTING_SECONDS = 10
_WAITING_SECONDS = 60
_BATCHES_EACH = 4
_own = threading.local()


def _play(pickled: bytes, numbers: range) -> Timed:
    """Each thread links its own copy of the rulebook, once."""
    if getattr(_own, "pickled", None) != pickled:
        _own.task, _own.pickled = pickle.loads(pickled), pickled
    return timed(_own.task, numbers)


def _connected(address: str) -> Any:
    from distributed import Client

    try:
        if not address.strip():
            raise ValueError("the address is empty")
        return Client(address.strip(), timeout=_CONNECTING_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise ArbitreError(
            f"Cannot reach a Dask scheduler at `{address}`: {error}. "
            "`dask scheduler` prints its address, as tcp://HOST:PORT."
        ) from None


@contextlib.contextmanager
def _without_tracebacks() -> Iterator[None]:
    """Dask's client logs one for each fault that we tell in words."""
    logger = logging.getLogger("distributed.client")
    was_disabled, logger.disabled = logger.disabled, True
    try:
        yield
    finally:
        logger.disabled = was_disabled


@contextlib.contextmanager
def on_cluster(task: Task, address: str) -> Iterator[Workers]:
    require("cluster", "Playing on a cluster")
    from distributed import KilledWorker

    with _without_tracebacks(), _connected(address) as client:

        @lru_cache(maxsize=1)
        def room_at(second: int) -> int:
            return _BATCHES_EACH * max(1, int(sum(client.nthreads().values())))

        def result(future: Any) -> Timed:
            while True:
                try:
                    done: Timed = future.result(timeout=_WAITING_SECONDS)
                    return done
                except TimeoutError:
                    if not client.nthreads():
                        raise WorkersLost(f"The cluster at {address} has no worker.") from None

        def submit(numbers: range) -> Any:
            future = client.submit(_play, pickled, numbers, pure=False, priority=-numbers.start)
            return lambda: result(future)

        # A task and not scattered data, so that the scheduler can make it again when its worker dies.
        pickled = client.submit(bytes, pickle.dumps(task), pure=False)
        try:
            yield Workers(submit, lambda: room_at(int(time.monotonic())))
        except ArbitreError:
            raise
        except KilledWorker:
            raise WorkersLost("The same games killed several workers, perhaps for lack of memory.") from None
        except ImportError as error:
            raise WorkersLost(f"Each worker needs this version of arbitre: {error}.") from None
        except (CancelledError, OSError, RuntimeError) as error:
            cause = "the scheduler no longer answers" if isinstance(error, CancelledError) else error
            raise WorkersLost(f"The cluster at {address} was lost: {cause}.") from None
