"""The long search for a par, one at a time in the background."""

import logging
import queue
import threading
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
from games.common.refusals import Refused
from games.common.transactions import locked
from games.hanoi import Budget

from .finding import NOTHING_FOUND, find_par
from .models import StoredPuzzle
from .par import improve

logger = logging.getLogger(__name__)

_searches: queue.SimpleQueue[tuple[int, str | None]] = queue.SimpleQueue()
_queued: set[int] = set()


def search_now(stored: StoredPuzzle, payer: str | None = None) -> None:
    """The full search, waited for."""
    outcome = run_for(payer, workers.searching, partial(find_par, stored.engine, search_budget()))
    found = NOTHING_FOUND if isinstance(outcome.error, TooSlow | TooLarge) else outcome.result()
    with locked():
        improve(stored, found, None)
        StoredPuzzle.objects.filter(pk=stored.pk).update(is_pending=False)
        stored.is_pending = False


def resume_searches() -> None:
    """Take up a pending search that nobody has claimed, or whose server has died."""
    if not _queued:
        for pk in StoredPuzzle.objects.filter(_unclaimed()).values_list("pk", flat=True)[:1]:
            queue_search(pk, None)


def search_budget() -> Budget:
    return Budget(settings.HANOI_SEARCH_SECONDS, settings.HANOI_SEARCH_MEMORY_MB)


def _unclaimed() -> Q:
    stale = timezone.now() - timedelta(seconds=2 * settings.HANOI_SEARCH_SECONDS)
    return Q(is_pending=True) & (Q(claimed_at=None) | Q(claimed_at__lt=stale))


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
            if StoredPuzzle.objects.filter(_unclaimed(), pk=pk).update(claimed_at=timezone.now()):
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
