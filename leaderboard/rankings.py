"""Reading a challenge's leaderboards. A rank is counted from the index each time, so it can't drift."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from django.db.models import BooleanField, QuerySet
from django.db.models.expressions import RawSQL
from django.utils import timezone

from games.accounts.models import Player
from games.common.refusals import Refused
from games.play import policy
from games.play.models import Submission
from games.puzzles.models import Challenge

from .bests import Mark, best_runs, eligible, periods_at, runs_of
from .models import BOARDS, LIVE, OPEN, ORDER, Best, Record

NEIGHBOURS = 2


class Entry(NamedTuple):
    rank: int
    player: str
    is_bot: bool
    moves: int
    time_ms: int | None
    efficiency: float | None
    submission: int
    submitted_at: datetime


class Leaderboard:
    def __init__(self, challenge: Challenge, name: str = LIVE, period: str = "all") -> None:
        periods = periods_at(timezone.now())
        if name not in BOARDS or period not in periods:
            raise Refused(
                "no_such_board", "`board` is live or open, and `period` is all, week or today.", 400
            )
        self.challenge, self.name, self.period = challenge, name, period
        self.par = policy.shown_par(challenge.puzzle, challenge)
        self._key = periods[period].key
        self._rows = Best.objects.filter(challenge=challenge, board=name, period=self._key)

    def count(self) -> int:
        return self._rows.count()

    def entries(self, offset: int, limit: int) -> list[Entry]:
        # The offset is walked on the index alone; only the rows shown are joined.
        ids = list(
            self._rows.order_by(*ORDER).values_list("submission_id", flat=True)[offset : offset + limit]
        )
        return self._entries(ids, offset + 1)

    def everything(self) -> Iterator[Entry]:
        ids = list(self._rows.order_by(*ORDER).values_list("submission_id", flat=True))
        for first in range(0, len(ids), 900):
            yield from self._entries(ids[first : first + 900], first + 1)

    def best_of(self, player: Player) -> Mark | None:
        """A guest has no row, so theirs is worked out from their runs."""
        if player.is_listed:
            rows = Best.objects.filter(
                player=player, challenge=self.challenge, board=self.name, period=self._key
            )
            return next((Mark(*row) for row in rows.values_list(*ORDER)), None)
        own = eligible(self.name).filter(player=player, challenge=self.challenge)
        best = best_runs(runs_of(own, self.name)).get((player.pk, self._key))
        return best.run if best else None

    def rank_of(self, run: Mark) -> int:
        # Three plain ranges of the index are counted much faster than one comparison of rows.
        ahead = (
            self._rows.filter(moves__lt=run.moves),
            self._rows.filter(moves=run.moves, time_ms__lt=run.time_ms),
            self._rows.filter(moves=run.moves, time_ms=run.time_ms, submission__lt=run.submission_id),
        )
        return 1 + sum(rows.count() for rows in ahead)

    def around(self, run: Mark) -> list[Entry]:
        """A run with its neighbours, ranked as if it were on the board."""
        above = self._compared("<", run).order_by(*(f"-{field}" for field in ORDER))[:NEIGHBOURS]
        below = self._compared(">", run).order_by(*ORDER)[:NEIGHBOURS]
        before, after = (list(rows.values_list("submission_id", flat=True)) for rows in (above, below))
        return self._entries([*before[::-1], run.submission_id, *after], self.rank_of(run) - len(before))

    def records(self, most: int = 500) -> list[Entry]:
        """Newest first."""
        rows = Record.objects.filter(challenge=self.challenge, board=self.name).order_by("-submission_id")
        return self._entries(list(rows.values_list("submission_id", flat=True)[:most]), 1)

    def _compared(self, sign: str, run: Mark) -> QuerySet[Best]:
        return self._rows.filter(RawSQL(f"({', '.join(ORDER)}) {sign} (%s, %s, %s)", run, BooleanField()))

    def _entries(self, ids: list[int], first_rank: int) -> list[Entry]:
        fields = ("player__username", "player__is_bot", "moves", "time_ms", "created_at")
        found = {row[0]: row[1:] for row in Submission.objects.filter(pk__in=ids).values_list("pk", *fields)}
        return [
            Entry(rank, name, is_bot, moves, time_ms, self.par.efficiency(moves), pk, created_at)
            for rank, pk in enumerate(ids, first_rank)
            if pk in found
            for name, is_bot, moves, time_ms, created_at in [found[pk]]
        ]


def rank_after(submission: Submission) -> tuple[str, int | None]:
    """The board that a result is for, and its player's rank there. None if it does not count."""
    name = LIVE if submission.is_live and submission.status == Submission.Status.ACCEPTED else OPEN
    if not submission.is_ranked or submission.status == Submission.Status.DISQUALIFIED:
        return name, None
    board = Leaderboard(submission.challenge, name)
    best = board.best_of(submission.player)
    return name, board.rank_of(best) if best else None
