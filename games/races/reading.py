"""Reading a room's facts from the database."""

from collections.abc import Sequence
from typing import NamedTuple

from games.accounts.models import Player
from games.common import sql
from games.play import policy
from games.puzzles.models import Challenge, StoredPuzzle, puzzle_of

from .facts import MemberFacts, RaceFacts, RoomFacts
from .models import Member, Room, Seat

# A point for finishing fairly, and one for each runner left behind.
_POINTS = """
    SELECT seat.member_id, SUM(CASE WHEN seat.outcome = 'finished' AND seat.review = 'accepted'
        THEN (SELECT COUNT(*) FROM races_seat WHERE race_id = seat.race_id) - seat.place + 1 ELSE 0 END)
    FROM races_race race JOIN races_seat seat ON seat.race_id = race.id
    WHERE race.room_id = %s AND seat.place IS NOT NULL AND seat.member_id IS NOT NULL GROUP BY seat.member_id
"""


class WholeRoom(NamedTuple):
    version: int
    room: RoomFacts
    members: list[MemberFacts]
    race: RaceFacts | None
    points: dict[int, int]


def read_room(room_id: int) -> WholeRoom:
    """The version is read first. What follows may be newer, and hearing of it again does no harm."""
    room = sql.get(Room, room_id)
    members = sql.select(Member, "room_id = %s ORDER BY id", room_id)
    race, race_facts = room.latest_race(), None
    challenge = _challenge(room.challenge_id)
    if race:
        race.room = room
        puzzle = sql.get(StoredPuzzle, race.puzzle_id, without=("plan",))
        raced = challenge if race.challenge_id == room.challenge_id else _challenge(race.challenge_id)
        race_facts = RaceFacts.of(race, puzzle, raced, seats_of(race.pk))
    points = points_in(room_id) if race and (race.round > 1 or race.finished_at) else {}
    return WholeRoom(room.version, room_facts(room, challenge), member_facts(members), race_facts, points)


def room_facts(room: Room, challenge: Challenge | None = None) -> RoomFacts:
    challenge = challenge or _challenge(room.challenge_id)
    puzzle, par = puzzle_of(room.config), None
    # Only a private room has a puzzle that can differ from its last race's.
    if room.kind == Room.Kind.PRIVATE and (
        stored := sql.first(StoredPuzzle, "key = %s", puzzle.key, without=("plan",))
    ):
        par = policy.shown_par(stored, challenge).moves
    return RoomFacts.of(room, challenge, par)


def member_facts(members: Sequence[Member]) -> list[MemberFacts]:
    ids = [member.player_id for member in members if member.player_id and not Member.player.is_cached(member)]
    players = (
        {player.pk: player for player in sql.select(Player, f"id IN {sql.marks(ids)}", *ids)} if ids else {}
    )
    for member in members:
        if member.player_id in players:
            member.player = players[member.player_id]
    return [MemberFacts.of(member) for member in members]


def seats_of(race_id: int) -> list[Seat]:
    return sql.select(Seat, "race_id = %s ORDER BY id", race_id)


def points_in(room_id: int) -> dict[int, int]:
    """By member, over the room's finished rounds."""
    return {member: int(points) for member, points in sql.rows(_POINTS, room_id)}


def _challenge(pk: int | None) -> Challenge | None:
    return sql.first(Challenge, "id = %s", pk) if pk else None
