"""What only a room's host may do."""

from games.accounts.allowances import player_key
from games.accounts.models import Player
from games.common import sql
from games.common.refusals import Refused
from games.common.transactions import locked
from games.hanoi.config import Config
from games.play import endings
from games.puzzles.catalogue import read_puzzle

from . import finishing, rounds
from .changes import Change, changing, room_lock
from .members import free_a_seat, take_out
from .models import Member, Room
from .rooms import puzzle_fields


def start_round(host: Player, room_id: int) -> None:
    rounds.start(_hosted(host, sql.get(Room, room_id)))


def stop_race(host: Player, room_id: int) -> None:
    with locked(room_lock(room_id)):
        if race := _hosted(host, sql.get(Room, room_id)).latest_race():
            finishing.call_off(race)


def choose_puzzle(host: Player, room_id: int, given: str | Config | None) -> None:
    _hosted(host, sql.get(Room, room_id))
    fields = puzzle_fields(read_puzzle(given), player_key(host))
    with changing(room_id) as change:
        latest = _hosted(host, change.room).latest_race()
        if latest and not latest.finished_at:
            raise Refused("not_now", "Wait until this race is over.")
        change.set_room(**fields, puzzle_since=latest.round + 1 if latest else 1)
        change.clear_ready()


def remove(host: Player, room_id: int, member_id: int | None) -> None:
    with changing(room_id) as change:
        member = _other_member(host, change, member_id)
        change.set_member(member, is_removed=True)
        take_out(change, member, endings.eject)


def bench(host: Player, room_id: int, member_id: int | None) -> None:
    """They stay and watch, from the next round on."""
    with changing(room_id) as change:
        member = _other_member(host, change, member_id)
        change.set_member(member, is_benched=True, is_playing=False, is_ready=False)


def admit(host: Player, room_id: int, member_id: int | None) -> None:
    """Undo a removal or a benching."""
    with changing(room_id) as change:
        member = _other_member(host, change, member_id)
        if not (member.is_removed or member.is_benched):
            return
        if change.room.members.filter(has_left=False, is_playing=True).count() >= change.room.capacity:
            free_a_seat(change)
        # Away until their page says otherwise, so that no round starts with someone who has gone.
        has_left = member.has_left and not member.is_removed
        is_away = member.is_away or member.is_removed
        change.set_member(
            member, is_removed=False, is_benched=False, is_playing=True, has_left=has_left, is_away=is_away
        )


def _hosted(host: Player, room: Room) -> Room:
    if room.host_id != host.pk:
        raise Refused("not_host", "Only the host can do that.", 403)
    return room


def _other_member(host: Player, change: Change, member_id: int | None) -> Member:
    member = _hosted(host, change.room).members.exclude(player=host).filter(pk=member_id or 0).first()
    if member is None:
        raise Refused("no_such_member", "There is no such player in this room.")
    if member.player_id is not None and member.player_id == change.room.owner_id:
        raise Refused("owner", "Whoever opened the room can't be removed or benched.", 403)
    return member
