"""The front page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from games.accounts.players import viewer
from games.learn.lessons import demonstration
from games.puzzles.models import Challenge
from games.races.pools import POOLS
from leaderboard.tables import streak_of

_FIRST_GAME = "classic-5"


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
    return render(request, "pages/home.html", context)
