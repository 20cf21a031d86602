"""A room as its sockets and the API show it, read from the database."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.utils import timezone

from games.hanoi import Board, Puzzle
from games.hanoi.describe import spec_of
from games.hanoi.rules import Towers
from games.hanoi.solvers.distance import Distance, distance_to_goal
from games.play.models import TimedMove, packed_of, read_timed
from games.puzzles.catalogue import is_withheld
from games.realtime.socket import Message

from .models import Member, Race, Room, Seat
from .rounds import places

_LARGEST_TABLE = 8  # Disks on the board. Past this a distance table takes too long to make for a race.


@dataclass
class Snapshot:
    room: Room
    race: Race | None
    public: Message
    members: dict[int, Member]  # By player.
    seats: dict[int, Seat] = field(default_factory=dict)  # By player.
    logs: dict[int, list[TimedMove]] = field(default_factory=dict)  # By seat.
    scripted: list[int] = field(default_factory=list)
    distance: Distance | None = None
    is_secret: bool = False  # Spectators get no boards.
    is_withheld: bool = False

    def elapsed_ms(self) -> float:
        return (timezone.now() - self.race.starts_at).total_seconds() * 1000 if self.race else 0

    def progress(self, seat: int, moves: int, position: Towers) -> Message:
        left = self.distance(position) if self.distance else None
        return {"seat": seat, "moves": moves, "left": left, "position": position}

    def progress_at(self, seat: int, ms: float) -> Message:
        assert self.race
        board = Board(self.race.puzzle.engine)
        board.replay(packed_of(move for move in self.logs[seat] if move.ms <= ms))
        return self.progress(seat, board.moves, board.position())


def take_snapshot(room_id: int) -> Snapshot:
    room = Room.objects.select_related("challenge").get(pk=room_id)
    members = list(room.members.select_related("player"))
    race = room.latest_race()
    status = race.status if race else "closed" if room.is_closed else "lobby"
    next_puzzle = Puzzle.undealt(room.config)
    public = {
        "type": "room",
        "code": room.code,
        "kind": room.kind,
        "pool": room.pool or None,
        "title": room.title,
        "status": status,
        "closed": room.is_closed,
        "seats": room.seats,
        "starts_itself": room.starts_itself,
        "preview": spec_of(next_puzzle, hide_start=bool(room.challenge and room.challenge.is_sealed)),
        "members": [_member(room, member) for member in members if not member.has_left],
        "race": None,
        "standings": _standings(room, members) if race and (race.round > 1 or race.finished_at) else [],
    }
    snapshot = Snapshot(room, race, public, {m.player_id: m for m in members if m.player_id})
    if race:
        _add_race(snapshot, race, {member.pk: member for member in members})
    return snapshot


def _add_race(snapshot: Snapshot, race: Race, members: dict[int, Member]) -> None:
    seats = list(
        race.seats.select_related("attempt", "submission").defer("submission__log", "submission__times")
    )
    puzzle = race.puzzle.engine
    is_countdown = snapshot.public["status"] == "countdown"
    withheld = is_withheld(puzzle)
    snapshot.is_secret = withheld or bool(race.challenge and race.challenge.is_sealed)
    snapshot.is_withheld = withheld
    is_small = puzzle.disks * puzzle.settings.stacks <= _LARGEST_TABLE and puzzle.rules.tower_count <= 4
    if not withheld and (is_small or (puzzle.rules.is_unrestricted and puzzle.rules.tower_count == 3)):
        snapshot.distance = distance_to_goal(puzzle)
    for seat in seats:
        seat.member = members.get(seat.member_id or 0)
        snapshot.logs[seat.pk] = read_timed(seat.attempt.log if seat.attempt else seat.script)
        if seat.script:
            snapshot.scripted.append(seat.pk)
            if not race.finished_at and (seat.time_ms or 0) > snapshot.elapsed_ms():
                seat.outcome, seat.moves, seat.time_ms = "", None, None  # Known, but it has not happened yet.
    snapshot.seats = {seat.player_id: seat for seat in seats if seat.player_id}
    placed = places(seats)
    snapshot.public["race"] = {
        "round": race.round,
        "rated": race.is_rated,
        "starts_at": _ms(race.starts_at),
        "deadline": _ms(race.deadline),
        "spec": None if is_countdown else spec_of(puzzle),
        "par": None if is_countdown else race.puzzle.par,
        "seats": [_seat(seat, placed.get(seat.pk)) for seat in seats],
    }


def _member(room: Room, member: Member) -> dict[str, Any]:
    return {
        "id": member.pk,
        "name": str(member),
        "kind": _kind(member),
        "host": member.player_id is not None and member.player_id == room.host_id,
        "playing": member.is_playing,
        "ready": member.is_ready,
        "away": member.is_away,
    }


def _seat(seat: Seat, place: int | None) -> dict[str, Any]:
    return {
        "seat": seat.pk,
        "player": str(seat),
        "kind": _kind(seat.member)
        if seat.member
        else "ghost"
        if seat.label.startswith("Ghost")
        else "computer",
        "outcome": seat.outcome or None,
        "place": place,
        "moves": seat.moves,
        "time_ms": seat.time_ms,
        "submission": seat.submission_id,
        "held": bool(seat.submission and seat.submission.status != "accepted"),
        "rating": seat.rating_after,
        "rating_change": seat.rating_change,
    }


def _kind(member: Member) -> str:
    player = member.player
    return "guest" if player and player.is_guest else "bot" if player and player.is_bot else "player"


def _standings(room: Room, members: list[Member]) -> list[dict[str, Any]]:
    """A point for finishing, and one for each runner left behind."""
    rows = Seat.objects.filter(race__room=room, race__finished_at__isnull=False)
    results = list(rows.values_list("race_id", "member_id", "place", "outcome"))
    sizes = Counter(race for race, *_ in results)
    points: Counter[int] = Counter()
    for race, member, place, outcome in results:
        points[member] += sizes[race] - place + 1 if place and outcome == "finished" else 0
    ranked = sorted(
        (member for member in members if member.pk in points), key=lambda member: -points[member.pk]
    )
    return [{"name": str(member), "kind": _kind(member), "points": points[member.pk]} for member in ranked]


def _ms(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)
