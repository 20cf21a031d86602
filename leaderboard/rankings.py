"""Reading a challenge's leaderboards. A rank is counted from the index each time, so it can't drift."""

from collections.abc import Collection, Iterator
from datetime import datetime
from typing import NamedTuple

from django.utils import timezone

from games.accounts.models import Player
from games.common.periods import periods_at
from games.common.refusals import Refused
from games.play import policy
from games.play.models import Submission
from games.puzzles.models import Challenge

from .bests import Mark, best_runs, eligible, records_among, runs_of
from .models import BOARDS, LIVE, OPEN, ORDER, Best, Record
from .places import LeaderboardKey, neighbours_of, ranks_of

TOP = 10  # Rows on a puzzle's own page.
RECORDS_SHOWN = 10
_IDS_A_QUERY = 900


class Entry(NamedTuple):
    rank: int
    player: str
    is_bot: bool
    moves: int
    time_ms: int | None
    efficiency: float | None
    submission: int
    submitted_at: datetime
    by_program: bool
    is_servers_own: bool


# An entry without its rank.
Details = tuple[str, bool, int, int | None, float | None, int, datetime, bool, bool]


class Leaderboard:
    def __init__(self, challenge: Challenge, name: str = LIVE, period: str = "all") -> None:
        periods = periods_at(timezone.now())
        if name not in BOARDS or period not in periods:
            raise Refused(
                "no_such_board", "`board` is live or open, and `period` is all, week or today.", 400
            )
        self.challenge, self.name, self.period = challenge, name, period
        self.par = policy.shown_par(challenge.puzzle, challenge)
        self._key = LeaderboardKey(challenge.pk, name, periods[period].key)
        self._rows = Best.objects.filter(challenge=challenge, board=name, period=self._key.period)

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
        for first in range(0, len(ids), _IDS_A_QUERY):
            yield from self._entries(ids[first : first + _IDS_A_QUERY], first + 1)

    def best_of(self, player: Player) -> Mark | None:
        """A guest or a hidden player has no row, so theirs is worked out from their runs."""
        find = self.listed_bests if player.is_public else self.unlisted_bests
        return find([player.pk]).get(player.pk)

    def listed_bests(self, player_ids: Collection[int]) -> dict[int, Mark]:
        found = {}
        for some in _in_batches(player_ids):
            for player_id, *mark in self._rows.filter(player__in=some).values_list("player_id", *ORDER):
                found[player_id] = Mark(*mark)
        return found

    def unlisted_bests(self, player_ids: Collection[int]) -> dict[int, Mark]:
        found = {}
        for some in _in_batches(player_ids):
            runs = runs_of(eligible(self.name).filter(player__in=some, challenge=self.challenge), self.name)
            for (player_id, period), best in best_runs(runs).items():
                if period == self._key.period:
                    found[player_id] = best.run
        return found

    def rank_of(self, run: Mark) -> int:
        return ranks_of(self._key, [run])[run]

    def around(self, run: Mark) -> list[Entry]:
        """A run with its neighbours, ranked as if it were on the board."""
        return self.around_each([run])[run]

    def around_each(self, runs: Collection[Mark]) -> dict[Mark, list[Entry]]:
        ranks, neighbours = ranks_of(self._key, runs), neighbours_of(self._key, runs)
        ids = {run: [*above, run.submission_id, *below] for run, (above, below) in neighbours.items()}
        details = self._details({pk for shown in ids.values() for pk in shown})
        return {run: _ranked(ids[run], ranks[run] - len(neighbours[run].above), details) for run in ids}

    def records(self, most: int = 500) -> list[Entry]:
        """Newest first. Results that arrive together may each be stored as a record, so the rows are sifted."""
        rows = Record.objects.filter(challenge=self.challenge, board=self.name).order_by("submission_id")
        records = records_among(Mark(*row) for row in rows.values_list(*ORDER))
        return self._entries([record.submission_id for record in reversed(records)][:most], 1)

    def _entries(self, ids: list[int], first_rank: int) -> list[Entry]:
        return _ranked(ids, first_rank, self._details(ids))

    def _details(self, ids: Collection[int]) -> dict[int, Details]:
        fields = (
            "pk",
            "player__username",
            "player__is_bot",
            "moves",
            "time_ms",
            "created_at",
            "is_live",
            "is_servers_own",
        )
        found = {}
        for some in _in_batches(ids):
            rows = Submission.objects.filter(pk__in=some).values_list(*fields)
            for pk, name, is_bot, moves, time_ms, created_at, is_live, is_servers_own in rows:
                # An upload has no time, and a timed run is live unless it was played with a token.
                by_program = time_ms is not None and not is_live
                efficiency = self.par.efficiency(moves)
                found[pk] = (
                    name,
                    is_bot,
                    moves,
                    time_ms,
                    efficiency,
                    pk,
                    created_at,
                    by_program,
                    is_servers_own,
                )
        return found


def _ranked(ids: list[int], first_rank: int, details: dict[int, Details]) -> list[Entry]:
    """A submission may have been deleted since its id was read."""
    return [Entry(rank, *details[pk]) for rank, pk in enumerate(ids, first_rank) if pk in details]


def _in_batches(ids: Collection[int]) -> Iterator[list[int]]:
    ordered = list(ids)
    for first in range(0, len(ordered), _IDS_A_QUERY):
        yield ordered[first : first + _IDS_A_QUERY]


def rank_after(submission: Submission) -> tuple[str, int | None]:
    """The board that a result is for, and its player's rank there. None if it does not count."""
    name = LIVE if submission.is_live and submission.status == Submission.Status.ACCEPTED else OPEN
    if (
        not (submission.is_ranked and submission.challenge)
        or submission.status == Submission.Status.DISQUALIFIED
    ):
        return name, None
    board = Leaderboard(submission.challenge, name)
    best = board.best_of(submission.player)
    return name, board.rank_of(best) if best else None
