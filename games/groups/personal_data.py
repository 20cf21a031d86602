"""What groups hold about one player: for their download, and for when their account is deleted."""

from typing import Any

from games.accounts.models import Player

from .members import has_other_organisers
from .models import Group


def data_of(player: Player) -> dict[str, Any]:
    """A row that they have only claimed may be someone else's, so it is left out."""
    groups = [
        {
            "name": membership.group.name,
            "code": membership.group.code,
            "is_organiser": membership.is_organiser,
            "joined": membership.joined_at,
            "given_id": membership.given_id,
        }
        for membership in player.group_memberships.select_related("group").order_by("pk")
    ]
    rows = player.roster_rows.filter(is_claimed=False).select_related("group")
    return {
        "groups": groups,
        "roster_rows": [{"group": row.group.name, "name": row.name, "id": row.student_id} for row in rows],
    }


def forget(player: Player) -> None:
    """Call inside `exclusively`."""
    player.roster_rows.filter(is_claimed=False).delete()
    player.roster_rows.update(player=None, is_claimed=False, account_name="")
    for membership in player.group_memberships.select_related("group"):
        was_last_organiser = membership.is_organiser and not has_other_organisers(membership)
        membership.delete()
        if was_last_organiser:
            _hand_on(membership.group)


def _hand_on(group: Group) -> None:
    """To its earliest member. Nobody chose them, so they get neither real names nor pupils' passwords."""
    heir = group.memberships.filter(player__is_active=True, player__pupil=None).order_by("pk").first()
    if heir is None:
        group.delete()
        return
    group.roster.all().delete()
    group.pupils.update(group=None)
    group.memberships.update(given_id="")
    group.memberships.filter(pk=heir.pk).update(is_organiser=True)
