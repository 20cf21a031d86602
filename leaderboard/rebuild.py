"""Every par, leaderboard, place, rating, event table and Rush score again, from the stored logs alone."""

from django.db import transaction
from django.utils import timezone

from games.common.periods import periods_at
from games.common.transactions import exclusively
from games.events import recounting
from games.play import audit
from games.puzzles.models import Challenge
from games.races import placing
from games.training import rushes

from . import bests
from .bests import Mark
from .models import BOARDS, Best, Record, Total


def rebuild(*, dry_run: bool = False) -> list[str]:
    """The differences that were found."""
    faults = audit.find_faults()
    with exclusively():
        for fault in faults:
            fault.mend()
        differences = [fault.description for fault in faults] + rebuild_boards() + placing.rebuild()
        differences += recounting.rebuild() + rushes.rebuild()
        transaction.set_rollback(dry_run)
    return differences


def rebuild_boards() -> list[str]:
    """From the submissions as they stand. Call inside `exclusively`."""
    boards = ((challenge, board) for challenge in Challenge.objects.with_par() for board in BOARDS)
    return [what for board in boards for what in _rebuild_board(*board)] + _rebuild_totals()


def _rebuild_board(challenge: Challenge, board: str) -> list[str]:
    runs = list(bests.runs_of(bests.listed(board).filter(challenge=challenge), board))
    wanted = [bests.new_best(challenge, board, *key, best) for key, best in bests.best_runs(runs).items()]
    current = [period.key for period in periods_at(timezone.now()).values()]
    rows = Best.objects.filter(challenge=challenge, board=board, period__in=current)
    fields = ("player_id", "period", "score", "scored_by", *Mark._fields)
    wrong = set(rows.values_list(*fields)) ^ {tuple(getattr(row, name) for name in fields) for row in wanted}
    differences = sorted({f"{challenge.slug} {board} {period}: player {pk}" for pk, period, *_ in wrong})
    if wrong:
        rows.delete()
        Best.objects.bulk_create(wanted, batch_size=500)
    records = Record.objects.filter(challenge=challenge, board=board)
    history = bests.records_among(run for run, _, _ in runs)
    stored = (Mark(*row) for row in records.order_by("submission").values_list(*Mark._fields))
    if bests.records_among(stored) != history:
        records.delete()
        Record.objects.bulk_create(
            Record(challenge=challenge, board=board, **run._asdict()) for run in history
        )
        differences.append(f"{challenge.slug} {board}: record history")
    return differences


def _rebuild_totals() -> list[str]:
    sums = list(bests.totals_of(Best.objects.all()).values_list("player", "board", "total", "reached"))
    stored = Total.objects.filter(score__gt=0).values_list("player", "board", "score", "reached_by")
    wrong = set(stored) ^ {row for row in sums if row[2]}
    if wrong:
        Total.objects.all().delete()
        totals = (
            Total(player_id=pk, board=board, score=score, reached_by=by) for pk, board, score, by in sums
        )
        Total.objects.bulk_create(totals, 500)
    return sorted({f"overall {board}: player {pk}" for pk, board, *_ in wrong})
