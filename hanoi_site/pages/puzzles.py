"""The lists of puzzles, and each puzzle's own page."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from games.accounts.limits import spender
from games.accounts.services import viewer
from games.common.refusals import Refused
from games.hanoi import Puzzle
from games.hanoi.describe import spec_of
from games.play import access
from games.play.progress import collections_for, solved_by
from games.puzzles import par
from games.puzzles.catalogue import (
    custom_challenge,
    is_withheld,
    read_puzzle,
    visible_challenge,
)
from games.puzzles.models import Challenge
from games.races.rivals import PACERS
from leaderboard.boards import Board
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
    engine, board = (
        challenge.puzzle.engine,
        Board(challenge, request.GET.get("board", _usual_board(challenge))),
    )
    context = {
        **board_context(request, board, board.entries(0, 10)),
        "spec": spec_of(engine, hide_start=not access.may_see_start(player, challenge)),
        "attempts_left": access.attempts_left(player, challenge) if challenge.is_open else None,
        "withheld": is_withheld(engine),
        "query": "" if challenge.is_sealed else engine.to_query(),
        "pacers": PACERS,
        "is_for_programs": _usual_board(challenge) == "open",
    }
    return render(request, "pages/puzzle.html", context)


@require_POST
def custom_puzzle(request: HttpRequest) -> HttpResponse:
    choice = read_puzzle(request.POST.get("puzzle", ""))
    if isinstance(choice, Puzzle):
        stored = par.store(par.dealt(choice, spender(request)), spender(request))
        if stored.status == "unsolvable":
            raise Refused("unsolvable", "This puzzle has no solution, so it can't be ranked.", 422)
        choice = custom_challenge(stored)
    return redirect(choice)


def _usual_board(challenge: Challenge) -> str:
    return "open" if (challenge.puzzle.par or 0) > _LONGEST_LIVE_PAR else "live"
