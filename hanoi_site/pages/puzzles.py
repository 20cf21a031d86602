"""The lists of puzzles, and each puzzle's own page."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from games.accounts.allowances import payer_of
from games.accounts.players import viewer
from games.common.refusals import Refused
from games.hanoi import Puzzle
from games.play import policy
from games.play.progress import collections_for, solved_by
from games.puzzles import storage
from games.puzzles.catalogue import (
    custom_challenge,
    read_puzzle,
    visible_challenge,
)
from games.puzzles.models import Challenge
from games.races.rivals import PACERS
from leaderboard.rankings import Leaderboard
from leaderboard.views import board_context

_LONGEST_LIVE_PAR = 5000


@require_safe
def puzzles(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    player = viewer(request)
    collections = [c for c in collections_for(player) if slug in (None, c["slug"])]
    if slug and not collections:
        raise Http404
    if not slug:
        others = Challenge.objects.visible().curated().with_par().filter(archived=False, entries=None)
        collections.insert(0, {"title": "From the curators", "challenges": list(others)})
    if tag := request.GET.get("tag"):
        for collection in collections:
            collection["challenges"] = [c for c in collection["challenges"] if tag in c.tag_list]
    shown = [collection for collection in collections if collection["challenges"]]
    context = {"collections": shown, "solved": solved_by(player), "single": bool(slug), "tag": tag}
    return render(request, "pages/puzzles.html", context)


@require_safe
@ensure_csrf_cookie
def puzzle(request: HttpRequest, slug: str) -> HttpResponse:
    challenge, player = visible_challenge(slug), viewer(request)
    is_for_programs = (policy.shown_par(challenge.puzzle, challenge).moves or 0) > _LONGEST_LIVE_PAR
    board = Leaderboard(challenge, request.GET.get("board", "open" if is_for_programs else "live"))
    secrets = policy.PageSecrets.of(player, challenge)
    context = {
        **board_context(request, board, board.entries(0, 10)),
        **vars(secrets),
        "query": challenge.puzzle.engine.to_query() if secrets.offers_sandbox else "",
        "pacers": PACERS,
        "is_for_programs": is_for_programs,
    }
    return render(request, "pages/puzzle.html", context)


@require_POST
def custom_puzzle(request: HttpRequest) -> HttpResponse:
    choice = read_puzzle(request.POST.get("puzzle", ""))
    if isinstance(choice, Puzzle):
        stored = storage.deal_and_store(choice, payer_of(request))
        if stored.status == "unsolvable":
            raise Refused("unsolvable", "This puzzle has no solution, so it can't be ranked.", 422)
        choice = custom_challenge(stored)
    return redirect(choice)
