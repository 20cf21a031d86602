"""Rooms and who is in them."""

import re
import secrets
from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import Max
from django.utils import timezone

from games.accounts.limits import player_key, spend
from games.accounts.models import Player, name_key
from games.common.refusals import Refused
from games.common.transactions import serialized
from games.hanoi import Puzzle
from games.hanoi.presets import name_of
from games.play import attempts
from games.puzzles import par
from games.puzzles.models import Challenge

from . import rounds
from .models import MAX_SEATS, Member, Room, Seat, Ticket
from .rounds import tell_room

_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # None that a class could misread on a projector.


def find_room(code: str) -> Room:
    rooms = Room.objects.select_related("challenge")
    if re.fullmatch(r"[A-Za-z0-9]{1,8}", code) and (room := rooms.filter(code=code.upper()).first()):
        return room
    raise Refused("no_such_race", "There is no race with this code. Check it with your host.", 404)


def puzzle_fields(choice: Challenge | Puzzle, who: str | None = None) -> dict[str, Any]:
    if isinstance(choice, Challenge):
        return {"challenge": choice, "config": choice.puzzle.config, "title": choice.title}
    # Dealt once here, so that a puzzle that can't be dealt or solved is refused before anyone waits for it.
    sample = par.dealt(choice, who)
    if par.store(sample, who).status == "unsolvable":
        raise Refused("unsolvable", "This puzzle has no solution, so nobody could finish.", 422)
    puzzle = choice if choice.settings.seed is None else sample
    return {"challenge": None, "config": puzzle.to_config(), "title": name_of(puzzle)}


def new_room(**fields: Any) -> Room:
    while Room.objects.filter(
        code=(code := "".join(secrets.choice(_CODE_LETTERS) for _ in range(6)))
    ).exists():
        pass
    return Room.objects.create(code=code, **fields)


def open_private(host: Player, choice: Challenge | Puzzle, seats: int, *, starts_itself: bool) -> Room:
    """A room that starts itself waits for `seats` ready players, and its host need not be one."""
    if not 2 <= seats <= MAX_SEATS:
        raise Refused("bad_seats", f"A room has 2 to {MAX_SEATS} seats.", 422)
    fields = puzzle_fields(choice, player_key(host))
    with serialized():
        idle = host.hosted_rooms.filter(is_closed=False, kind=Room.Kind.PRIVATE)
        # A room whose seats have raced and gone is done with, and should not count against its host.
        if (
            idle.exclude(starts_itself=True, races__finished_at__isnull=False).count()
            >= settings.HANOI_ROOMS_PER_PLAYER
        ):
            message = f"You host {settings.HANOI_ROOMS_PER_PLAYER} open rooms, which is the limit. Leave one."
            raise Refused("too_many_rooms", message, 429, retry_after=60)
        spend("attempts", player_key(host))
        room = new_room(kind=Room.Kind.PRIVATE, host=host, seats=seats, starts_itself=starts_itself, **fields)
        room.members.create(
            player=host, is_playing=not starts_itself, nickname="Host" if host.is_guest else ""
        )
    return room


def open_practice(player: Player, choice: Challenge | Puzzle, rival: str) -> Room:
    fields = puzzle_fields(choice, player_key(player))
    with serialized():
        spend("attempts", player_key(player))
        free_to_race(player)
        room = new_room(kind=Room.Kind.PRACTICE, rival=rival or "?", seats=1, starts_itself=True, **fields)
        room.members.create(player=player, is_ready=True)
        rounds.start(room)
    return room


def free_to_race(player: Player) -> None:
    """Give up a queue place or a practice race. A race against people has to be finished or resigned."""
    Ticket.objects.filter(player=player).delete()
    if seat := Seat.objects.select_related("race__room").filter(player=player, is_racing=True).first():
        if seat.race.room.kind != Room.Kind.PRACTICE:
            raise Refused(
                "already_racing", f"You are still in race {seat.race.room.code}. Finish or resign it first."
            )
        rounds.stop(seat.race, "left")


def arrive(room: Room, player: Player) -> None:
    """A member's socket has opened."""
    with serialized():
        if room.members.filter(player=player, is_away=True).update(is_away=False):
            tell_room(room)
        room.members.filter(player=player).update(seen_at=timezone.now())
    rounds.start_if_ready(room.pk)


@serialized()
def join(room: Room, player: Player, nickname: object, is_playing: bool) -> None:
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
    if is_playing and others.filter(is_playing=True).count() >= room.seats:
        # Those who have wandered off give up their seats to someone who is here.
        absent = others.filter(is_playing=True, is_away=True).exclude(seats__is_racing=True).first()
        if absent is None:
            raise Refused("full", f"All {room.seats} seats are taken. You can watch.")
        others.filter(pk=absent.pk).update(is_playing=False)
    if not is_playing and room.host_id != player.pk:
        raise Refused("not_host", "Only the host stays in a room without a seat. Leave it, to watch.", 403)
    if player.is_guest and room.kind == Room.Kind.PRIVATE and (nickname is not None or not member.nickname):
        member.nickname = _nickname(nickname, [str(other) for other in others.select_related("player")])
    member.is_playing, member.is_away, member.has_left, member.seen_at = (
        is_playing,
        False,
        False,
        timezone.now(),
    )
    member.save()
    if room.host_id is None:
        _pass_host(room)
    tell_room(room)


def set_ready(room: Room, player: Player, is_ready: bool) -> None:
    with serialized():
        if is_ready and not Seat.objects.filter(player=player, is_racing=True, race__room=room).exists():
            free_to_race(player)
        if not room.members.filter(player=player, is_playing=True, has_left=False).update(
            is_ready=is_ready, is_away=False
        ):
            raise Refused("not_seated", "Join the room first.", 403)
        tell_room(room)
    rounds.start_if_ready(room.pk)


def leave(room: Room, player: Player) -> None:
    with serialized():
        if member := room.members.filter(player=player).first():
            _take_out(member, "left")
    rounds.start_if_ready(room.pk)


def as_host(room: Room, player: Player) -> Room:
    room = Room.objects.get(pk=room.pk)
    if room.host_id != player.pk:
        raise Refused("not_host", "Only the host can do that.", 403)
    return room


@serialized()
def remove(room: Room, host: Player, member_id: object) -> None:
    members = as_host(room, host).members.exclude(player=host)
    member = members.filter(pk=member_id).first() if type(member_id) is int else None
    if member is None:
        raise Refused("no_such_member", "There is no such player in this room.")
    member.is_removed = True
    _take_out(member, "removed")


def choose_puzzle(room: Room, host: Player, choice: Challenge | Puzzle) -> None:
    as_host(room, host)
    fields = puzzle_fields(choice, player_key(host))
    with serialized():
        if as_host(room, host).races.filter(finished_at=None).exists():
            raise Refused("not_now", "Wait until this race is over.")
        Room.objects.filter(pk=room.pk).update(**fields)
        room.members.update(is_ready=False)
        tell_room(room)


@serialized()
def stop_race(room: Room, host: Player) -> None:
    for race in as_host(room, host).races.filter(finished_at=None):
        rounds.stop(race, "stopped")


def leave_every_room(player: Player) -> None:
    for member in player.memberships.filter(has_left=False, room__is_closed=False):
        _take_out(member, "left")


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
                tell_room(member.room)
    for room in Room.objects.filter(
        is_closed=False, kind=Room.Kind.PRIVATE, members__is_away=True
    ).distinct():
        if room.members.filter(player=room.host_id, is_away=True).exists() and _next_host(room):
            with serialized():
                _pass_host(room)
                tell_room(room)
    idle = Room.objects.filter(is_closed=False).annotate(last_seen=Max("members__seen_at"))
    for room in idle.filter(last_seen__lt=now - timedelta(seconds=settings.HANOI_ROOM_IDLE_SECONDS)):
        with serialized():
            _close_if_quiet(room)


@serialized()
def clear_unraced() -> None:
    Room.objects.filter(is_closed=True, races=None).delete()


def _take_out(member: Member, reason: str) -> None:
    room = Room.objects.get(pk=member.room_id)
    member.has_left, member.is_ready = True, False
    member.save()
    for seat in member.seats.filter(is_racing=True):
        if seat.attempt_id:
            attempts.end(seat.attempt_id, reason)
    if room.host_id == member.player_id:
        _pass_host(room)
    if not room.members.filter(has_left=False).exists():
        _close_if_quiet(room)
    tell_room(room)


def _next_host(room: Room) -> Member | None:
    here = room.members.filter(has_left=False, is_away=False, player__is_bot=False)
    return here.first() if room.kind == Room.Kind.PRIVATE else None


def _pass_host(room: Room) -> None:
    heir = _next_host(room)
    Room.objects.filter(pk=room.pk).update(host=heir.player_id if heir else None)


def _close_if_quiet(room: Room) -> None:
    if not room.races.filter(finished_at=None).exists():
        Room.objects.filter(pk=room.pk).update(is_closed=True)
        tell_room(room)


def _nickname(given: object, taken: list[str]) -> str:
    nickname = " ".join(given.split()) if isinstance(given, str) else ""
    if not 1 <= len(nickname) <= 20 or not nickname.isprintable():
        raise Refused("bad_nickname", "Choose a nickname of 1 to 20 characters.", 422)
    if name_key(nickname) in map(name_key, taken):
        raise Refused("nickname_taken", "Someone in this room has that name.")
    return nickname
