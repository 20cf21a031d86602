"""Who is still there, judged by whose socket is open."""

from collections.abc import Collection
from datetime import timedelta

from django.conf import settings
from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.accounts.models import Player
from games.common import sql
from games.common.sightings import touch
from games.common.transactions import locked

from . import rounds
from .changes import changing
from .members import settle_host
from .models import Member, Race, Room
from .news import tell_room

_SLICE = 200


def arrive(player: Player, room_id: int) -> None:
    """A member who was away has a socket open again."""
    with changing(room_id) as change:
        if member := change.member_of(player):
            change.set_member(member, is_away=False, seen_at=timezone.now())
            settle_host(change)


def depart(player: Player, room_id: int) -> bool:
    """Their page has closed, which withdraws an offer of a rematch. A quick match's rematch goes on without them.

    Returns whether anyone is waiting for one. A feed can't say: another process's news may be on its way.
    """
    with changing(room_id) as change:
        if member := change.member_of(player):
            is_away = member.is_away or change.room.kind != Room.Kind.PRIVATE
            change.set_member(member, is_ready=False, is_away=is_away, seen_at=timezone.now())
    return bool(sql.rows("SELECT 1 FROM races_member WHERE room_id = %s AND is_ready LIMIT 1", room_id))


def mark_present(member_ids: Collection[int]) -> None:
    ids = sorted(member_ids)
    for first in range(0, len(ids), _SLICE):
        touch(Member.objects.filter(pk__in=ids[first : first + _SLICE]))


def notice_absences() -> None:
    """An absent player keeps their place in a race until its time limit, but not the host's role."""
    cutoff = timezone.now() - timedelta(seconds=settings.HANOI_AWAY_SECONDS)
    absent = Member.objects.filter(room__is_closed=False, is_away=False, has_left=False, seen_at__lt=cutoff)
    for room_id in set(absent.values_list("room", flat=True)):
        with changing(room_id) as change:
            for member in absent.filter(room=room_id):
                change.set_member(member, is_away=True, is_ready=False)
            settle_host(change)
        if change.room.kind == Room.Kind.QUICK:
            rounds.start_if_ready(room_id)
    _close_idle_rooms()


def _close_idle_rooms() -> None:
    cutoff = timezone.now() - timedelta(seconds=settings.HANOI_ROOM_IDLE_SECONDS)
    idle = Room.objects.filter(
        ~Exists(Member.objects.filter(room=OuterRef("pk"), seen_at__gte=cutoff)),
        ~Exists(Race.objects.filter(room=OuterRef("pk"), finished_at=None)),
        is_closed=False,
    )
    while ids := list(idle.values_list("pk", flat=True)[:_SLICE]):
        with locked():
            idle.filter(pk__in=ids).update(is_closed=True)
            for room_id in ids:
                tell_room(room_id)
