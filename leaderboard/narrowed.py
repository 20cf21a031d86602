"""Leaderboards narrowed to a group, hidden pupils and all. A group is small, so each is worked out when asked for."""

from collections import Counter
from collections.abc import Collection, Iterator
from functools import cached_property

from django.db.models import QuerySet

from games.accounts.models import Player
from games.groups.access import own_group
from games.groups.models import Group
from games.play.models import Submission
from games.puzzles.models import Challenge
from games.races.models import Rating

from .bests import Mark, best_runs, eligible, records_among, runs_of
from .leaders import Leader, leaders_of
from .models import LIVE
from .places import NEIGHBOURS
from .rankings import Entry, Leaderboard
from .streaks import Streaks, dailies_among
from .tables import Overall, Ratings, Row, Table, require_board
from .unstored import all_time_bests


def chosen_group(player: Player | None, code: str) -> Group | None:
    return own_group(player, code) if code else None


def board_for(group: Group | None, challenge: Challenge, name: str, period: str = "all") -> Leaderboard:
    return GroupLeaderboard(group, challenge, name, period) if group else Leaderboard(challenge, name, period)


def overall_for(group: Group | None, board: str) -> Table:
    return GroupOverall(group, board) if group else Overall(board)


def ratings_for(group: Group | None, pool: str) -> Table:
    return Ratings(pool, Rating.objects.filter(player__in=_members(group)) if group else None)


def streaks_for(group: Group | None) -> Table:
    if group is None:
        return Streaks()
    return Streaks(dailies_among(Submission.objects.filter(player__in=_members(group))))


def leaders_for(group: Group | None, challenges: Collection[Challenge], board: str) -> dict[int, Leader]:
    if group is None:
        return leaders_of(challenges, board)
    order = ("-moves", "-time_ms", "-pk") if board == LIVE else ("-moves", "-pk")
    runs = _runs(group, board).filter(challenge__in=challenges).order_by(*order)
    rows = runs.values_list("challenge", "player__username", "moves", "time_ms")
    return {pk: Leader(name, moves, time_ms if board == LIVE else None) for pk, name, moves, time_ms in rows}


class GroupLeaderboard(Leaderboard):
    def __init__(self, group: Group, challenge: Challenge, name: str, period: str) -> None:
        super().__init__(challenge, name, period)
        self._runs = list(runs_of(_runs(group, name).filter(challenge=challenge), name))
        bests = best_runs(self._runs).items()
        self._bests = {player: best.run for (player, key), best in bests if key == self._key.period}

    @cached_property
    def _ids(self) -> list[int]:
        return [mark.submission_id for mark in sorted(self._bests.values())]

    def count(self) -> int:
        return len(self._ids)

    def entries(self, offset: int, limit: int) -> list[Entry]:
        return self._entries(self._ids[offset : offset + limit], offset + 1)

    def everything(self) -> Iterator[Entry]:
        return iter(self._entries(self._ids, 1))

    def best_of(self, player: Player) -> Mark | None:
        return self._bests.get(player.pk)

    def rank_of(self, run: Mark) -> int:
        return 1 + sum(mark < run for mark in self._bests.values())

    def around(self, run: Mark) -> list[Entry]:
        rank = self.rank_of(run)
        offset = max(rank - 1 - NEIGHBOURS, 0)
        return self.entries(offset, rank + NEIGHBOURS - offset)

    def records(self, most: int = 500) -> list[Entry]:
        records = records_among(run for run, _, _ in self._runs)
        return self._entries([record.submission_id for record in reversed(records)][:most], 1)


class GroupOverall(Table):
    COLUMNS = Overall.COLUMNS

    def __init__(self, group: Group, board: str) -> None:
        require_board(board)
        self._scores: Counter[int] = Counter()
        reached_by: dict[int, int] = {}
        for best in all_time_bests(_runs(group, board), board):
            if best.score:
                self._scores[best.player_id] += best.score
                reached_by[best.player_id] = max(reached_by.get(best.player_id, 0), best.scored_by)
        self._players = sorted(self._scores, key=lambda pk: (-self._scores[pk], reached_by[pk]))

    def count(self) -> int:
        return len(self._players)

    def entries(self, offset: int, limit: int) -> list[Row]:
        shown = self._players[offset : offset + limit]
        return self._named([(pk, self._scores[pk] / 1000) for pk in shown], offset)

    def rank_of(self, player: Player) -> int | None:
        return self._players.index(player.pk) + 1 if player.pk in self._scores else None


def _members(group: Group) -> QuerySet[Player]:
    return Player.objects.filter(group_memberships__group=group, is_active=True)


def _runs(group: Group, board: str) -> QuerySet[Submission]:
    return eligible(board).filter(player__in=_members(group))
