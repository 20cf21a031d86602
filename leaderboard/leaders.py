"""Across challenges: who leads each, the latest records, and where one player stands."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import OuterRef, Subquery

from games.accounts.models import Player
from games.common import sql
from games.common.periods import ALL_TIME
from games.puzzles.models import Challenge

from .models import LIVE, ORDER, Best, Record

_RANKS = """
    SELECT challenge.slug, own.board, 1 + (SELECT COUNT(*) FROM leaderboard_standing other
        WHERE other.challenge_id = own.challenge_id AND other.board = own.board AND other.period = own.period
        AND (other.moves, other.time_ms, other.submission_id) < (own.moves, own.time_ms, own.submission_id))
    FROM leaderboard_standing own JOIN puzzles_challenge challenge ON challenge.id = own.challenge_id
    WHERE own.player_id = %s AND own.period = %s AND NOT challenge.is_custom AND challenge.day IS NULL
"""


class Leader(NamedTuple):
    player: str
    moves: int
    time_ms: int | None


def leaders_of(challenges: Collection[Challenge], board: str) -> dict[int, Leader]:
    rows = Best.objects.filter(challenge=OuterRef("pk"), board=board, period=ALL_TIME).order_by(*ORDER)
    chosen = Challenge.objects.filter(pk__in=[challenge.pk for challenge in challenges])
    firsts = Best.objects.filter(pk__in=chosen.values(first=Subquery(rows.values("pk")[:1])))
    return {
        pk: Leader(name, moves, time_ms if board == LIVE else None)
        for pk, name, moves, time_ms in firsts.values_list(
            "challenge", "player__username", "moves", "time_ms"
        )
    }


def recent_records(most: int) -> list[Record]:
    """The latest on each curated challenge."""
    records = Record.objects.filter(
        challenge__in=Challenge.objects.visible().curated(), submission__is_servers_own=False
    )
    records = records.select_related("challenge", "submission__player").defer(
        "submission__log", "submission__times"
    )
    latest: dict[int, Record] = {}
    for record in records.order_by("-submission_id", "board")[: 10 * most]:
        latest.setdefault(record.challenge_id, record)
    return list(latest.values())[:most]


def ranks_of_player(player: Player) -> dict[tuple[str, str], int]:
    """By a curated challenge's slug, and board."""
    return {(slug, board): rank for slug, board, rank in sql.rows(_RANKS, player.pk, ALL_TIME)}
