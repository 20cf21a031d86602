"""Hiding pupils from public pages and showing them, which reaches their rooms and leaderboards."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games.common.refusals import Refused
from games.common.transactions import exclusively
from games.groups import pupils
from games.groups.posting import organiser_and_group, posted_id
from games.groups.roster_views import show_roster
from games.races import members
from leaderboard import bests


@never_cache
@require_POST
def hide_or_show(request: HttpRequest, code: str) -> HttpResponse:
    organiser, group = organiser_and_group(request, code)
    is_hidden = request.POST.get("action") != "show"
    try:
        with exclusively():
            changed = pupils.set_hidden(organiser, group, is_hidden, posted_id(request, "member"))
            for player in changed:
                members.show_again(player)
                bests.follow_hiding.request(player.pk, wait=len(changed) == 1)
    except Refused as refusal:
        return show_roster(request, group, refusal)
    done = "Hidden from public pages." if is_hidden else "Shown on public pages."
    messages.success(request, done)
    if len(changed) > 1:
        messages.success(request, "The leaderboards will follow shortly.")
    return redirect("roster", group.code)
