"""The front page: a welcome for a newcomer, and the way on for someone who has played."""

from typing import Any

from django.db.models import Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from games.accounts.models import Player
from games.accounts.players import viewer
from games.events.models import Event
from games.learn.lessons import demonstration
from games.play.models import Source
from games.play.progress import next_challenge, own_bests
from games.puzzles.models import Challenge
from games.races.ghosts import tries_at
from games.races.pools import POOLS
from games.training.rush_boards import RushBoard
from leaderboard.leaders import recent_records

from .cards import cards_for
from .daily import todays_context

_FIRST_GAME, _USUAL_GAME = "classic-3", "classic-5"
_LISTED = 5


@require_safe
@ensure_csrf_cookie
def home(request: HttpRequest) -> HttpResponse:
    player = viewer(request)
    has_played = player is not None and player.submissions.exists()
    events = Event.objects.listed_for(player).filter(finished_at=None, closes_at__gt=timezone.now())
    context = {
        **(_way_on(player) if player and has_played else _welcome()),
        **todays_context(request),
        "has_played": has_played,
        "pools": POOLS,
        "events": events.order_by("starts_at")[:_LISTED],
        "records": recent_records(_LISTED),
    }
    return render(request, "pages/home.html", context)


def _welcome() -> dict[str, Any]:
    plain = Challenge.objects.open().curated().filter(attempt_limit=None)
    named = plain.in_bulk([_FIRST_GAME, _USUAL_GAME], field_name="slug")
    return {
        "first": named.get(_FIRST_GAME) or plain.first(),
        "is_guided": _FIRST_GAME in named,
        "usual": named.get(_USUAL_GAME),
        "demo": demonstration(5),
    }


def _way_on(player: Player) -> dict[str, Any]:
    bests = own_bests(player)
    curated = Challenge.objects.open().curated().with_par()
    running = player.attempts.under_way().filter(source=Source.SOLO, move_count__gt=0)
    unfinished = curated.filter(pk__in=running.values("challenge")).first()
    onward = unfinished or next_challenge(bests, _latest_solved(player))
    return {
        "card": cards_for([onward], bests)[onward.pk] if onward else None,
        "is_unfinished": unfinished is not None,
        "best_rush": RushBoard().best_of(player),
        "tries": tries_at(player.submissions.all(), _LISTED),
    }


def _latest_solved(player: Player) -> Challenge | None:
    runs = player.submissions.filter(challenge__in=Challenge.objects.curated()).order_by("-pk")
    return Challenge.objects.filter(pk=Subquery(runs.values("challenge")[:1])).first()
