"""How a result compares with its player's earlier ones."""

from typing import NamedTuple

from django.db.models import QuerySet

from games.play.averages import average_of
from games.play.models import Submission
from games.training import history
from leaderboard.bests import Mark, eligible
from leaderboard.models import LIVE
from leaderboard.rankings import Leaderboard, rank_after


class Comparison(NamedTuple):
    is_best: bool  # When it was made.
    gap_moves: int  # To the best before it.
    gap_ms: int | None  # None unless time is what tells the two apart.
    average_ms: int | None  # Of five, up to this one.


class Standing(NamedTuple):
    board: str
    rank: int | None
    is_by_this_run: bool
    places_gained: int | None  # None unless it beat an earlier run of theirs.


def compare(run: Submission) -> Comparison | None:
    """None for a run that belongs to no series: an upload, or one position of a Rush."""
    series = _series_of(run)
    if series is None or run.time_ms is None or not series.filter(pk=run.pk).exists():
        return None
    series = series.filter(pk__lte=run.pk)
    times = [ms or 0 for ms in series.order_by("-pk").values_list("time_ms", flat=True)[:5]]
    # Scrambles differ in length, so the trainer goes by time alone.
    order = ("moves", "time_ms") if run.challenge else ("time_ms",)
    best = series.exclude(pk=run.pk).order_by(*order).only("moves", "time_ms").first()
    if best is None:
        return Comparison(True, 0, None, None)
    moves, ms = run.moves - best.moves if run.challenge else 0, run.time_ms - (best.time_ms or 0)
    return Comparison((moves, ms) < (0, 0), moves, None if moves else ms, average_of(5, times))


def standing_of(run: Submission) -> Standing:
    """The change is from where the player's previous best would stand today."""
    name, rank = rank_after(run)
    if rank is None or run.challenge is None:
        return Standing(name, None, False, None)
    board = Leaderboard(run.challenge, name)
    best = board.best_of(run.player)
    if best is None or best.submission_id != run.pk:
        return Standing(name, rank, False, None)
    earlier = eligible(name).filter(player=run.player, challenge=run.challenge, pk__lt=run.pk)
    old = earlier.order_by("moves", "time_ms" if name == LIVE else "pk").only("moves", "time_ms").first()
    if old is None:
        return Standing(name, rank, True, None)
    mark = Mark(old.moves, (old.time_ms or 0) if name == LIVE else 0, old.pk)
    old_rank = board.rank_of(mark) - run.player.is_public  # Their own new row is ahead of it too.
    return Standing(name, rank, True, old_rank - rank)


def _series_of(run: Submission) -> QuerySet[Submission] | None:
    if drill := getattr(run, "drill", None):
        return history.runs_of(run.player, history.kind_of(drill))
    if run.challenge is None:
        return None
    return run.player.submissions.filter(
        challenge=run.challenge, is_live=True, status=Submission.Status.ACCEPTED
    )
