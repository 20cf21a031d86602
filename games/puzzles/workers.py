"""Worker processes, so that no long computation shares the interpreter with live players."""

import multiprocessing
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import ParamSpec, TypeVar

from games.accounts.refusals import Refused

from .jobs import start_worker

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
                self._pool = ProcessPoolExecutor(self._count, context, initializer=start_worker)
            pool = self._pool
        try:
            return pool.submit(job, *args, **kwargs).result()
        except BrokenExecutor:
            with self._lock:
                self._pool = None if self._pool is pool else self._pool
            raise Refused(
                "worker_lost", "A worker stopped part-way. Try again.", 503, retry_after=1
            ) from None


# Apart, so that a log or a small puzzle never waits behind a long search.
quick = Workers(2)
searching = Workers(1)
