"""The trainer's page and Rush's."""

from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from games.accounts.models import Player
from games.accounts.players import viewer
from games.common.answers import answer
from games.common.paging import paged
from games.common.refusals import Refused
from games.groups.access import own_group
from games.hanoi import Puzzle
from games.hanoi.describe import spec_of

from .exercises import INSPECTIONS, RULES, read_exercise
from .history import history_of, kind_of
from .models import MOST_MISSES, Rush
from .rush_boards import RushBoard
from .splits import split_sizes


@require_safe
@ensure_csrf_cookie
def train(request: HttpRequest) -> HttpResponse:
    """With no query, the kind that the player trained last. With `?history`, only that part."""
    player, refusal = viewer(request), None
    query = {name: str(value) for name, value in request.GET.items()} or _last_query(player)
    try:
        exercise = read_exercise(player, query)
    except Refused as error:
        query, refusal = {}, error
        exercise = read_exercise(player, query)
    context = {"history": history_of(player, exercise.kind) if player else {}}
    if "history" in request.GET:
        return render(request, "training/history.html", context)
    own = (
        {name: query.get(name, "") for name in ("replay", "move")}
        if "replay" in query
        else exercise.kind.query
    )
    choices = {"rules": RULES, "inspections": INSPECTIONS, "split_sizes": split_sizes(exercise.kind.disks)}
    shown = {
        "exercise": exercise,
        "retry": own if "replay" in own else None,
        "spec": spec_of(exercise.puzzle),
        "query": urlencode(own | {"inspection": exercise.inspection}),
    }
    return answer(request, "training/train.html", context | choices | shown, refusal)


@require_safe
@ensure_csrf_cookie
def rush(request: HttpRequest) -> HttpResponse:
    player, code = viewer(request), request.GET.get("group", "")
    group = own_group(player, code) if code else None
    board = RushBoard(request.GET.get("period", "today"), group)
    entries, page = paged(request, board.entries)
    own = board.best_of(player) if player else None
    is_shown = any(each == own for _, each in entries)
    context = {
        "spec": spec_of(Puzzle.undealt({"disks": 3, "random": True})),
        "length_ms": round(settings.HANOI_RUSH_SECONDS * 1000),
        "most_misses": MOST_MISSES,
        "board": board,
        "entries": entries,
        "page": page,
        "group": group,
        "own": own,
        "own_rank": board.rank_of(own) if own and not is_shown else None,
        "best": RushBoard().best_of(player) if player else None,
    }
    return render(request, "training/rush.html", context)


@require_safe
def rush_card(request: HttpRequest, pk: int) -> HttpResponse:
    """How the viewer's own Rush went."""
    played = get_object_or_404(Rush, pk=pk, player=request.user.pk or 0)
    today = RushBoard("today")
    best, todays_best = RushBoard().best_of(played.player), today.best_of(played.player)
    context: dict[str, Any] = {
        "rush": played,
        "best": best,
        "todays_best": todays_best,
        "rank": today.rank_of(todays_best) if todays_best else None,
        "steps": played.steps.all(),
    }
    return render(request, "training/rush_card.html", context)


def _last_query(player: Player | None) -> dict[str, str]:
    last = player.drills.exclude(preset="").order_by("pk").last() if player else None
    return kind_of(last).query if last else {}
