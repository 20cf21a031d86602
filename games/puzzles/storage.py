"""From a config to its row. `payer` is whose allowances the work draws on.

Dealing and a first look may wait for a worker, so call these outside a transaction.
"""

from datetime import timedelta
from functools import partial

from django.db import transaction
from django.utils import timezone

from games.accounts.allowances import spend
from games.accounts.paid_jobs import run_for
from games.common import sql, workers
from games.common.job_process import TooLarge, TooSlow
from games.common.transactions import exclusively, locked
from games.hanoi import Puzzle, deal, solve_at_once
from games.hanoi.deal import no_start_found
from games.hanoi.solvers import search_may_prove

from .finding import NOTHING_FOUND, FoundPar, find_par
from .models import StoredPuzzle
from .searches import queue_search, search_budget


def deal_and_store(puzzle: Puzzle, payer: str | None = None) -> StoredPuzzle:
    return store(dealt(puzzle, payer), payer)


def dealt(puzzle: Puzzle, payer: str | None = None) -> Puzzle:
    """Deal a random puzzle, in a worker if that takes a search."""
    if not puzzle.needs_deal or (puzzle.rules.is_plain and puzzle.has_usual_goal):
        return deal(puzzle)
    is_seeded = puzzle.settings.seed is not None
    # Without a seed each caller gets a deal of their own: a race's start is a secret.
    outcome = run_for(payer, workers.dealing, partial(deal, puzzle), key=puzzle if is_seeded else None)
    if is_seeded and isinstance(outcome.error, TooSlow) and outcome.error.was_starved:
        raise workers.busy()  # A seed that deals on a quiet server must not be called bad on a busy one.
    if isinstance(outcome.error, TooSlow | TooLarge):
        raise no_start_found(puzzle)
    return outcome.result()


def store(puzzle: Puzzle, payer: str | None = None) -> StoredPuzzle:
    """The row for a dealt puzzle. A new one gets a first look at once, and a full search later if it needs one."""
    if stored := sql.first(StoredPuzzle, "key = %s", puzzle.key, without=("plan",)):
        return stored
    if payer:
        spend("configs", payer)
    found, is_pending = first_look(puzzle, payer)
    with locked():
        fields = {"config": puzzle.to_config(), "is_pending": is_pending, **found.as_fields()}
        stored, is_new = StoredPuzzle.objects.get_or_create(key=puzzle.key, defaults=fields)
        if is_new and is_pending and payer:
            transaction.on_commit(lambda: queue_search(stored.pk, payer))
    return stored


def first_look(puzzle: Puzzle, payer: str | None = None) -> tuple[FoundPar, bool]:
    """What a formula or about a second of work gives, and whether a full search may do better."""
    known = solve_at_once(puzzle)
    if known and (known.proven or not search_may_prove(puzzle, search_budget())):
        return FoundPar(known.status, known.par, known.proven, known.method), False
    outcome = run_for(payer, workers.looking, partial(find_par, puzzle, None), key=puzzle)
    if isinstance(outcome.error, TooSlow | TooLarge):
        return FoundPar.of(known) if known else NOTHING_FOUND, True
    found = outcome.result()
    return found, not found.proven


def clear_unused() -> None:
    """Forget puzzles that only the sandbox asked about."""
    unused = StoredPuzzle.objects.filter(created_at__lt=timezone.now() - timedelta(days=7))
    for relation in StoredPuzzle._meta.related_objects:
        unused = unused.filter(**{relation.name: None})
    with exclusively():
        StoredPuzzle.objects.filter(pk__in=list(unused.values_list("pk", flat=True)[:500])).delete()
