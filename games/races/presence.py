"""Who is still there, judged by whose socket is open."""

from collections.abc import Collection
from datetime import timedelta

from django.conf import settings
from django.db.models import Max
from django.utils import timezone

from games.accounts.models import Player
from games.common.transactions import serialized

from . import rounds
from .members import close_if_quiet, next_host, pass_host
from .models import Member, Room
from .news import tell_room


def arrive(room: Room, player: Player) -> None:
    """A member's socket has opened."""
    with serialized():
        if room.members.filter(player=player, is_away=True).update(is_away=False):
            tell_room(room.pk)
        room.members.filter(player=player).update(seen_at=timezone.now())
    rounds.start_if_ready(room.pk)


def mark_present(member_ids: Collection[int]) -> None:
    ids = list(member_ids)
    for first in range(0, len(ids), 500):
        with serialized():
            Member.objects.filter(pk__in=ids[first : first + 500]).update(seen_at=timezone.now())


def notice_absences() -> None:
    """An absent player keeps their place in a race until its time limit, but not the host's role."""
    now = timezone.now()
    cutoff = now - timedelta(seconds=settings.HANOI_AWAY_SECONDS)
    absent = Member.objects.filter(room__is_closed=False, is_away=False, has_left=False, seen_at__lt=cutoff)
    for member in absent.select_related("room"):
        with serialized():
            if absent.filter(pk=member.pk).update(is_away=True, is_ready=False):
                tell_room(member.room_id)
    for room in Room.objects.filter(
        is_closed=False, kind=Room.Kind.PRIVATE, members__is_away=True
    ).distinct():
        if room.members.filter(player=room.host_id, is_away=True).exists() and next_host(room):
            with serialized():
                pass_host(room)
                tell_room(room.pk)
    idle = Room.objects.filter(is_closed=False).annotate(last_seen=Max("members__seen_at"))
    for room in idle.filter(last_seen__lt=now - timedelta(seconds=settings.HANOI_ROOM_IDLE_SECONDS)):
        with serialized():
            close_if_quiet(room)
