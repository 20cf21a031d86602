from typing import Any
from urllib.parse import urlsplit

from django.db.models.functions import Length
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from games.accounts.players import player_or_new_guest
from games.common import codes
from games.common.links import link_to, qr_response
from games.hanoi.presets import PRESETS
from games.hanoi.urls import query_of
from games.puzzles.catalogue import read_puzzle
from games.puzzles.models import Challenge

from . import rooms
from .models import MAX_SEATS, Room
from .pools import POOLS, pool_puzzle
from .rivals import PACERS

_MOST_PAR_DIGITS = 4  # Longer solutions are for programs.


def puzzle_choices() -> dict[str, list[tuple[str, str]]]:
    challenges = Challenge.objects.open().curated().alias(digits=Length("puzzle__par_text"))
    challenges = challenges.filter(digits__lte=_MOST_PAR_DIGITS)
    scrambles = [
        (query_of({"disks": n, **PRESETS["scramble"].config}), f"Scramble, {n} disks") for n in range(4, 8)
    ]
    return {"Challenges": list(challenges.values_list("slug", "title")), "A new deal each round": scrambles}


@require_safe
@ensure_csrf_cookie
def races(request: HttpRequest) -> HttpResponse:
    if code := request.GET.get("code", "").strip():
        is_events = len(code) == codes.EVENT_LENGTH and codes.as_stored(code)
        return redirect("event", code.upper()) if is_events else redirect(rooms.find_room(code))
    return render(
        request, "races/races.html", {"pools": POOLS, "pacers": PACERS, "choices": puzzle_choices()}
    )


@require_POST
def new_race(request: HttpRequest) -> HttpResponse:
    """A private room; or with `rival`, a race against a ghost or a pacer."""
    pool = request.POST.get("pool")
    choice = pool_puzzle(pool) if pool else read_puzzle(request.POST.get("puzzle", ""))
    player = player_or_new_guest(request)
    if "rival" in request.POST:
        return redirect(rooms.open_practice(player, choice, request.POST["rival"][:10]))
    return redirect(rooms.open_private(player, choice, MAX_SEATS, starts_itself=False))


@require_safe
@ensure_csrf_cookie
def race(request: HttpRequest, code: str) -> HttpResponse:
    room = rooms.find_room(code)
    context: dict[str, Any] = {"room": room, "link": link_to(request, room.get_absolute_url())}
    if "projector" in request.GET:
        return render(request, "races/projector.html", context | {"site": urlsplit(context["link"]).netloc})
    choices = puzzle_choices() if room.kind == Room.Kind.PRIVATE else {}
    return render(request, "races/race.html", context | {"choices": choices})


@require_safe
def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    return qr_response(link_to(request, rooms.find_room(code).get_absolute_url()))
