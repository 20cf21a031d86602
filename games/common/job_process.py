"""One low-priority process that runs jobs, each within a time limit and a memory cap. It needs no Django."""

import multiprocessing
import os
import pickle
import resource
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar, cast

import numpy  # noqa: F401  It reserves memory for each core as it loads, which no job's cap should count.

from .refusals import Refused

T = TypeVar("T")

_GRACE_SECONDS = 20  # For the process to start, and for a job in native code to notice its time is up.
_MOST_KEPT_BYTES = 32 * 2**20  # What caches keep comes out of the next job's cap.
_STATUS = Path("/proc/self/statm")  # Only Linux has it, and only Linux enforces the cap.


class Limits(NamedTuple):
    seconds: float
    memory_mb: int


class TooSlow(Refused):
    def __init__(self, seconds: float, processor_seconds: float) -> None:
        super().__init__("too_slow", f"This takes more than the limit of {seconds:g} s of work.", 422)
        self.was_starved = processor_seconds < seconds / 2  # Other processes had most of that time.


class TooLarge(Refused):
    def __init__(self, memory_mb: int) -> None:
        super().__init__(
            "too_much_memory", f"This takes more than the limit of {memory_mb:,} MB of memory.", 422
        )


class Outcome(NamedTuple, Generic[T]):
    """How a job ended, and the processor time that it took."""

    seconds: float
    value: T | None = None
    error: BaseException | None = None

    def result(self) -> T:
        if self.error:
            raise self.error
        return cast(T, self.value)


class _TimeIsUp(BaseException):
    """Not an Exception, so that no job catches it by mistake."""


class JobProcess:
    """For one thread at a time. The process starts with the first job, and again whenever it has been lost."""

    def __init__(self) -> None:
        self._running: tuple[multiprocessing.process.BaseProcess, Connection] | None = None

    def run(self, job: Callable[[], T], limits: Limits) -> Outcome[T]:
        request = pickle.dumps((job, limits))
        pipe = self._pipe()
        began, may_go_on = time.monotonic(), False
        try:
            pipe.send_bytes(request)
            if not pipe.poll(limits.seconds + _GRACE_SECONDS):
                return Outcome(limits.seconds, error=TooSlow(limits.seconds, limits.seconds))
            outcome, may_go_on = pipe.recv()
        except (EOFError, OSError):
            lost = Refused("worker_lost", "A worker stopped part-way. Try again.", 503, retry_after=1)
            return Outcome(time.monotonic() - began, error=lost)
        finally:
            if not may_go_on:
                self._stop()
        if isinstance(outcome.error, _TimeIsUp):
            return Outcome(outcome.seconds, error=TooSlow(limits.seconds, outcome.seconds))
        if isinstance(outcome.error, MemoryError):
            return Outcome(outcome.seconds, error=TooLarge(limits.memory_mb))
        return cast(Outcome[T], outcome)

    def _pipe(self) -> Connection:
        if self._running and not self._running[0].is_alive():
            self._stop()
        if self._running is None:
            # Not forked: a copy of a threaded server would inherit its locks and sockets.
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            with theirs:
                process = context.Process(target=_serve, args=[theirs], daemon=True)
                process.start()
            _put_last(cast(int, process.pid))
            self._running = process, ours
        return self._running[1]

    def _stop(self) -> None:
        if self._running:
            process, pipe = self._running
            self._running = None
            pipe.close()
            process.kill()  # Not waited for: multiprocessing reaps it when the next one starts.


def _put_last(pid: int) -> None:
    """Live players come first, even while the new process is still loading its code."""
    os.setpriority(os.PRIO_PROCESS, pid, 19)
    if sys.platform == "linux":
        # A merely nice process finishes its time slice, while the server's threads wait to hand over to each other.
        with suppress(OSError):  # Some container sandboxes have no such policy.
            os.sched_setscheduler(pid, os.SCHED_IDLE, os.sched_param(0))


def _serve(pipe: Connection) -> None:
    # SciPy loads inside a job, and would reserve memory for each core too.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGALRM, _interrupt)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    at_start = _memory_in_use()
    while True:
        try:
            job, limits = pipe.recv()
        except EOFError:
            return  # The server has gone.
        outcome = _within(limits, job, at_start)
        pipe.send((outcome, _memory_in_use() - at_start <= _MOST_KEPT_BYTES))
        del job, outcome


def _within(limits: Limits, job: Callable[[], Any], memory_at_start: int) -> Outcome[Any]:
    usual = resource.getrlimit(resource.RLIMIT_DATA)
    cap = memory_at_start + limits.memory_mb * 2**20
    if _STATUS.exists() and (usual[0] == resource.RLIM_INFINITY or cap < usual[0]):
        resource.setrlimit(resource.RLIMIT_DATA, (cap, usual[1]))
    began = time.process_time()
    try:
        try:
            signal.setitimer(signal.ITIMER_REAL, limits.seconds)
            value = job()
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            resource.setrlimit(resource.RLIMIT_DATA, usual)
    except (Exception, _TimeIsUp) as error:
        error.add_note(f"In a job process:\n{traceback.format_exc()}")  # Pickling drops the traceback.
        return Outcome(time.process_time() - began, error=error.with_traceback(None))
    return Outcome(time.process_time() - began, value)


def _interrupt(*args: Any) -> None:
    raise _TimeIsUp


def _memory_in_use() -> int:
    return int(_STATUS.read_text().split()[5]) * resource.getpagesize() if _STATUS.exists() else 0


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
