"""Replays."""

from functools import partial

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.accounts.allowances import payer_of
from games.accounts.paid_jobs import run_for
from games.accounts.players import viewer
from games.common import workers
from games.common.refusals import Refused
from games.hanoi import Puzzle
from games.hanoi.analysis import analyse_packed
from games.hanoi.describe import spec_of
from games.hanoi.solvers.classic import places_of, plan_between

from . import policy
from .models import Submission

MAX_ANALYSED_MOVES = 20_000
MAX_SIDE_BY_SIDE = 8
_MAX_GRAPH_DISKS = 6


def _replay_page(request: HttpRequest, submissions: list[Submission]) -> HttpResponse:
    context = {
        "first": submissions[0],
        "shown": [
            (
                run,
                policy.shown_par(run.puzzle, run.challenge),
                policy.may_report(viewer(request), run),
                not policy.why_no_ghost(run),
            )
            for run in submissions
        ],
        "runs": [
            {"id": run.pk, "spec": spec_of(run.puzzle.engine), "times": run.times} for run in submissions
        ],
    }
    return render(request, "play/replay.html", context)


@require_safe
def replay(request: HttpRequest, pk: int) -> HttpResponse:
    return _replay_page(request, [policy.watchable_submission(viewer(request), pk)])


@require_safe
def side_by_side(request: HttpRequest) -> HttpResponse:
    ids = request.GET.get("ids", "").split(",")
    if len(ids) > MAX_SIDE_BY_SIDE or not all(pk.isdecimal() and len(pk) < 19 for pk in ids):
        raise Refused("bad_request", f"Give up to {MAX_SIDE_BY_SIDE} replays, as ?ids=12,13.", 400)
    return _replay_page(request, [policy.watchable_submission(viewer(request), int(pk)) for pk in ids])


@require_safe
def replay_moves(request: HttpRequest, pk: int) -> HttpResponse:
    """Sent as it is stored: zlib is what HTTP calls deflate."""
    log = bytes(policy.watchable_submission(viewer(request), pk).log)
    return HttpResponse(log, "application/octet-stream", headers={"Content-Encoding": "deflate"})


@require_safe
def analysis(request: HttpRequest, pk: int) -> HttpResponse:
    submission = policy.watchable_submission(viewer(request), pk)
    puzzle = submission.puzzle.engine
    try:
        policy.require_distances(viewer(request), puzzle)
    except Refused as refusal:
        return JsonResponse({"unavailable": refusal.message})
    if submission.moves > MAX_ANALYSED_MOVES:
        return JsonResponse({"unavailable": f"Runs of up to {MAX_ANALYSED_MOVES:,} moves are analysed."})
    job = partial(analyse_packed, puzzle, submission.packed)
    found = run_for(payer_of(request), workers.quick, job, key=("analysis", pk)).result()
    if found is None:
        return JsonResponse({"unavailable": "This puzzle has too many positions for exact distances."})
    mistakes = [mistake._asdict() for mistake in found.mistakes]
    return JsonResponse({"distances": found.distances, "mistakes": mistakes, "best": _best_path(puzzle)})


def _best_path(puzzle: Puzzle) -> list[tuple[int, int]] | None:
    """For the graph of positions, which only the small classic puzzles have."""
    if not (
        puzzle.rules.is_unrestricted and puzzle.rules.tower_count == 3 and puzzle.disks <= _MAX_GRAPH_DISKS
    ):
        return None
    if not puzzle.rules.is_tidy(puzzle.start):
        return None
    return list(plan_between(places_of(puzzle.start), places_of(puzzle.goal)).stream())
