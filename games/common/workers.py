"""Pools of job processes, so that no long computation shares the interpreter with live players."""

import threading
from collections import deque
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from functools import partial
from typing import Any, ParamSpec, TypeVar

from django.conf import settings

from .connections import give_back_connection
from .job_process import JobProcess, Limits, Outcome, TooSlow
from .refusals import Refused

P = ParamSpec("P")
T = TypeVar("T")


def busy() -> Refused:
    return Refused("busy", "The server has too much to work out just now. Try again shortly.", 503, 5)


class Workers:
    """Jobs take their turns in a bounded queue, and one that can't have a turn is refused as `busy`.

    With `is_urgent`, a job that runs out of time turns away all that wait behind it. They are probably as slow,
    and their answer is better given now than after several more time limits.
    """

    def __init__(self, count: int, limits: Callable[[], Limits], *, is_urgent: bool = False) -> None:
        self._limits = limits
        self._is_urgent = is_urgent
        self._lock = threading.Lock()
        self._idle = [JobProcess() for _ in range(count)]
        self._turns: deque[Future[JobProcess]] = deque()
        self._shared: dict[Hashable, Future[Outcome[Any]]] = {}

    def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return self.outcome_of(partial(job, *args, **kwargs)).result()

    def outcome_of(self, job: Callable[[], T], key: Hashable = None) -> Outcome[T]:
        """Callers that come together with one `key` share one run, and only the first is told of a cost."""
        give_back_connection()
        if key is None:
            return self._run_in_turn(job)
        own: Future[Outcome[T]] = Future()
        with self._lock:
            shared = self._shared.setdefault(key, own)
        if shared is not own:
            return shared.result()._replace(seconds=0)
        try:
            own.set_result(self._run_in_turn(job))
        except BaseException as error:
            own.set_exception(error)
        finally:
            with self._lock:
                del self._shared[key]
        return own.result()

    def _run_in_turn(self, job: Callable[[], T]) -> Outcome[T]:
        process = self._take()
        try:
            outcome = process.run(job, self._limits())
            if self._is_urgent and isinstance(outcome.error, TooSlow):
                self._turn_all_away()
            return outcome
        finally:
            self._hand_on(process)

    def _take(self) -> JobProcess:
        turn: Future[JobProcess] = Future()
        with self._lock:
            if self._idle:
                return self._idle.pop()
            if len(self._turns) >= settings.HANOI_JOB_QUEUE:
                raise busy()
            self._turns.append(turn)
        try:
            return turn.result(settings.HANOI_JOB_WAIT_SECONDS)
        except TimeoutError:
            with self._lock:
                if not turn.done():
                    self._turns.remove(turn)
                    raise busy() from None
            return turn.result()  # It came at the last moment.

    def _hand_on(self, process: JobProcess) -> None:
        with self._lock:
            if self._turns:
                self._turns.popleft().set_result(process)
            else:
                self._idle.append(process)

    def _turn_all_away(self) -> None:
        with self._lock:
            while self._turns:
                self._turns.popleft().set_exception(busy())


# Apart, so that a log never waits behind a deal or a solver, nor a small puzzle behind a long search.
quick = Workers(2, lambda: Limits(settings.HANOI_JOB_SECONDS, settings.HANOI_JOB_MEMORY_MB))
dealing = Workers(
    2, lambda: Limits(settings.HANOI_DEAL_SECONDS, settings.HANOI_JOB_MEMORY_MB), is_urgent=True
)
looking = Workers(2, lambda: Limits(settings.HANOI_FIRST_LOOK_SECONDS, settings.HANOI_JOB_MEMORY_MB))
# A search stops itself at its budget, so this limit is only for work that its meter does not see.
searching = Workers(
    1, lambda: Limits(1.5 * settings.HANOI_SEARCH_SECONDS + 1, settings.HANOI_SEARCH_MEMORY_MB)
)
