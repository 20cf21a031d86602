"""Leaderboard pages, profiles and a player's own data."""

import json
import zipfile
from io import BytesIO
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.accounts.auth import account_required
from games.accounts.limits import player_key, spend
from games.accounts.models import Player
from games.accounts.services import viewer
from games.puzzles.catalogue import visible_challenge
from games.puzzles.models import Challenge
from games.races.pools import POOLS

from .. import profiles
from ..boards import NEIGHBOURS, Board, Entry
from ..tables import Overall, Ratings, Streaks, Table
from .paging import paged


def board_context(request: HttpRequest, board: Board, entries: list[Entry]) -> dict[str, Any]:
    """Some rows of a board, and the viewer's own neighbourhood if that is not among them."""
    player = viewer(request)
    own = board.best_of(player) if player else None
    is_shown = own is None or any(entry.submission == own.submission_id for entry in entries)
    return {
        "challenge": board.challenge,
        "board": board,
        "entries": entries,
        "around": board.around(own) if own and not is_shown else [],
        "own_submission": own and own.submission_id,
    }


@require_safe
def puzzle_board(request: HttpRequest, slug: str) -> HttpResponse:
    """With `?top`, only the short table of the puzzle's own page."""
    board = Board(visible_challenge(slug), request.GET.get("board", "live"), request.GET.get("period", "all"))
    if "top" in request.GET:
        return render(
            request, "leaderboard/top_board.html", board_context(request, board, board.entries(0, 10))
        )
    entries, page = paged(request, board.entries)
    context = board_context(request, board, entries)
    return render(
        request,
        "leaderboard/board.html",
        context | {"page": page, "records": board.records(10)},
    )


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    shown, pool = request.GET.get("table", "live"), request.GET.get("pool", next(iter(POOLS)))
    table: Table = (
        Ratings(pool) if shown == "ratings" else Streaks() if shown == "streaks" else Overall(shown)
    )
    entries, page = paged(request, table.entries)
    player = viewer(request)
    rank = table.rank_of(player) if player else None
    is_shown = rank is None or any(entry["rank"] == rank for entry in entries)
    context = {
        "shown": shown,
        "pool": pool,
        "pools": POOLS,
        "entries": entries,
        "around": []
        if is_shown or not rank
        else table.entries(max(rank - 1 - NEIGHBOURS, 0), 2 * NEIGHBOURS + 1),
        "own_rank": rank,
        "page": page,
        "api": {"ratings": f"ratings/{pool}?", "streaks": "streaks?"}.get(shown, f"standings?board={shown}&"),
        "challenges": Challenge.objects.visible().curated().filter(archived=False).order_by("pk")[:60],
    }
    return render(request, "leaderboard/leaderboard.html", context)


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    facts = profiles.profile_of(profiles.listed_player(name))
    live = {best["puzzle"]: best["moves"] for best in facts["bests"] if best["board"] == "live"}
    bests = [
        best
        for best in facts["bests"]
        if best["board"] == "live" or best["moves"] != live.get(best["puzzle"])
    ]
    charted = sorted(
        (best for best in bests if len(best["times_ms"]) > 1), key=lambda best: -len(best["times_ms"])
    )
    charts = [
        *(
            {"title": f"{r['name']} rating", "values": r["history"]}
            for r in facts["ratings"]
            if len(r["history"]) > 1
        ),
        *(
            {"title": f"{b['title']}, seconds", "values": [ms / 1000 for ms in b["times_ms"]]}
            for b in charted[:4]
        ),
    ]
    return render(request, "leaderboard/profile.html", {"profile": facts, "bests": bests, "charts": charts})


@require_safe
@account_required
def download_data(request: HttpRequest, player: Player) -> HttpResponse:
    spend("solver_seconds", player_key(player), 30)
    data: dict[str, Any] = profiles.personal_data(player) | {"submissions": []}
    file = BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for pk in player.submissions.order_by("pk").values_list("pk", flat=True):
            facts, log = profiles.submission_data(player, pk)
            data["submissions"].append(facts)
            archive.writestr(f"logs/{pk}.txt", log)
        archive.writestr("account.json", json.dumps(data, cls=DjangoJSONEncoder, indent=1))
    headers = {"Content-Disposition": 'attachment; filename="hanoi-data.zip"'}
    return HttpResponse(file.getvalue(), "application/zip", headers=headers)
