"""Changing a room: with it locked, and with its feeds told what changed."""

from collections.abc import Iterator
from contextlib import contextmanager

from games.accounts.models import Player
from games.common import sql
from games.common.transactions import Kind, Lock, locked
from games.realtime.hub import hub

from .facts import RaceFacts
from .models import Member, Room
from .news import Finish, RoomChange, room_topic
from .reading import member_facts, room_facts


class Change:
    def __init__(self, room: Room) -> None:
        self.room = room
        self.new_race: RaceFacts | None = None
        self.finish: Finish | None = None
        self._members: dict[int, Member] = {}
        self._has_changed_room = False

    def set_room(self, **fields: object) -> None:
        _assign(self.room, fields)
        sql.save(self.room, *fields)
        self._has_changed_room = True

    def member_of(self, player: Player) -> Member | None:
        member = sql.first(Member, "room_id = %s AND player_id = %s", self.room.pk, player.pk)
        if member:
            member.player = player
        return member

    def add_members(self, members: list[Member]) -> None:
        sql.insert(members)
        self._members |= {member.pk: member for member in members}

    def set_member(self, member: Member, **fields: object) -> None:
        _assign(member, fields)
        sql.save(member, *fields)
        self._members[member.pk] = member

    def clear_ready(self) -> None:
        cleared = sql.update(Member, "is_ready = false", "room_id = %s AND is_ready", self.room.pk)
        self._members |= {member.pk: member for member in cleared}

    def news(self) -> RoomChange:
        room = room_facts(self.room) if self._has_changed_room else None
        members = member_facts(list(self._members.values()))
        return RoomChange(self.room.version, room, members, self.new_race, self.finish)


def room_lock(room_id: int) -> Lock:
    return Lock(Kind.ROOM, room_id)


@contextmanager
def changing(room_id: int) -> Iterator[Change]:
    with locked(room_lock(room_id)):
        rooms = sql.update(Room, "version = version + 1", "id = %s", room_id)
        if not rooms:
            raise Room.DoesNotExist
        change = Change(rooms[0])
        yield change
        hub.announce(room_topic(room_id), change.news())


def _assign(row: Room | Member, fields: dict[str, object]) -> None:
    for name, value in fields.items():
        setattr(row, name, value)
