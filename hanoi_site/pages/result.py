"""One result, and how it ranks."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.accounts.players import viewer
from games.play import fair_play, policy
from leaderboard.rankings import Leaderboard, rank_after

from .daily import share_text


@require_safe
def result(request: HttpRequest, pk: int) -> HttpResponse:
    """With `?card`, only the part that the play page shows over the board."""
    player = viewer(request)
    submission = policy.visible_submission(player, pk)
    board, rank = rank_after(submission)
    best = Leaderboard(submission.challenge, board).best_of(submission.player) if rank else None
    par = policy.shown_par(submission.puzzle, submission.challenge)
    context = {
        "submission": submission,
        "challenge": submission.challenge,
        "board": board,
        "rank": rank,
        "is_best": best and best.submission_id == submission.pk,
        "may_report": policy.may_report(player, submission),
        "is_own": player == submission.player,
        "par": par,
        "excess": submission.moves - par.moves if par.moves else None,
        "efficiency": par.efficiency(submission.moves),
        "explanation": fair_play.explanation(submission),
        "share": share_text(request, submission)
        if submission.challenge.day and player == submission.player
        else "",
    }
    return render(
        request,
        "pages/result_card.html" if "card" in request.GET else "pages/result.html",
        context,
    )
