"""What is known about one player."""

from typing import Any

from games.accounts.models import Player
from games.common.periods import ALL_TIME
from games.play import policy
from games.play.averages import average_of
from games.play.progress import collections_for, own_bests
from games.puzzles.models import Challenge
from games.races.pools import POOLS
from leaderboard import unstored
from leaderboard.models import BOARDS, LIVE, Best
from leaderboard.streaks import streak_of

_CHARTED = 100
_MOST_BESTS = 400


def profile_of(player: Player) -> dict[str, Any]:
    bests = _best_rows(player)
    return {
        "name": player.username,
        "is_hidden": player.is_hidden,
        "is_bot": player.is_bot,
        "joined": player.date_joined,
        "points": _points(player, bests),
        "streak": streak_of(player),
        "bests": _bests(player, bests[:_MOST_BESTS]),
        "collections": [
            {k: c[k] for k in ("slug", "title", "solved", "total")}
            for c in collections_for(own_bests(player))
        ],
        "ratings": ratings_of(player),
        "races": recent_races(player, 10),
    }


def recent_races(player: Player, most: int | None) -> list[dict[str, Any]]:
    seats = player.seats.filter(race__finished_at__isnull=False).select_related("race__room").order_by("-pk")
    return [
        {
            "title": seat.race.title,
            # A private room's code is its key, so it is not given away here.
            "code": seat.race.room.code if seat.race.room.kind == "quick" else None,
            "at": seat.race.finished_at,
            **{
                name: getattr(seat, name)
                for name in ("place", "outcome", "moves", "time_ms", "rating_change")
            },
            "submission": seat.submission_id,
        }
        for seat in seats[:most]
    ]


def _best_rows(player: Player) -> list[Best]:
    visible = Challenge.objects.visible()
    if player.is_hidden:
        rows = [best for board in BOARDS for best in unstored.bests_of(player, board, visible)]
        return sorted(rows, key=lambda best: (best.challenge.is_custom, best.challenge_id, best.board))
    stored = player.bests.filter(period=ALL_TIME, challenge__in=visible)
    stored = stored.select_related("challenge__puzzle").defer("challenge__puzzle__plan")
    return list(
        stored.order_by("challenge__is_custom", "challenge__day", "challenge_id", "board")[:_MOST_BESTS]
    )


def _points(player: Player, bests: list[Best]) -> dict[str, float]:
    if not player.is_hidden:
        return {total.board: total.points for total in player.totals.all()}
    boards = {best.board for best in bests}
    return {board: sum(best.score for best in bests if best.board == board) / 1000 for board in boards}


def _bests(player: Player, shown: list[Best]) -> list[dict[str, Any]]:
    times: dict[int | None, list[int]] = {}
    runs = player.submissions.filter(is_live=True, status="accepted", challenge__isnull=False).order_by("-pk")
    for challenge_id, time_ms in reversed(runs.values_list("challenge_id", "time_ms")[:5000]):
        times.setdefault(challenge_id, []).append(time_ms or 0)
    bests = []
    pars = policy.shown_pars([row.challenge for row in shown])
    for row in shown:
        own = times.get(row.challenge_id, []) if row.board == LIVE else []
        bests.append(
            {
                "puzzle": row.challenge.slug,
                "title": row.challenge.title,
                "board": row.board,
                "moves": row.moves,
                "efficiency": pars[row.challenge_id].efficiency(row.moves),
                "stars": 0
                if row.challenge.is_custom or row.challenge.day
                else pars[row.challenge_id].stars(row.moves),
                "time_ms": row.time_ms if row.board == LIVE else None,
                "average_of_five_ms": average_of(5, own),
                "times_ms": own[-_CHARTED:],
                "submission": row.submission_id,
            }
        )
    return bests


def ratings_of(player: Player) -> list[dict[str, Any]]:
    history: dict[str, list[int]] = {}
    seats = player.seats.filter(rating_after__isnull=False).order_by("-race__finished_at")
    for pool, rating in reversed(seats.values_list("race__room__pool", "rating_after")[:1000]):
        history.setdefault(pool, []).append(rating or 0)
    return [
        {
            "pool": rating.pool,
            "name": POOLS[rating.pool].name,
            "rating": rating.value,
            "provisional": rating.is_provisional,
            "races": rating.races,
            "history": history.get(rating.pool, [])[-_CHARTED:],
        }
        for rating in player.ratings.order_by("pool")
    ]
