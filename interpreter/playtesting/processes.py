"""Workers on this machine."""

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

from .batches import Task, Timed, Workers, WorkersLost, timed

_BATCHES_EACH = 4
_MOST_JOBS_ON_WINDOWS = 61
"""Python's pool refuses more there."""
_task: Task


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _prepare(task: Task) -> None:
    global _task
    _task = task
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _play(numbers: range) -> Timed:
    return timed(_task, numbers)


@contextlib.contextmanager
def in_processes(task: Task, jobs: int) -> Iterator[Workers]:
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_JOBS_ON_WINDOWS)
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(jobs, initializer=_prepare, initargs=(task,)) as pool:
        try:
            yield Workers(lambda numbers: pool.submit(_play, numbers).result, lambda: _BATCHES_EACH * jobs)
        except BrokenExecutor:
            raise WorkersLost("A worker was killed, perhaps for lack of memory.") from None
        except BaseException:
            # The pool would otherwise wait for the games under way, which may take minutes.
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            raise
