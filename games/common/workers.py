"""Worker processes, so that no long computation shares the interpreter with live players."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import ParamSpec, TypeVar

from .refusals import Refused

P = ParamSpec("P")
T = TypeVar("T")


class Workers:
    def __init__(self, count: int) -> None:
        self._count = count
        self._pool: ProcessPoolExecutor | None = None
        self._lock = threading.Lock()

    def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        with self._lock:
            if self._pool is None:
                # Not forked: a copy of a threaded server would inherit its locks and sockets.
                context = multiprocessing.get_context("spawn")
                self._pool = ProcessPoolExecutor(self._count, context, initializer=_start_worker)
            pool = self._pool
        try:
            return pool.submit(job, *args, **kwargs).result()
        except BrokenExecutor:
            with self._lock:
                self._pool = None if self._pool is pool else self._pool
            raise Refused(
                "worker_lost", "A worker stopped part-way. Try again.", 503, retry_after=1
            ) from None


def _start_worker() -> None:
    os.nice(15)  # Live players come first.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


# Apart, so that a log or a small puzzle never waits behind a long search.
quick = Workers(2)
searching = Workers(1)
