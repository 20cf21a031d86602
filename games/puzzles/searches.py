"""The long search for a par, one at a time in the background."""

import logging
import queue
import threading
import time
from datetime import timedelta
from functools import cache, partial

from django.conf import settings
from django.db import connection
from django.db.models import Q
from django.utils import timezone

from games.accounts.allowances import require_left
from games.accounts.paid_jobs import run_for
from games.common import workers
from games.common.job_process import TooLarge, TooSlow
from games.common.pacing import is_quiet
from games.common.refusals import Refused
from games.common.transactions import locked
from games.hanoi import Budget

from .finding import NOTHING_FOUND, find_par
from .models import StoredPuzzle
from .par import improve

logger = logging.getLogger(__name__)

_RETRIES = 3
_FAIR_SHARE = 0.8  # Of a processor. A search with less has run out of time because the server was busy.
_STARTING_SECONDS = 1
_searches: queue.SimpleQueue[tuple[int, str | None]] = queue.SimpleQueue()
_queued: set[int] = set()


def search_now(stored: StoredPuzzle, payer: str | None = None) -> None:
    """The full search, waited for."""
    began = time.monotonic()
    outcome = run_for(payer, workers.searching, partial(find_par, stored.engine, search_budget()))
    found = NOTHING_FOUND if isinstance(outcome.error, TooSlow | TooLarge) else outcome.result()
    was_starved = outcome.seconds < _FAIR_SHARE * (time.monotonic() - began) - _STARTING_SECONDS
    with locked():
        improve(stored, found, None)
        if stored.proven or not was_starved:
            stored.retries_left = 0
        elif stored.is_pending:
            stored.retries_left = _RETRIES
        else:
            stored.retries_left = max(stored.retries_left - 1, 0)
        stored.is_pending = False
        stored.save(update_fields=["is_pending", "retries_left"])


def resume_searches() -> None:
    """Take up a search that nobody has claimed, or whose server has died; or in a quiet time, one to try again."""
    if _queued:
        return
    unclaimed = StoredPuzzle.objects.filter(_unclaimed()).values_list("pk", flat=True)
    due = list(unclaimed.filter(is_pending=True)[:1])
    if not due and is_quiet():
        due = list(unclaimed.filter(retries_left__gt=0).order_by("pk")[:1])
    for pk in due:
        queue_search(pk, None)


def search_budget() -> Budget:
    return Budget(settings.HANOI_SEARCH_SECONDS, settings.HANOI_SEARCH_MEMORY_MB)


def _unclaimed() -> Q:
    stale = timezone.now() - timedelta(seconds=2 * settings.HANOI_SEARCH_SECONDS)
    return Q(claimed_at=None) | Q(claimed_at__lt=stale)


def queue_search(pk: int, payer: str | None) -> None:
    _queued.add(pk)
    _searches.put((pk, payer))
    _start_searcher()


@cache
def _start_searcher() -> None:
    threading.Thread(target=_search_for_ever, name="par", daemon=True).start()


def _search_for_ever() -> None:
    while True:
        pk, payer = _searches.get()
        try:
            if payer:
                require_left("solver_seconds", payer)
            is_due = Q(is_pending=True) | Q(retries_left__gt=0)
            if StoredPuzzle.objects.filter(is_due, _unclaimed(), pk=pk).update(claimed_at=timezone.now()):
                stored = StoredPuzzle.objects.get(pk=pk)
                connection.close()
                search_now(stored, payer)
        except Refused as refusal:
            # It stays pending, and is taken up when nobody else is waiting.
            logger.info("A search for par was put off: %s", refusal.message)
        except Exception:
            logger.exception("A search for par failed, and will be tried again.")
        finally:
            _queued.discard(pk)
            connection.close()
