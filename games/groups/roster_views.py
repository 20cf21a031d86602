"""An organiser's pages for the roster and for sign-in cards. They hold real names, so none is cached."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache

from games.accounts.models import Player
from games.common.answers import answer
from games.common.links import link_to
from games.common.refusals import Refused

from . import cards, pupils, roster, roster_file, roster_import
from .models import Group, RosterRow
from .posting import bad_form, organiser_and_group, posted_id


@never_cache
def roster_page(request: HttpRequest, code: str) -> HttpResponse:
    player, group = organiser_and_group(request, code)
    if request.method != "POST":
        return show_roster(request, group, None)
    try:
        return _act_on_roster(request, player, group)
    except Refused as refusal:
        return show_roster(request, group, refusal)


@never_cache
def row_page(request: HttpRequest, code: str, row_id: int) -> HttpResponse:
    player, group = organiser_and_group(request, code)
    row, refusal = roster.row_of(group, row_id), None
    if request.method == "POST":
        try:
            return _act_on_row(request, player, group, row)
        except Refused as error:
            refusal = error
    context = {
        "group": group,
        "row": row,
        "typed": request.POST if "name" in request.POST else {"name": row.name, "id": row.student_id},
        "free": roster.unlinked(group, group.memberships.all()),
        "is_managed": row.player_id and pupils.managed(group, row.player_id).exists(),
        "key": cards.new_key(),
    }
    return answer(request, "groups/row.html", context, refusal)


def show_roster(request: HttpRequest, group: Group, refusal: Refused | None) -> HttpResponse:
    rows = list(group.roster.select_related("player"))
    managed = [pupil.player for pupil in pupils.managed(group)]
    context = {
        "group": group,
        "rows": rows,
        "claims": [row for row in rows if row.is_claimed and row.player_id],
        "without_account": sum(not row.player_id and not row.account_name for row in rows),
        "awaited": sum(not row.player_id and bool(row.account_name) for row in rows),
        "member_ids": set(group.memberships.values_list("player", flat=True)),
        "pupil_ids": {player.pk for player in managed},
        "hidden": sum(player.is_hidden for player in managed),
        "unlinked": roster.unlinked(group, group.memberships.filter(is_organiser=False)),
        "make_key": cards.new_key(),
        "reset_key": cards.new_key(),
        "most_rows": settings.HANOI_GROUP_MEMBERS,
        "most_kib": roster_file.MAX_BYTES // 1024,
    }
    return answer(request, "groups/roster.html", context, refusal)


def _act_on_roster(request: HttpRequest, player: Player, group: Group) -> HttpResponse:
    key = request.POST.get("key", "")
    match request.POST.get("action"):
        case "preview":
            return _preview(request, group)
        case "import":
            plan = roster_import.store(player, group, roster_file.read(request.POST.get("text", "")))
            new, changed = len(plan.rows("new")), len(plan.rows("changed"))
            messages.success(request, f"The roster is saved: {new:,} new, {changed:,} changed.")
        case "confirm":
            roster.confirm_claims(player, group, request.POST.get("claims", "").split())
            messages.success(request, "The links are confirmed.")
        case "make":
            rows = group.roster.all() if "awaited" in request.POST else group.roster.filter(account_name="")
            return _cards_page(request, group, pupils.make_accounts(player, group, key, rows))
        case "reset":
            made = pupils.reset_passwords(player, group, key, posted_id(request, "member"))
            return _cards_page(request, group, made)
        case _:
            raise bad_form()
    return redirect("roster", group.code)


def _act_on_row(request: HttpRequest, player: Player, group: Group, row: RosterRow) -> HttpResponse:
    key = request.POST.get("key", "")
    match request.POST.get("action"):
        case "save":
            name, student_id = request.POST.get("name", ""), request.POST.get("id", "")
            roster.edit(player, group, row.pk, name, student_id, posted_id(request, "member"))
            messages.success(request, "The row is saved.")
        case "delete":
            roster.delete_row(player, group, row.pk)
            messages.success(request, f"{row.name} is off the roster.")
        case "make":
            made = pupils.make_accounts(player, group, key, group.roster.filter(pk=row.pk))
            return _cards_page(request, group, made)
        case "reset":
            return _cards_page(request, group, pupils.reset_passwords(player, group, key, row.player_id or 0))
        case _:
            raise bad_form()
    return redirect("roster", group.code)


def _preview(request: HttpRequest, group: Group) -> HttpResponse:
    upload = request.FILES.get("file")
    text = (
        roster_file.text_of(upload.read(roster_file.MAX_BYTES + 1))
        if upload
        else request.POST.get("text", "")
    )
    if not text.strip():
        raise Refused("bad_roster", "Choose a file that has some rows, or paste them.", 422)
    file = roster_file.read(text)
    plan = roster_import.plan(group, file)
    context = {
        "group": group,
        "plan": plan,
        "headings": file.headings,
        "has_ids": any(line.student_id for line in file.lines),
        "counts": {change: len(plan.rows(change)) for change in ("new", "changed", "same")},
        "text": text.replace("\0", ""),
    }
    return answer(request, "groups/preview.html", context, None)


def _cards_page(request: HttpRequest, group: Group, made: list[pupils.Card]) -> HttpResponse:
    context = {"group": group, "cards": made, "address": link_to(request, reverse("groups"))}
    return answer(request, "groups/cards.html", context, None)
