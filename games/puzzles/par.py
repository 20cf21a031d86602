"""Improving a stored par, with a search's result or a player's log."""

import logging

from django.core.mail import mail_admins
from django.db import transaction

from games.accounts.models import Player
from games.common.transactions import Kind, Lock, locked
from games.hanoi import Solution
from games.hanoi.published import proof_of
from games.hanoi.solvers.plan import Plan

from . import signals
from .finding import FoundPar
from .models import ParStep, ServerSolution, StoredPuzzle

logger = logging.getLogger(__name__)

SUBMITTED = "submitted solution"


def offer_solution(
    stored: StoredPuzzle, packed: bytes, player: Player | None, method: str = SUBMITTED
) -> bool:
    """Let a replayed solution become the par, if it is shorter. False if it contradicts a proof."""
    if player and stored.par is not None and len(packed) // 2 >= stored.par:
        return True
    return improve(stored, FoundPar.of(Solution("solved", method, plan=Plan(packed))), player)


def improve(stored: StoredPuzzle, found: FoundPar, holder: Player | None) -> bool:
    """Keep whichever is better; of two equal ones, the first. False if the two contradict a proof."""
    with locked(Lock(Kind.PUZZLE, stored.pk)):
        stored.refresh_from_db()
        ours, theirs = (float("inf") if par is None else par for par in (stored.par, found.par))
        if (stored.proven and theirs < ours) or (found.proven and ours < theirs):
            _alert(
                f"A solution of {min(ours, theirs)} moves contradicts the proof for {stored}. This is a bug."
            )
            return False
        if theirs < ours or (found.proven and stored.par is None):
            _replace(stored, found, holder)
        elif stored.is_private and found.par and found.method != SUBMITTED:
            # Only by the server's own work: a curator's solution may be the record itself, from an export.
            _catch_up(stored, found)
        proof = found.method if found.proven else stored.par and proof_of(stored.engine, stored.par)
        if proof and not stored.proven:
            overwrite(stored, proven=True, method=proof)
    return True


def reset(stored: StoredPuzzle, found: FoundPar, is_pending: bool) -> None:
    """Forget a false par, and its history."""
    ServerSolution.objects.filter(puzzle=stored).delete()
    ParStep.objects.filter(puzzle=stored).delete()
    overwrite(
        stored, **found.as_fields(), par_holder=None, is_private=False, is_pending=is_pending, claimed_at=None
    )


def _replace(stored: StoredPuzzle, found: FoundPar, holder: Player | None) -> None:
    steps = ParStep.objects.filter(puzzle=stored)
    if stored.par and not steps.exists():
        steps.create(
            puzzle=stored, par_text=stored.par_text, method=stored.method, reached_at=stored.created_at
        )
    if found.par:
        steps.create(puzzle=stored, par_text=str(found.par), method=found.method, holder=holder)
    if holder is None:
        ServerSolution.objects.filter(puzzle=stored).delete()
    elif stored.plan and not stored.is_private:
        ServerSolution.objects.create(puzzle=stored, method=stored.method, plan=stored.plan)
    overwrite(stored, **found.as_fields(), par_holder=holder, is_private=holder is not None)


def _catch_up(stored: StoredPuzzle, found: FoundPar) -> None:
    """The server has come nearer to a player's par. Once it is level, their log gives nothing away."""
    own = stored.shown_solution()
    if found.par == stored.par:
        ServerSolution.objects.filter(puzzle=stored).delete()
        overwrite(stored, plan=found.plan, is_private=False)
    elif own is None or (found.par or 0) < (own.par or 0):
        ServerSolution.objects.update_or_create(
            puzzle=stored, defaults={"method": found.method, "plan": found.plan}
        )


def overwrite(stored: StoredPuzzle, **fields: object) -> None:
    StoredPuzzle.objects.filter(pk=stored.pk).update(**fields)
    stored.refresh_from_db()
    for challenge in stored.challenges.all():
        signals.scoring_changed.send(StoredPuzzle, challenge=challenge)


def _alert(message: str) -> None:
    logger.critical(message)
    transaction.on_commit(lambda: mail_admins("A proven par was beaten", message), robust=True)
