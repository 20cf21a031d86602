"""Stored puzzles and their par: finding it in the background, and improving on it."""

import logging
import queue
import threading
from datetime import timedelta
from functools import cache

from django.conf import settings
from django.core.mail import mail_admins
from django.db import connection, transaction
from django.db.models import Q
from django.utils import timezone

from games.accounts.limits import charge, spend
from games.accounts.models import Player
from games.common import workers
from games.common.refusals import Refused
from games.common.transactions import serialized
from games.hanoi import Budget, Puzzle, Solution, deal, solve_at_once
from games.hanoi.positions import stacked_on
from games.hanoi.solvers import search_may_prove
from games.hanoi.solvers.plan import Plan

from . import jobs, signals
from .models import StoredPuzzle

logger = logging.getLogger(__name__)

SUBMITTED = "submitted solution"
_searches: queue.SimpleQueue[tuple[int, str | None]] = queue.SimpleQueue()
_queued: set[int] = set()


def family_of(puzzle: Puzzle) -> str:
    return puzzle.starting_from(stacked_on(puzzle.settings, puzzle.rules.starts)).key


def dealt(puzzle: Puzzle, who: str | None = None) -> Puzzle:
    """Deal a random puzzle, in a worker if that takes a search."""
    if not puzzle.needs_deal or (puzzle.rules.is_plain and puzzle.has_usual_goal):
        return deal(puzzle)
    if who:
        spend("solver_seconds", who, 1)
    return workers.quick.run(deal, puzzle)


def store(puzzle: Puzzle, who: str | None = None) -> StoredPuzzle:
    """The row for a dealt puzzle. A new one gets a brief look at once, and a full search later if it needs one.

    `who` pays for the work out of their allowances. Call this outside a transaction where it can be.
    """
    if stored := StoredPuzzle.objects.select_related("par_holder").filter(key=puzzle.key).first():
        return stored
    if who:
        spend("configs", who)
    known = solve_at_once(puzzle)
    if known and (known.proven or not search_may_prove(puzzle, _budget())):
        found, is_pending = jobs.Found(known.status, known.par, known.proven, known.method), False
    else:
        if who:
            spend("solver_seconds", who, 0)
        found = workers.quick.run(jobs.find_par, puzzle, None)
        is_pending = not found.proven
    with serialized():
        row = {"family": family_of(puzzle), "config": puzzle.to_config(), "is_pending": is_pending}
        stored, is_new = StoredPuzzle.objects.get_or_create(key=puzzle.key, defaults=row | _fields(found))
        if who:
            charge("solver_seconds", who, found.seconds)
        if is_new and is_pending and who:
            transaction.on_commit(lambda: _queue_search(stored.pk, who))
    return stored


def search_now(stored: StoredPuzzle, who: str | None = None) -> None:
    """The full search, waited for."""
    found = workers.searching.run(jobs.find_par, stored.engine, _budget())
    with serialized():
        _improve(stored, found, None)
        StoredPuzzle.objects.filter(pk=stored.pk).update(is_pending=False)
        stored.is_pending = False
        if who:
            charge("solver_seconds", who, found.seconds)


def resume_searches() -> None:
    """Take up a pending search that nobody has claimed, or whose server has died."""
    if not _queued:
        for pk in StoredPuzzle.objects.filter(_unclaimed()).values_list("pk", flat=True)[:1]:
            _queue_search(pk, None)


def offer_solution(stored: StoredPuzzle, packed: bytes, player: Player | None) -> bool:
    """Let a replayed solution become the par, if it is shorter. False if it contradicts a proof."""
    stored.refresh_from_db(fields=["status", "par_text", "proven", "method"])
    if stored.par is not None and len(packed) // 2 >= stored.par:
        return True
    return _improve(stored, jobs.Found.of(Solution("solved", SUBMITTED, plan=Plan(packed))), player)


def clear_unused() -> None:
    """Forget puzzles that only the sandbox asked about."""
    unused = StoredPuzzle.objects.filter(created_at__lt=timezone.now() - timedelta(days=7))
    for relation in StoredPuzzle._meta.related_objects:
        unused = unused.filter(**{relation.name: None})
    with serialized():
        StoredPuzzle.objects.filter(pk__in=list(unused.values_list("pk", flat=True)[:500])).delete()


@serialized()
def _improve(stored: StoredPuzzle, found: jobs.Found, player: Player | None) -> bool:
    stored.refresh_from_db()
    ours, theirs = (float("inf") if par is None else par for par in (stored.par, found.par))
    if (stored.proven and theirs < ours) or (found.proven and ours < theirs):
        _alert(f"A solution of {min(ours, theirs)} moves contradicts the proof for {stored}. This is a bug.")
        return False
    if theirs < ours or (found.proven and stored.par is None):
        changes = _fields(found) | {"par_holder": player}
    elif found.proven:
        changes = {"proven": True, "method": found.method}
    else:
        return True
    StoredPuzzle.objects.filter(pk=stored.pk).update(**changes)
    stored.refresh_from_db()
    for challenge in stored.challenges.all():
        signals.scoring_changed.send(StoredPuzzle, challenge=challenge)
    return True


def _alert(message: str) -> None:
    logger.critical(message)
    transaction.on_commit(lambda: mail_admins("A proven par was beaten", message, fail_silently=True))


def _fields(found: jobs.Found) -> dict[str, object]:
    par_text = "" if found.par is None else str(found.par)
    return {
        "status": found.status,
        "par_text": par_text,
        "proven": found.proven,
        "method": found.method,
        "plan": found.plan,
    }


def _budget() -> Budget:
    return Budget(settings.HANOI_SEARCH_SECONDS, settings.HANOI_SEARCH_MEMORY_MB)


def _unclaimed() -> Q:
    stale = timezone.now() - timedelta(seconds=2 * settings.HANOI_SEARCH_SECONDS)
    return Q(is_pending=True) & (Q(claimed_at=None) | Q(claimed_at__lt=stale))


def _queue_search(pk: int, who: str | None) -> None:
    _queued.add(pk)
    _searches.put((pk, who))
    _start_searcher()


@cache
def _start_searcher() -> None:
    threading.Thread(target=_search_for_ever, name="par", daemon=True).start()


def _search_for_ever() -> None:
    while True:
        pk, who = _searches.get()
        try:
            if who:
                spend("solver_seconds", who, 0)
            if StoredPuzzle.objects.filter(_unclaimed(), pk=pk).update(claimed_at=timezone.now()):
                stored = StoredPuzzle.objects.get(pk=pk)
                connection.close()
                search_now(stored, who)
        except Refused:
            pass  # Out of allowance: it stays pending, and is taken up when nobody else is waiting.
        except Exception:
            logger.exception("A search for par failed, and will be tried again.")
        finally:
            _queued.discard(pk)
            connection.close()
