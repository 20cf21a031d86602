"""What only a room's host may do."""

from games.accounts.allowances import player_key
from games.accounts.models import Player
from games.common.refusals import Refused
from games.common.transactions import serialized
from games.hanoi.config import Config
from games.play import endings
from games.puzzles.catalogue import read_puzzle

from . import finishing, rounds
from .members import take_out
from .models import Room
from .news import tell_room
from .rooms import puzzle_fields


def start_round(room: Room, host: Player) -> None:
    rounds.start(as_host(room, host))


def as_host(room: Room, player: Player) -> Room:
    room = Room.objects.get(pk=room.pk)
    if room.host_id != player.pk:
        raise Refused("not_host", "Only the host can do that.", 403)
    return room


@serialized()
def remove(room: Room, host: Player, member_id: int | None) -> None:
    members = as_host(room, host).members.exclude(player=host)
    member = members.filter(pk=member_id or 0).first()
    if member is None:
        raise Refused("no_such_member", "There is no such player in this room.")
    member.is_removed = True
    take_out(member, endings.eject)


def choose_puzzle(room: Room, host: Player, given: str | Config | None) -> None:
    as_host(room, host)
    fields = puzzle_fields(read_puzzle(given), player_key(host))
    with serialized():
        if as_host(room, host).races.filter(finished_at=None).exists():
            raise Refused("not_now", "Wait until this race is over.")
        Room.objects.filter(pk=room.pk).update(**fields)
        room.members.update(is_ready=False)
        tell_room(room.pk)


@serialized()
def stop_race(room: Room, host: Player) -> None:
    for race in as_host(room, host).races.filter(finished_at=None):
        finishing.call_off(race)
