"""The site-wide tables of overall points and of ratings. On each, a tie goes to the first there."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

from django.db.models import Q, QuerySet

from games.accounts.models import Player
from games.common.refusals import Refused
from games.races.models import SETTLED_SIGMA, Rating
from games.races.pools import POOLS
from games.races.skill import shown_rating

from .models import BOARDS, Total
from .places import NEIGHBOURS

Row = dict[str, Any]


class Table(ABC):
    COLUMNS: ClassVar[tuple[str, ...]]  # After rank and player.

    @abstractmethod
    def count(self) -> int: ...

    @abstractmethod
    def entries(self, offset: int, limit: int) -> list[Row]: ...

    @abstractmethod
    def rank_of(self, player: Player) -> int | None: ...

    def around(self, player: Player, rank: int) -> list[Row]:
        """The row of a player with this rank, and its neighbours."""
        return self.entries(max(rank - 1 - NEIGHBOURS, 0), 2 * NEIGHBOURS + 1)

    def _named(self, rows: list[tuple[Any, ...]], offset: int) -> list[Row]:
        """From rows of a player's id and COLUMNS."""
        players: dict[int, tuple[str, bool]] = {}
        for first in range(0, len(rows), 900):
            chosen = Player.objects.filter(pk__in=[row[0] for row in rows[first : first + 900]])
            players |= {
                pk: (name, is_bot) for pk, name, is_bot in chosen.values_list("pk", "username", "is_bot")
            }
        return [
            dict(zip(("rank", "player", "is_bot", *self.COLUMNS), (rank, *players[pk], *values), strict=True))
            for rank, (pk, *values) in enumerate(rows, offset + 1)
            if pk in players
        ]


def require_board(board: str) -> None:
    if board not in BOARDS:
        raise Refused("no_such_board", "`board` is live or open.", 400)


class Overall(Table):
    COLUMNS = ("points",)

    def __init__(self, board: str) -> None:
        require_board(board)
        self._board = board
        self._rows = Total.objects.filter(board=board, score__gt=0)

    def count(self) -> int:
        return self._rows.count()

    def entries(self, offset: int, limit: int) -> list[Row]:
        rows = self._rows.order_by("-score", "reached_by").values_list("player_id", "score")[
            offset : offset + limit
        ]
        return self._named([(pk, score / 1000) for pk, score in rows], offset)

    def rank_of(self, player: Player) -> int | None:
        own = player.totals.filter(board=self._board).first()
        if not (own and own.score):
            return None
        everyone = Total.objects.filter(board=self._board)
        ahead = (
            everyone.filter(score__gt=own.score),
            everyone.filter(score=own.score, reached_by__lt=own.reached_by),
        )
        return 1 + sum(rows.count() for rows in ahead)

    def around(self, player: Player, rank: int) -> list[Row]:
        """Found from the player's own row: an offset would walk past everyone above them again."""
        own = self._rows.filter(player=player).first()
        if own is None:
            return []
        rows = self._rows.values_list("player_id", "score")
        tied = rows.filter(score=own.score)
        above = _nearest(
            tied.filter(reached_by__lt=own.reached_by).order_by("-reached_by"),
            rows.filter(score__gt=own.score).order_by("score", "-reached_by"),
        )
        below = _nearest(
            tied.filter(reached_by__gt=own.reached_by).order_by("reached_by"),
            rows.filter(score__lt=own.score).order_by("-score", "reached_by"),
        )
        shown = [*reversed(above), (player.pk, own.score), *below]
        return self._named([(pk, score / 1000) for pk, score in shown], rank - 1 - len(above))


def _nearest(tied: QuerySet[Total, Any], others: QuerySet[Total, Any]) -> list[tuple[int, int]]:
    found = list(tied[:NEIGHBOURS])
    return found + list(others[: NEIGHBOURS - len(found)])


class Ratings(Table):
    COLUMNS = ("rating", "provisional", "races")

    def __init__(self, pool: str, among: QuerySet[Rating] | None = None) -> None:
        if pool not in POOLS:
            raise Refused("no_such_pool", f"The pools are {', '.join(POOLS)}.", 404)
        if among is None:
            among = Rating.objects.exclude(player__in=Player.objects.filter(is_hidden=True))
        self._rows = among.filter(pool=pool)

    def count(self) -> int:
        return self._rows.count()

    def entries(self, offset: int, limit: int) -> list[Row]:
        rows = self._rows.order_by("-mu", "reached_at", "player_id")[offset : offset + limit]
        return self._named(
            [(r.player_id, shown_rating(r.mu), r.sigma > SETTLED_SIGMA, r.races) for r in rows], offset
        )

    def rank_of(self, player: Player) -> int | None:
        own = self._rows.filter(player=player).first()
        if own is None:
            return None
        earlier = Q(reached_at__lt=own.reached_at) | Q(reached_at=own.reached_at, player__lt=player.pk)
        return self._rows.filter(Q(mu__gt=own.mu) | Q(earlier, mu=own.mu)).count() + 1
