"""Long work in a server process shares its interpreter with live players, so it rests while they play."""

import os
import time

_REST_TIMES = 9  # So it takes a tenth of the interpreter's time.
_LONGEST_REST_SECONDS = 2
_QUIET_AFTER_SECONDS = 2
_LONG_QUIET_SECONDS = 60
_COPIED_A_SECOND = 24 * 2**20
_last_play = float("-inf")


def note_live_play() -> None:
    global _last_play
    _last_play = time.monotonic()


def rest_for_copying(size: int) -> float:
    """The seconds to wait after copying that many bytes of a large body. A flood of writes holds up every commit."""
    return size / _COPIED_A_SECOND if _is_busy() else 0


def is_quiet() -> bool:
    """Whether nobody has played in this process for a while, and the machine has a processor to spare."""
    return (
        time.monotonic() - _last_play > _LONG_QUIET_SECONDS
        and os.getloadavg()[0] < (os.cpu_count() or 1) - 0.5
    )


def _is_busy() -> bool:
    return time.monotonic() - _last_play < _QUIET_AFTER_SECONDS


class Pace:
    """For one piece of work, in one thread."""

    def __init__(self) -> None:
        self._used = time.thread_time()

    def rest(self, at_least: float = 0) -> None:
        """Between slices, and outside a transaction."""
        slice_seconds = time.thread_time() - self._used
        rest = min(slice_seconds * _REST_TIMES, _LONGEST_REST_SECONDS) if _is_busy() else 0
        time.sleep(max(at_least, rest))
        self._used = time.thread_time()
