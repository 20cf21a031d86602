"""Work that a socket hands off: to a database thread, or to the background."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections

from games.common import followups

T = TypeVar("T")
logger = logging.getLogger(__name__)

# For short work only. Not Channels' `database_sync_to_async`, whose one thread is shared with whatever is slow.
# SQLite has one writer at a time, and a second thread that fights over the interpreter adds a tenth to a run's cost.
_threads = ThreadPoolExecutor(
    1 if connections[DEFAULT_DB_ALIAS].vendor == "sqlite" else 6, "database", followups.leave_to_housekeeping
)
# For work that may be slow or wait for a job process. However much there is, other sockets still reach the database.
WAITING = ThreadPoolExecutor(32, "waiting")
_running: set[asyncio.Task[Any]] = set()


async def in_database(
    work: Callable[..., T], *args: Any, threads: ThreadPoolExecutor = _threads, keep_connection: bool = False
) -> T:
    loop = asyncio.get_running_loop()
    return await loop.run_in_executor(threads, _with_connection, work, args, keep_connection)


def _with_connection(work: Callable[..., T], args: tuple[Any, ...], keep_connection: bool) -> T:
    try:
        return work(*args)
    finally:
        # A pooled connection goes back to its pool; SQLite's is kept, since opening one is the slow part.
        database = connections[DEFAULT_DB_ALIAS]
        if database.errors_occurred or not (keep_connection or database.vendor == "sqlite"):
            database.close()
            database.errors_occurred = False


def spawn(work: Coroutine[Any, Any, None]) -> None:
    """Run in the background, outliving the request or socket that asked."""
    task = asyncio.get_running_loop().create_task(work, context=Context())
    _running.add(task)
    task.add_done_callback(_forget)


def _forget(task: asyncio.Task[Any]) -> None:
    _running.discard(task)
    if not task.cancelled() and task.exception():
        logger.error("A background task failed.", exc_info=task.exception())
