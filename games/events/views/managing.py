"""The organiser's controls, for the event and for one entrant, and a curator's."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_POST

from games.accounts.auth import account_required
from games.accounts.models import Player
from games.accounts.players import viewer
from games.common.answers import answer
from games.common.refusals import Refused
from games.races.rooms import find_room

from .. import access, forms, organising, problems, sequels, stewarding
from ..models import Entry, Event
from .given import given, unknown_action

_STATUSES = {
    "remove": Entry.Status.REMOVED,
    "disqualify": Entry.Status.DISQUALIFIED,
    "reinstate": Entry.Status.ENTERED,
}
_MOST_RUNS = 200


@require_http_methods(["GET", "HEAD", "POST"])
@account_required
def manage(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    """With `projector`, a button on the projector's page goes back there."""
    event, refusal = access.organised_event(player, code), None
    if request.method == "POST":
        try:
            onward = _manage(request, player, event)
        except Refused as error:
            refusal = error
        else:
            if "projector" in request.POST:
                return redirect("event-projector", (onward or event).code)
            if onward:
                return redirect(onward)
            return redirect("manage-event", code) if event.pk else redirect("events")
    entries = event.entries.select_related("player").defer("cells", "shown_cells").order_by("number")
    names = stewarding.real_names(event)
    context = {
        "event": event,
        "entries": [(entry, names.get(entry.player_id)) for entry in entries],
        "problems": problems.listed(event),
        "shortages": problems.shortages(event),
    }
    return answer(request, "events/manage.html", context, refusal)


@require_http_methods(["GET", "HEAD", "POST"])
def entrant(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    """One entrant's runs, which others see once nothing about a contest is kept back."""
    player = viewer(request)
    event = (access.organised_event if request.method == "POST" else access.find_event)(player, code)
    entry, refusal = stewarding.find_entry(event, pk), None
    is_organiser = event.is_run_by(player)
    is_insider = is_organiser or (player is not None and entry.player == player)
    if not is_insider and (event.hides_table or entry.status == Entry.Status.REMOVED):
        raise Refused("no_such_entrant", "This event shows no such entrant.", 404)
    if request.method == "POST":
        try:
            _steward(request, entry)
        except Refused as error:
            refusal = error
        else:
            return redirect(request.path)
    shows_runs = is_insider or not event.is_contest or event.is_settled
    runs = (
        stewarding.runs_of(entry)
        .select_related("trial__problem", "seat__race")
        .defer("trial__problem__starts")
    )
    context = {
        "event": event,
        "entry": entry,
        "name": str(entry) if is_insider else entry.name_in(event),
        "is_organiser": is_organiser,
        "real_name": stewarding.real_names(event).get(entry.player_id) if is_organiser else None,
        "runs": runs.order_by("-pk")[:_MOST_RUNS] if shows_runs else None,
    }
    return answer(request, "events/entrant.html", context, refusal)


@require_POST
@account_required
def curate(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    if not player.is_curator:
        raise Refused("not_curator", "Only curators feature events.", 403)
    event = access.find_event(player, code)
    organising.curate(event.pk, **given(forms.Curation, request))
    messages.success(request, "The listing is saved.")
    return redirect(event)


@require_POST
@account_required
def knockout_from_room(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    return redirect(sequels.knockout_from_room(player, find_room(code), given(forms.Top, request)["top"]))


def _manage(request: HttpRequest, player: Player, event: Event) -> Event | None:
    """The event to go on to, if any."""
    match request.POST.get("action"):
        case "start":
            organising.start_now(event.pk)
            return event
        case "end":
            organising.end_now(event.pk)
            return event
        case "knockout":
            return sequels.knockout_from_event(player, event, given(forms.Top, request)["top"])
        case "cancel":
            organising.cancel(event.pk)
            messages.success(request, "The event is cancelled.")
            event.pk = None
        case "add time":
            organising.add_time(event.pk, given(forms.Minutes, request)["minutes"])
            messages.success(request, "The time is added.")
        case "notice":
            organising.post_notice(event.pk, text := given(forms.Notice, request)["notice"])
            messages.success(
                request, "Everyone can see your notice." if text else "The notice is taken down."
            )
        case "lift one" | "lift all" as action:
            organising.lift_freeze(event.pk, whole=action == "lift all")
        case _:
            raise unknown_action()
    return None


def _steward(request: HttpRequest, entry: Entry) -> None:
    action = request.POST.get("action", "")
    if action in _STATUSES:
        stewarding.set_status(entry, _STATUSES[action])
    elif action == "extra time":
        stewarding.give_extra_time(entry, given(forms.Minutes, request)["minutes"])
        messages.success(request, "Their extra time is saved.")
    elif action == "count":
        stewarding.count_held_run(entry, given(forms.Run, request)["run"])
    else:
        raise unknown_action()
