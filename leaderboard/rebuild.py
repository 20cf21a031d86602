"""Every board and rating again, from the stored logs alone."""

import zlib
from collections.abc import Iterator

from django.db import transaction
from django.db.models import Sum
from django.utils import timezone

from games.common.transactions import serialized
from games.hanoi import verify_moves
from games.play.models import Submission
from games.puzzles.models import Challenge
from games.races import ratings
from games.races.pools import POOLS

from . import bests
from .bests import Run
from .models import ALL_TIME, BOARDS, Best, Record, Total


def rebuild(*, dry_run: bool = False) -> list[str]:
    """The differences that were found."""
    # Replaying is the long part and only reads, so play goes on meanwhile.
    faults = list(_replay_all())
    with serialized():
        for pk, fields, _ in faults:
            Submission.objects.filter(pk=pk).update(**fields)
        differences = [f"submission {pk}: {what}" for pk, _, what in faults]
        differences += rebuild_boards()
        differences += [what for pool in POOLS for what in ratings.rebuild(pool)]
        transaction.set_rollback(dry_run)
    return differences


def rebuild_boards() -> list[str]:
    """From the submissions as they stand. Call inside `serialized`."""
    boards = ((challenge, board) for challenge in Challenge.objects.with_par() for board in BOARDS)
    return [what for board in boards for what in _rebuild_board(*board)] + _rebuild_totals()


def _replay_all() -> Iterator[tuple[int, dict[str, object], str]]:
    for challenge in Challenge.objects.with_par():
        for submission in challenge.submissions.exclude(status=Submission.Status.DISQUALIFIED).iterator(100):
            try:
                verdict = verify_moves(challenge.puzzle.engine, submission.packed)
            except zlib.error:
                verdict = verify_moves(challenge.puzzle.engine, b"")
            found = {"moves": verdict.moves, "time_ms": submission.times[-1] if submission.times else None}
            if verdict.status != "solved":
                changes = {"status": Submission.Status.DISQUALIFIED, "reason": Submission.Reason.BAD_LOG}
                yield submission.pk, dict(changes), f"its stored log does not replay. {verdict.message}"
            elif found != {name: getattr(submission, name) for name in found}:
                yield submission.pk, dict(found), f"its log gives {found}"


def _rebuild_board(challenge: Challenge, board: str) -> list[str]:
    runs = list(bests.runs_of(bests.listed(board).filter(challenge=challenge), board))
    wanted = [bests.new_best(challenge, board, *key, run) for key, run in bests.best_runs(runs).items()]
    current = [period.key for period in bests.periods_at(timezone.now()).values()]
    rows = Best.objects.filter(challenge=challenge, board=board, period__in=current)
    fields = ("player_id", "period", "score", *Run._fields)
    wrong = set(rows.values_list(*fields)) ^ {tuple(getattr(row, name) for name in fields) for row in wanted}
    differences = sorted({f"{challenge.slug} {board} {period}: player {pk}" for pk, period, *_ in wrong})
    if wrong:
        rows.delete()
        Best.objects.bulk_create(wanted, batch_size=500)
    records, history = (
        Record.objects.filter(challenge=challenge, board=board),
        bests.records_among(r[0] for r in runs),
    )
    if set(records.values_list(*Run._fields)) != set(history):
        records.delete()
        Record.objects.bulk_create(
            Record(challenge=challenge, board=board, **run._asdict()) for run in history
        )
        differences.append(f"{challenge.slug} {board}: record history")
    return differences


def _rebuild_totals() -> list[str]:
    sums = Best.objects.filter(period=ALL_TIME).values_list("player_id", "board").annotate(Sum("score"))
    wanted = {row for row in sums if row[2]}
    wrong = set(Total.objects.filter(score__gt=0).values_list("player_id", "board", "score")) ^ wanted
    if wrong:
        Total.objects.all().delete()
        Total.objects.bulk_create(
            (Total(player_id=pk, board=board, score=score) for pk, board, score in sums), 500
        )
    return sorted({f"overall {board}: player {pk}" for pk, board, _ in wrong})
