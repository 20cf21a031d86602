"""Who is in a room: joining it, getting ready and leaving."""

from collections.abc import Callable

from django.utils import timezone

from games.accounts.models import Player, name_key
from games.common.refusals import Refused
from games.common.transactions import serialized
from games.play import endings
from games.play.models import Attempt

from . import rounds
from .models import Member, Room, Seat, Ticket
from .news import tell_room


@serialized()
def join(room: Room, player: Player, nickname: str | None, is_playing: bool) -> None:
    room.refresh_from_db()
    member = room.members.filter(player=player).first()
    if room.is_closed:
        raise Refused("closed", "This room is closed.")
    if member and member.is_removed:
        raise Refused("removed", "The host has removed you from this room.", 403)
    if member is None and room.kind != Room.Kind.PRIVATE:
        raise Refused("not_private", "Only private rooms can be joined. You can watch this race.", 403)
    member = member or Member(room=room, player=player)
    others = room.members.filter(has_left=False).exclude(pk=member.pk)
    if is_playing and others.filter(is_playing=True).count() >= room.capacity:
        # Those who have wandered off give up their seats to someone who is here.
        absent = others.filter(is_playing=True, is_away=True).exclude(seats__is_racing=True).first()
        if absent is None:
            raise Refused("full", f"All {room.capacity} seats are taken. You can watch.")
        others.filter(pk=absent.pk).update(is_playing=False)
    if not is_playing and room.host_id != player.pk:
        raise Refused("not_host", "Only the host stays in a room without a seat. Leave it, to watch.", 403)
    if player.is_guest and room.kind == Room.Kind.PRIVATE and (nickname is not None or not member.nickname):
        member.nickname = _nickname(nickname, [str(other) for other in others.select_related("player")])
    member.is_playing, member.seen_at = is_playing, timezone.now()
    member.is_away = member.has_left = False
    member.save()
    if room.host_id is None:
        pass_host(room)
    tell_room(room.pk)


def set_ready(room: Room, player: Player, is_ready: bool) -> None:
    with serialized():
        if is_ready and not Seat.objects.filter(player=player, is_racing=True, race__room=room).exists():
            free_to_race(player)
        if not room.members.filter(player=player, is_playing=True, has_left=False).update(
            is_ready=is_ready, is_away=False
        ):
            raise Refused("not_seated", "Join the room first.", 403)
        tell_room(room.pk)
    rounds.start_if_ready(room.pk)


def leave(room: Room, player: Player) -> None:
    with serialized():
        if member := room.members.filter(player=player).first():
            take_out(member, endings.abandon)
    rounds.start_if_ready(room.pk)


def free_to_race(player: Player) -> None:
    """Give up a queue place or a practice race. A race against people has to be finished or resigned."""
    Ticket.objects.filter(player=player).delete()
    if seat := Seat.objects.select_related("race__room").filter(player=player, is_racing=True).first():
        if seat.race.room.kind != Room.Kind.PRACTICE:
            raise Refused(
                "already_racing", f"You are still in race {seat.race.room.code}. Finish or resign it first."
            )
        leave_races(player)


def leave_races(player: Player) -> None:
    for attempt_id in player.seats.filter(is_racing=True).values_list("attempt_id", flat=True):
        if attempt_id:
            endings.abandon(attempt_id)


def leave_every_room(player: Player) -> None:
    for member in player.memberships.filter(has_left=False, room__is_closed=False):
        take_out(member, endings.abandon)


def hand_over(guest: Player, player: Player) -> None:
    """Give a guest's rooms and races to a player. Where both are in one room, each keeps their own place."""
    shared = list(player.memberships.values_list("room_id", flat=True))
    guest.seats.exclude(race__room__in=shared).update(player=player)
    guest.memberships.exclude(room__in=shared).update(player=player)
    guest.hosted_rooms.update(host=player)


def take_out(member: Member, end: Callable[[int], Attempt]) -> None:
    room = Room.objects.get(pk=member.room_id)
    member.has_left, member.is_ready = True, False
    member.save()
    for seat in member.seats.filter(is_racing=True):
        if seat.attempt_id:
            end(seat.attempt_id)
    if room.host_id == member.player_id:
        pass_host(room)
    if not room.members.filter(has_left=False).exists():
        close_if_quiet(room)
    tell_room(room.pk)


def next_host(room: Room) -> Member | None:
    here = room.members.filter(has_left=False, is_away=False, player__is_bot=False)
    return here.first() if room.kind == Room.Kind.PRIVATE else None


def pass_host(room: Room) -> None:
    heir = next_host(room)
    Room.objects.filter(pk=room.pk).update(host=heir.player_id if heir else None)


def close_if_quiet(room: Room) -> None:
    if not room.races.filter(finished_at=None).exists():
        Room.objects.filter(pk=room.pk).update(is_closed=True)
        tell_room(room.pk)


def _nickname(given: str | None, taken: list[str]) -> str:
    nickname = " ".join((given or "").split())
    if not 1 <= len(nickname) <= 20 or not nickname.isprintable():
        raise Refused("bad_nickname", "Choose a nickname of 1 to 20 characters.", 422)
    if name_key(nickname) in map(name_key, taken):
        raise Refused("nickname_taken", "Someone in this room has that name.")
    return nickname
