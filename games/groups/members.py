"""Joining and leaving a group, and who organises it."""

from django.conf import settings

from games.accounts.allowances import player_key, spend
from games.accounts.models import Player
from games.common.codes import as_stored
from games.common.refusals import Refused
from games.common.transactions import locked

from . import roster
from .access import lock_of, organising
from .models import MAX_ID, Group, Membership
from .text import tidy


def group_to_join(player: Player, join_code: str) -> Group:
    spend("joins", player_key(player))
    typed = "".join(join_code.replace("-", " ").split())
    if group := Group.objects.filter(join_code=as_stored(typed)).first():
        return group
    raise Refused("no_such_group", "No group has this join code. It may have been changed.", 404)


def join(player: Player, group: Group, given_id: str = "") -> None:
    """The answer is the same whether or not the id is on the roster."""
    given_id = tidy(given_id)
    if len(given_id) > MAX_ID:
        raise Refused("bad_id", f"An id has up to {MAX_ID} characters.", 400)
    with locked(lock_of(group)):
        if not Group.objects.filter(pk=group.pk, join_code=group.join_code).exists():
            raise Refused("no_such_group", "This join code has just been changed.", 404)
        if not group.has(player):
            require_room(group, 1)
            group.memberships.create(player=player)
        if given_id:
            group.memberships.filter(player=player).update(given_id=given_id)
            group.roster.filter(player=player, is_claimed=True).update(player=None, is_claimed=False)
        roster.link_claims(group, group.memberships.filter(player=player))


def require_room(group: Group, newcomers: int) -> None:
    most = settings.HANOI_GROUP_MEMBERS
    if group.member_count() + newcomers > most:
        raise Refused("full", f"A group may have {most:,} members.")


def leave(player: Player, group: Group) -> None:
    """Their roster row stays linked, so that the grade sheet keeps what they scored."""
    with locked(lock_of(group)):
        if group.pupils.filter(player=player).exists():
            raise Refused("pupil", "Your account belongs to this group. Ask its organiser.", 403)
        membership = _membership(group, player.pk)
        _require_another_organiser(membership)
        membership.delete()


def remove(organiser: Player, group: Group, player_id: int) -> None:
    with organising(organiser, group):
        membership = _membership(group, player_id)
        _require_another_organiser(membership)
        group.roster.filter(player=player_id).update(player=None, is_claimed=False, account_name="")
        membership.delete()


def set_organiser(organiser: Player, group: Group, player_id: int, is_organiser: bool) -> None:
    with organising(organiser, group):
        membership = _membership(group, player_id)
        if not is_organiser:
            _require_another_organiser(membership)
        elif membership.player.is_pupil:
            raise Refused("pupil", "A pupil's account can't organise.", 403)
        membership.is_organiser = is_organiser
        membership.save(update_fields=["is_organiser"])


def has_other_organisers(membership: Membership) -> bool:
    others = membership.group.memberships.exclude(pk=membership.pk)
    return others.filter(is_organiser=True, player__is_active=True).exists()


def _membership(group: Group, player_id: int) -> Membership:
    if membership := group.memberships.filter(player=player_id).first():
        return membership
    raise Refused("no_such_member", "They are no longer in this group.", 404)


def _require_another_organiser(membership: Membership) -> None:
    if membership.is_organiser and not has_other_organisers(membership):
        raise Refused("last_organiser", "A group needs an organiser. Make someone else one first.")
