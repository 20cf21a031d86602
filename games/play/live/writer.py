"""One writer a process commits every socket's moves together."""

import asyncio
import logging
import time
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, Protocol

from django.db import Error, connection

from games.common.pacing import note_live_play
from games.common.transactions import turn_to_write
from games.realtime.tasks import in_database, spawn

from ..models import Attempt
from . import metrics

logger = logging.getLogger(__name__)

_PERIOD_SECONDS = 0.05
_RETRY_SECONDS = 0.25
_STALL_SECONDS = 3
_MOST_ROWS = 1000


class Append(NamedTuple):
    attempt: int
    holder: str
    before: int  # The moves already stored. With `holder`, this makes a repeated or stale write do nothing.
    after: int
    log: str
    status: str


class Writable(Protocol):
    def unstored(self) -> Append | None: ...
    def on_stored(self, count: int | None) -> None: ...
    def on_storage(self, works: bool) -> None: ...


class Writer:
    def __init__(self) -> None:
        self.is_failing = False
        self._waiting: dict[Writable, None] = {}
        self._is_running = False
        self._began = 0.0  # Its latest commit.
        self._thread = ThreadPoolExecutor(1, "writer")

    @property
    def is_storing(self) -> bool:
        """Behind other threads that wait for a locked database, a commit is stuck long before it fails."""
        is_stuck = self._is_running and time.monotonic() - self._began > _STALL_SECONDS
        return not (self.is_failing or is_stuck)

    def add(self, game: Writable) -> None:
        self._waiting[game] = None
        if not self._is_running:
            self._is_running, self._began = True, time.monotonic()
            spawn(self._run())

    async def drain(self) -> None:
        while self._is_running:
            await asyncio.sleep(_PERIOD_SECONDS)

    async def _run(self) -> None:
        try:
            while self._waiting:
                self._began = began = time.monotonic()
                note_live_play()
                await self._commit()
                pause = _RETRY_SECONDS if self.is_failing else _PERIOD_SECONDS - (time.monotonic() - began)
                await asyncio.sleep(max(pause, 0))
        finally:
            self._is_running = False

    async def _commit(self) -> None:
        games = list(self._waiting)[:_MOST_ROWS]
        for game in games:
            del self._waiting[game]
        batch = {game: append for game in games if (append := game.unstored())}
        if not batch:
            self.is_failing = False
            return
        try:
            with metrics.COMMIT_SECONDS.time():
                counts = await in_database(
                    append_moves, list(batch.values()), threads=self._thread, keep_connection=True
                )
        except Error as error:
            if not self.is_failing:
                logger.error("Moves can't be stored: %s", error)
            metrics.COMMIT_FAILURES.inc()
            self.is_failing = True
            self._waiting.update(dict.fromkeys(batch))
            for game in batch:
                game.on_storage(False)
            return
        self.is_failing = False
        metrics.MOVES.inc(
            sum(count - a.before for a, count in zip(batch.values(), counts, strict=True) if count)
        )
        for game, count in zip(batch, counts, strict=True):
            game.on_storage(True)
            game.on_stored(count)


def append_moves(appends: list[Append]) -> list[int | None]:
    """How many moves each attempt now has stored, or None where its holder has lost it."""
    # One statement, because each one makes this thread queue for the interpreter behind the event loop.
    rows = ", ".join(["(%s, %s, %s, %s, %s, %s)"] * len(appends))
    with turn_to_write(), connection.cursor() as cursor:
        cursor.execute(
            f"UPDATE play_attempt SET move_count = v.column4, log = log || v.column5, status = v.column6 "
            f"FROM (VALUES {rows}) AS v "
            f"WHERE id = v.column1 AND holder = v.column2 AND move_count = v.column3 "
            f"AND status || '' = 'playing'",  # Spelt so that SQLite goes by id, and not by the index on status.
            [value for append in appends for value in append],
        )
        if cursor.rowcount == len(appends):
            return [append.after for append in appends]
    found = Attempt.objects.filter(pk__in=[append.attempt for append in appends])
    stored = {row[:2]: row[2:] for row in found.values_list("pk", "holder", "move_count", "status")}
    counts = []
    for append in appends:
        count, status = stored.get(append[:2], (None, None))
        counts.append(count if count == append.after or status == Attempt.Status.PLAYING else None)
    return counts


writer = Writer()
