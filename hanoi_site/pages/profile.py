"""A player's public page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.accounts.models import Player
from games.accounts.players import viewer
from games.events.players import places_of
from games.groups.access import known_player
from games.play.models import Source, Submission
from games.play.progress import own_bests, stars_on
from games.puzzles.models import Challenge
from games.races.ghosts import tries_at
from games.training.rush_boards import RushBoard
from leaderboard.leaders import ranks_of_player
from leaderboard.models import BOARDS
from leaderboard.tables import Overall

from ..profiles import profile_of

_LISTED = 8


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    player = known_player(viewer(request), name)
    facts = profile_of(player)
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
    ranks = ranks_of_player(player)
    context = {
        "profile": facts,
        "bests": [best | {"rank": ranks.get((best["puzzle"], best["board"]))} for best in bests],
        "charts": charts,
        "places": places_of(player, viewer(request)),
        "overall_ranks": {board: Overall(board).rank_of(player) for board in BOARDS},
        "records": [best for best in facts["bests"] if ranks.get((best["puzzle"], best["board"])) == 1],
        "stars": _stars_of(player),
        "runs": _recent_runs(player),
        "best_rush": RushBoard().best_of(player),
        "tries": tries_at(player.submissions.all(), _LISTED) if player == viewer(request) else [],
    }
    return render(request, "pages/profile.html", context)


def _stars_of(player: Player) -> int:
    bests = own_bests(player)
    return sum(
        stars_on(challenge, bests)
        for challenge in Challenge.objects.visible().with_par().filter(pk__in=bests)
    )


def _recent_runs(player: Player) -> list[Submission]:
    """An event's may be a secret, and training would crowd the rest out."""
    runs = player.submissions.filter(challenge__in=Challenge.objects.visible()).exclude(source=Source.EVENT)
    runs = (
        runs.exclude(status=Submission.Status.DISQUALIFIED).select_related("challenge").defer("log", "times")
    )
    return list(runs.order_by("-pk")[:_LISTED])
