"""Improving a stored par, with a search's result or a player's log."""

import logging

from django.core.mail import mail_admins
from django.db import transaction

from games.accounts.models import Player
from games.common.transactions import Kind, Lock, locked
from games.hanoi import Solution
from games.hanoi.solvers.plan import Plan

from . import signals
from .finding import FoundPar
from .models import StoredPuzzle

logger = logging.getLogger(__name__)

SUBMITTED = "submitted solution"


def offer_solution(stored: StoredPuzzle, packed: bytes, player: Player | None) -> bool:
    """Let a replayed solution become the par, if it is shorter. False if it contradicts a proof."""
    if stored.par is not None and len(packed) // 2 >= stored.par:
        return True
    return improve(stored, FoundPar.of(Solution("solved", SUBMITTED, plan=Plan(packed))), player)


def improve(stored: StoredPuzzle, found: FoundPar, holder: Player | None) -> bool:
    """Keep whichever is better. False if the two contradict a proof."""
    with locked(Lock(Kind.PUZZLE, stored.pk)):
        stored.refresh_from_db()
        ours, theirs = (float("inf") if par is None else par for par in (stored.par, found.par))
        if (stored.proven and theirs < ours) or (found.proven and ours < theirs):
            _alert(
                f"A solution of {min(ours, theirs)} moves contradicts the proof for {stored}. This is a bug."
            )
            return False
        if theirs < ours or (found.proven and stored.par is None):
            overwrite(stored, **found.as_fields(), par_holder=holder)
        elif found.proven:
            overwrite(stored, proven=True, method=found.method)
    return True


def overwrite(stored: StoredPuzzle, **fields: object) -> None:
    StoredPuzzle.objects.filter(pk=stored.pk).update(**fields)
    stored.refresh_from_db()
    for challenge in stored.challenges.all():
        signals.scoring_changed.send(StoredPuzzle, challenge=challenge)


def _alert(message: str) -> None:
    logger.critical(message)
    transaction.on_commit(lambda: mail_admins("A proven par was beaten", message), robust=True)
