"""The front page, the lists of puzzles, and each puzzle's own pages."""

from io import BytesIO
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.accounts.limits import spender
from games.accounts.refusals import Refused
from games.accounts.services import player_or_new_guest, viewer
from games.hanoi import Puzzle
from games.hanoi.describe import spec_of
from games.play import access, results
from games.play.formats import clock
from games.play.models import Submission
from games.puzzles import par
from games.puzzles.catalogue import (
    custom_challenge,
    is_withheld,
    read_puzzle,
    todays_daily,
    visible_challenge,
)
from games.puzzles.models import Challenge
from games.races.pools import POOLS
from games.races.rivals import PACERS
from games.sandbox.lessons import demonstration

from ..boards import Board, rank_after
from ..profiles import collections_for, solved_by
from ..tables import streak_of
from .boards import board_context
from .paging import paged

_FIRST_GAME = "classic-5"
_LONGEST_LIVE_PAR = 5000
_BASES = [("", "Work it out"), ("0", "0"), ("1", "1")]


class LogForm(forms.Form):
    log = forms.CharField(
        required=False,
        strip=False,
        label="Paste a move log",
        widget=forms.Textarea({"rows": 10, "spellcheck": "false", "placeholder": "1-3\n1-2\n3-2\n…"}),
    )
    file = forms.FileField(required=False, allow_empty_file=True, label="Or choose a file")
    tower_base = forms.TypedChoiceField(
        required=False, choices=_BASES, coerce=int, empty_value=None, label="First tower's number"
    )
    disk_base = forms.TypedChoiceField(
        required=False, choices=_BASES, coerce=int, empty_value=None, label="Smallest disk's number"
    )


@require_safe
@ensure_csrf_cookie
def home(request: HttpRequest) -> HttpResponse:
    plain = Challenge.objects.open().curated().filter(attempt_limit=None)
    first = plain.filter(slug=_FIRST_GAME).first() or plain.first()
    player = viewer(request)
    context = {
        "first": first,
        "demo": demonstration(5),
        "pools": POOLS,
        "streak": streak_of(player) if player else 0,
    }
    return render(request, "leaderboard/home.html", context)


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
    return render(request, "leaderboard/puzzles.html", context)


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
    return render(request, "leaderboard/puzzle.html", context)


@require_POST
def custom_puzzle(request: HttpRequest) -> HttpResponse:
    choice = read_puzzle(request.POST.get("puzzle", ""))
    if isinstance(choice, Puzzle):
        stored = par.store(par.dealt(choice, spender(request)), spender(request))
        if stored.status == "unsolvable":
            raise Refused("unsolvable", "This puzzle has no solution, so it can't be ranked.", 422)
        choice = custom_challenge(stored)
    return redirect(choice)


@require_http_methods(["GET", "HEAD", "POST"])
def submit(request: HttpRequest, slug: str) -> HttpResponse:
    challenge = visible_challenge(slug)
    access.require_start(viewer(request), challenge)
    form = LogForm(request.POST, request.FILES) if request.method == "POST" else LogForm()
    context: dict[str, Any] = {"challenge": challenge, "form": form, "spec": spec_of(challenge.puzzle.engine)}
    if not form.is_valid():
        return render(request, "leaderboard/submit.html", context)
    given = form.cleaned_data
    stream = given["file"] if given["file"] is not None else BytesIO(given["log"].encode(errors="replace"))
    upload = results.Upload(stream, False, given["tower_base"], given["disk_base"])
    try:
        verdict, submission = results.submit(player_or_new_guest(request), challenge, upload)
    except Refused as refusal:
        # Shown on the form, so that what was pasted is not lost.
        response = render(
            request, "leaderboard/submit.html", context | {"problem": refusal.message}, status=refusal.status
        )
        if refusal.retry_after:
            response["Retry-After"] = refusal.retry_after
        return response
    if submission:
        return redirect("result", submission.pk)
    return render(request, "leaderboard/submit.html", context | {"problem": verdict.message}, status=422)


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
        "share": _share_text(request, submission)
        if submission.challenge.day and player == submission.player
        else "",
    }
    return render(
        request,
        "leaderboard/result_card.html" if "card" in request.GET else "leaderboard/result.html",
        context,
    )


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
        "share": _share_text(request, own) if own else "",
        "attempts_left": access.attempts_left(player, today),
        "archive": [(challenge, first_runs.get(challenge.pk)) for challenge in shown if challenge != today],
        "streak": streak_of(player) if player else 0,
        "page": page,
    }
    return render(request, "leaderboard/daily.html", context)


def _usual_board(challenge: Challenge) -> str:
    return "open" if (challenge.puzzle.par or 0) > _LONGEST_LIVE_PAR else "live"


def _share_text(request: HttpRequest, submission: Submission) -> str:
    """It gives nothing of the puzzle away."""
    stored = submission.challenge.puzzle
    filled = int(10 * (submission.efficiency or 0))
    practice = "" if submission.is_ranked else " (practice)"
    return (
        f"Hanoi daily {submission.challenge.day}{practice}\n{'🟩' * filled}{'⬜' * (10 - filled)}\n"
        f"{submission.moves} moves (par {stored.par}) in {clock(submission.time_ms)}\n"
        f"{request.build_absolute_uri('/daily/')}"
    )
