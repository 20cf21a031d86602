"""Today's daily, and the archive."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.accounts.players import viewer
from games.common.formats import clock
from games.common.paging import paged
from games.play import policy
from games.play.models import Submission
from games.puzzles.catalogue import (
    todays_daily,
)
from games.puzzles.models import Challenge
from leaderboard.tables import streak_of


@require_safe
def daily(request: HttpRequest) -> HttpResponse:
    today, player = todays_daily(), viewer(request)
    dailies = Challenge.objects.visible().with_par().filter(day__isnull=False).order_by("-day")
    shown, page = paged(request, lambda offset, limit: list(dailies[offset : offset + limit]))
    runs = (
        player.submissions.filter(challenge__in=[*shown, today], is_live=True).defer("log") if player else []
    )
    first_runs = {run.challenge_id: run for run in sorted(runs, key=lambda run: -run.pk)}
    own = first_runs.get(today.pk)
    context = {
        "today": today,
        "own": own,
        "share": share_text(request, own) if own else "",
        "attempts_left": policy.attempts_left(player, today),
        "archive": [(challenge, first_runs.get(challenge.pk)) for challenge in shown if challenge != today],
        "streak": streak_of(player) if player else 0,
        "page": page,
    }
    return render(request, "pages/daily.html", context)


def share_text(request: HttpRequest, submission: Submission) -> str:
    """It gives nothing of the puzzle away."""
    par = policy.shown_par(submission.puzzle, submission.challenge)
    filled = int(10 * (par.efficiency(submission.moves) or 0))
    practice = "" if submission.is_ranked else " (practice)"
    return (
        f"Hanoi daily {submission.challenge.day}{practice}\n{'🟩' * filled}{'⬜' * (10 - filled)}\n"
        f"{submission.moves} moves (par {par.moves}) in {clock(submission.time_ms)}\n"
        f"{request.build_absolute_uri('/daily/')}"
    )
