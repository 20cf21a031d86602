"""Making, copying and editing an event."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from games.accounts.auth import account_required, require_organiser
from games.accounts.models import Player
from games.common import codes
from games.common.answers import answer
from games.common.refusals import Refused
from games.groups.models import Group

from .. import access, organising
from ..forms import EventForm, blank_event
from ..models import Event
from ..problems import Wanted


@require_http_methods(["GET", "HEAD", "POST"])
@account_required
def new_event(request: HttpRequest, player: Player) -> HttpResponse:
    """`?kind=` chooses the form, `?copy=` fills it in from another event, and `?group=` sets it for a group."""
    require_organiser(player)
    like = access.organised_event(player, request.GET["copy"]) if "copy" in request.GET else None
    kind = like.kind if like else request.GET.get("kind", "")
    event = blank_event(kind if kind in Event.Kind.values else Event.Kind.CONTEST, like)
    group = Group.objects.filter(code=codes.as_stored(request.GET.get("group", ""))).first()
    if group and group.is_run_by(player):
        event.group, event.allows_guests = group, False
    form = EventForm(request.POST or None, player, event, _wanted_in(like) if like else [])
    form.expect_as_in(like)

    def create() -> None:
        organising.create(player, form.edited(), form.wanted(), form.cleaned_data.get("entrants") or 1)

    return _answer(request, form, create)


@require_http_methods(["GET", "HEAD", "POST"])
@account_required
def edit_event(request: HttpRequest, player: Player, code: str) -> HttpResponse:
    event = access.organised_event(player, code)
    form = EventForm(request.POST or None, player, event, _wanted_in(event))
    form.expect_as_in(event)

    def save() -> None:
        # A form that was opened before the start still has its problems, which must not be dropped in silence.
        is_changed = form.wanted() not in ([], _wanted_in(event))
        wanted = form.wanted() if form.has_problems or is_changed else None
        organising.edit(player, form.edited(), wanted, form.cleaned_data.get("entrants") or 1)
        messages.success(request, "Your changes are saved.")

    return _answer(request, form, save)


def _answer(request: HttpRequest, form: EventForm, act: Callable[[], None]) -> HttpResponse:
    refusal = Refused("bad_request", "The form has mistakes.", 422) if form.errors else None
    if form.is_valid():
        try:
            act()
        except Refused as error:
            form.add_error(None, error.message)
            refusal = error
        else:
            return redirect(form.event)
    return answer(
        request, "events/form.html", {"form": form, "event": form.event, "kinds": Event.Kind}, refusal
    )


def _wanted_in(event: Event) -> list[Wanted]:
    return [Wanted(*row) for row in event.problems.values_list("given", "points")]
