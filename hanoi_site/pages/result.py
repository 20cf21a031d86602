"""One result, and how it ranks."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.accounts.services import viewer
from games.play import access
from leaderboard.boards import Board, rank_after

from .daily import share_text


@require_safe
def result(request: HttpRequest, pk: int) -> HttpResponse:
    """With `?card`, only the part that the play page shows over the board."""
    player = viewer(request)
    submission = access.visible_submission(player, pk)
    board, rank = rank_after(submission)
    best = Board(submission.challenge, board).best_of(submission.player) if rank else None
    stored = submission.challenge.puzzle
    context = {
        "submission": submission,
        "challenge": submission.challenge,
        "board": board,
        "rank": rank,
        "is_best": best and best.submission_id == submission.pk,
        "is_own": player == submission.player,
        "excess": submission.moves - stored.par if stored.par else None,
        "share": share_text(request, submission)
        if submission.challenge.day and player == submission.player
        else "",
    }
    return render(
        request,
        "pages/result_card.html" if "card" in request.GET else "pages/result.html",
        context,
    )
