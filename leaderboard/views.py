"""The pages of leaderboards and tables."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.accounts.players import viewer
from games.common.paging import paged
from games.groups.models import Group
from games.puzzles.catalogue import visible_challenge
from games.puzzles.models import Challenge
from games.races.pools import POOLS

from .models import LIVE, OPEN
from .narrowed import board_for, chosen_group, leaders_for, overall_for, ratings_for, streaks_for
from .rankings import RECORDS_SHOWN, TOP, Entry, Leaderboard

_MOST_LISTED = 60


def board_context(request: HttpRequest, board: Leaderboard, entries: list[Entry]) -> dict[str, Any]:
    """Some rows of a board, and the viewer's own neighbourhood if that is not among them."""
    player = viewer(request)
    own = board.best_of(player) if player else None
    is_shown = own is None or any(entry.submission == own.submission_id for entry in entries)
    return {
        "challenge": board.challenge,
        "board": board,
        "par": board.par,
        "entries": entries,
        "around": board.around(own) if own and not is_shown else [],
        "own_submission": own and own.submission_id,
    }


@require_safe
def puzzle_board(request: HttpRequest, slug: str) -> HttpResponse:
    """With `?top`, only the short table of the puzzle's own page, for clients that fetch it on `changed`."""
    group = chosen_group(viewer(request), request.GET.get("group", ""))
    board = board_for(
        group, visible_challenge(slug), request.GET.get("board", "live"), request.GET.get("period", "all")
    )
    if "top" in request.GET:
        return render(
            request, "leaderboard/top_board.html", board_context(request, board, board.entries(0, TOP))
        )
    entries, page = paged(request, board.entries)
    context = board_context(request, board, entries) | _group_context(request, group)
    return render(
        request,
        "leaderboard/board.html",
        context | {"page": page, "records": board.records(RECORDS_SHOWN)},
    )


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    shown, pool = request.GET.get("table", "live"), request.GET.get("pool", next(iter(POOLS)))
    player = viewer(request)
    group = chosen_group(player, request.GET.get("group", ""))
    if shown == "ratings":
        table = ratings_for(group, pool)
    else:
        table = streaks_for(group) if shown == "streaks" else overall_for(group, shown)
    entries, page = paged(request, table.entries)
    rank = table.rank_of(player) if player else None
    is_shown = rank is None or any(entry["rank"] == rank for entry in entries)
    listed = Challenge.objects.visible().curated().filter(archived=False).order_by("pk")[:_MOST_LISTED]
    challenges = [challenge for challenge in listed if shown == OPEN or not challenge.is_hunt]
    leaders = leaders_for(group, challenges, OPEN if shown == OPEN else LIVE)
    context = {
        "shown": shown,
        "pool": pool,
        "pools": POOLS,
        "entries": entries,
        "around": table.around(player, rank) if player and rank and not is_shown else [],
        "own_rank": rank,
        "page": page,
        "api": {"ratings": f"ratings/{pool}?", "streaks": "streaks?"}.get(shown, f"standings?board={shown}&"),
        "challenges": [(challenge, leaders.get(challenge.pk)) for challenge in challenges],
    }
    return render(request, "leaderboard/leaderboard.html", context | _group_context(request, group))


def _group_context(request: HttpRequest, group: Group | None) -> dict[str, Any]:
    """A public table spends no query on the viewer's groups. A group's own page links to its tables."""
    own = Group.objects.filter(memberships__player=viewer(request)).order_by("name") if group else []
    return {"group": group, "groups": own}
