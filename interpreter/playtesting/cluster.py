"""Workers on a Dask cluster, which plays a lost worker's batches again."""

import contextlib
import logging
import pickle
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError
from functools import lru_cache
from typing import Any

from ..diagnostics import ArbitreError
from ..engine_digest import engine_digest
from .batches import Task, Timed, Workers, WorkersLost
from .extras import require

_CONNECTING_SECONDS = 10
_WAITING_SECONDS = 60
_BATCHES_EACH = 4
# Workers are sent these as text. A function would be imported as it is unpickled, which kills a worker that lacks it.
_DIGEST = "__import__('importlib').import_module('arbitre.engine_digest').engine_digest()"
_PLAY = "__import__('importlib').import_module('arbitre.playtesting.cluster_worker').play(*given)"


def _play(pickled: bytes, numbers: range) -> Timed:
    """arbitre 0.1.0 has its workers call this, and compares no digest."""
    raise ImportError("a worker runs a later one")


def _advice() -> str:
    return (
        f"Here, `arbitre --version` gives the engine {engine_digest()}. "
        'In a clone at the same commit, run pip install ".[cluster]", and start the worker again.'
    )


def _difference(answer: object) -> str:
    """What is wrong with a worker that gave this answer for its digest, if anything."""
    if isinstance(answer, ModuleNotFoundError) and answer.name == "arbitre":
        return "does not have arbitre installed"
    if isinstance(answer, ModuleNotFoundError) and answer.name == "arbitre.engine_digest":
        return "runs an older version of arbitre, whose games may differ"
    if isinstance(answer, ImportError | SyntaxError):
        return f"cannot load arbitre: {answer}"
    if isinstance(answer, str) and answer != engine_digest():
        return f"runs another version of arbitre, with the engine {answer}, whose games may differ"
    return ""  # One that did not answer is checked with each batch, as they all are.


def _check_workers(client: Any) -> None:
    answers = client.run(eval, _DIGEST, {}, on_error="return")
    faults = [f"The worker at {at} {fault}." for at in sorted(answers) if (fault := _difference(answers[at]))]
    if faults:
        more = f" In all, {len(faults)} workers are refused." * (len(faults) > 1)
        raise WorkersLost(f"{faults[0]}{more} {_advice()}")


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
                except ImportError:
                    _check_workers(client)  # It names the worker that has joined, if that is still there.
                    raise

        def submit(numbers: range) -> Any:
            names = {"given": [engine_digest(), pickled, numbers]}
            future = client.submit(eval, _PLAY, names, pure=False, priority=-numbers.start)
            return lambda: result(future)

        # A task and not scattered data, so that the scheduler can make it again when its worker dies.
        pickled = client.submit(bytes, pickle.dumps(task), pure=False)
        try:
            _check_workers(client)
            yield Workers(submit, lambda: room_at(int(time.monotonic())))
        except ArbitreError:
            raise
        except KilledWorker:
            raise WorkersLost("The same games killed several workers, perhaps for lack of memory.") from None
        except ImportError as error:
            raise WorkersLost(f"Each worker needs this version of arbitre: {error}. {_advice()}") from None
        except (CancelledError, OSError, RuntimeError) as error:
            cause = "the scheduler no longer answers" if isinstance(error, CancelledError) else error
            raise WorkersLost(f"The cluster at {address} was lost: {cause}.") from None
