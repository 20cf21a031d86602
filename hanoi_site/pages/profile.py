"""A player's public page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.accounts.players import viewer
from games.events.players import places_of
from games.groups.access import known_player

from ..profiles import profile_of


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    player = known_player(viewer(request), name)
    facts = profile_of(player)
    live = {best["puzzle"]: best["moves"] for best in facts["bests"] if best["board"] == "live"}
    bests = [
        best
        for best in facts["bests"]
        if best["board"] == "live" or best["moves"] != live.get(best["puzzle"])
    ]
    charted = sorted(
        (best for best in bests if len(best["times_ms"]) > 1), key=lambda best: -len(best["times_ms"])
    )
    charts = [
        *(
            {"title": f"{r['name']} rating", "values": r["history"]}
            for r in facts["ratings"]
            if len(r["history"]) > 1
        ),
        *(
            {"title": f"{b['title']}, seconds", "values": [ms / 1000 for ms in b["times_ms"]]}
            for b in charted[:4]
        ),
    ]
    return render(
        request,
        "pages/profile.html",
        {"profile": facts, "bests": bests, "charts": charts, "places": places_of(player, viewer(request))},
    )
