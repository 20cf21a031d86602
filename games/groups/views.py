"""The pages that list, join and show groups."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.accounts.auth import account_required, require_organiser
from games.accounts.models import Player
from games.accounts.players import viewer
from games.common.answers import answer
from games.common.links import link_to, qr_response
from games.common.refusals import Refused

from . import groups, members
from .access import organised_group, own_group
from .models import Group
from .posting import bad_form, organiser_and_group, posted_id


def my_groups(request: HttpRequest) -> HttpResponse:
    refusal = None
    if request.method == "POST":
        player = viewer(request)
        if player is None or player.is_guest:
            return redirect_to_login(request.path)
        try:
            return redirect(groups.create(player, request.POST.get("name", "")))
        except Refused as error:
            refusal = error
    return _groups_page(request, refusal)


@never_cache
@account_required
def join(request: HttpRequest, player: Player) -> HttpResponse:
    """Following the link joins nothing: the player is asked first."""
    try:
        group = members.group_to_join(player, request.GET.get("code", ""))
    except Refused as error:
        return _groups_page(request, error)
    refusal = None
    if request.method == "POST":
        try:
            members.join(player, group, request.POST.get("id", ""))
        except Refused as error:
            refusal = error
        else:
            messages.success(request, f"You are in {group}.")
            return redirect(group)
    context = {"group": group, "is_member": group.has(player), "has_roster": group.roster.exists()}
    return answer(request, "groups/join.html", context, refusal)


@never_cache
def group_page(request: HttpRequest, code: str) -> HttpResponse:
    player, refusal = viewer(request), None
    group = own_group(player, code)
    assert player is not None
    if request.method == "POST":
        try:
            messages.success(request, _act(request, player, group))
        except Refused as error:
            refusal = error
        else:
            return redirect(group if group.has(player) else "groups")
    return answer(request, "groups/group.html", _group_context(request, player, group), refusal)


@never_cache
@require_safe
def join_qr(request: HttpRequest, code: str) -> HttpResponse:
    return qr_response(_join_link(request, organised_group(viewer(request), code)))


def delete_group(request: HttpRequest, code: str) -> HttpResponse:
    player, group = organiser_and_group(request, code)
    refusal = None
    if request.method == "POST":
        try:
            groups.delete(player, group, request.POST.get("name", ""))
        except Refused as error:
            refusal = error
        else:
            messages.success(request, f"{group} is deleted.")
            return redirect("groups")
    return answer(request, "groups/delete.html", {"group": group}, refusal)


def _groups_page(request: HttpRequest, refusal: Refused | None) -> HttpResponse:
    player = viewer(request)
    context: dict[str, Any] = {}
    if player and not player.is_guest:
        own = player.group_memberships.select_related("group").annotate(size=Count("group__memberships"))
        context["memberships"] = own.order_by("-pk")
        try:
            require_organiser(player)
        except Refused as error:
            context["why_not_organise"] = error.message
    return answer(request, "groups/groups.html", context, refusal)


def _act(request: HttpRequest, player: Player, group: Group) -> str:
    """Says what was done."""
    member = posted_id(request, "member") or 0
    match request.POST.get("action"):
        case "leave":
            members.leave(player, group)
            return f"You have left {group}."
        case "rename":
            groups.rename(player, group, request.POST.get("name", ""))
            return "The group is renamed."
        case "code":
            groups.change_join_code(player, group)
            return "The join code is changed. The old code and link no longer work."
        case "remove":
            members.remove(player, group, member)
            return "They are removed. To keep them out, change the join code."
        case "promote":
            members.set_organiser(player, group, member, True)
            return "They are an organiser now."
        case "demote":
            members.set_organiser(player, group, member, False)
            return "They are no longer an organiser."
    raise bad_form()


def _group_context(request: HttpRequest, player: Player, group: Group) -> dict[str, Any]:
    is_organiser = group.is_run_by(player)
    memberships = group.memberships.select_related("player__pupil").order_by(
        "-is_organiser", "player__name_key"
    )
    shown = [each for each in memberships if each.player.is_active or is_organiser]
    names = dict(group.roster.values_list("player", "name")) if is_organiser else {}
    member = request.POST.get("member", "")
    return {
        "group": group,
        "is_organiser": is_organiser,
        "members": [(each, names.get(each.player_id, "")) for each in shown],
        "refused_member": next((each for each in shown if str(each.player_id) == member), None),
        "events": group.events.order_by("-starts_at"),
        "link": _join_link(request, group) if is_organiser else "",
        "may_leave": not group.pupils.filter(player=player).exists(),
    }


def _join_link(request: HttpRequest, group: Group) -> str:
    return link_to(request, f"{reverse('join-group')}?code={group.join_code}")
