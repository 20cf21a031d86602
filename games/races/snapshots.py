"""A room as its sockets and the API show it, read from the database."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.utils import timezone

from games.hanoi import Board
from games.hanoi.describe import spec_of
from games.hanoi.rules import Towers
from games.hanoi.solvers.distance import Distance, distance_to_goal
from games.play import policy
from games.play.models import Source, Submission
from games.play.timed_moves import TimedMove, packed_of, read_timed
from games.realtime.messages import Outgoing

from .models import FINISHED, Member, Race, Room, Seat
from .placing import places, points_in

_LARGEST_TABLE = 8  # Disks on the board. Past this a distance table takes too long to make for a race.
_RIVAL_KINDS: dict[str, str] = {Seat.Kind.GHOST: "ghost", Seat.Kind.PACER: "computer"}


@dataclass
class Snapshot:
    room: Room
    race: Race | None
    public: Outgoing
    member_of: dict[int, Member]  # By player.
    seat_of: dict[int, Seat] = field(default_factory=dict)  # By player.
    logs: dict[int, list[TimedMove]] = field(default_factory=dict)  # By seat.
    scripted: list[int] = field(default_factory=list)
    distance: Distance | None = None
    secrets: policy.RaceSecrets | None = None

    @property
    def is_rated_and_on(self) -> bool:
        return bool(self.race and self.race.is_rated and not self.race.finished_at)

    def view_from(self, seat: Seat | None) -> policy.View:
        if self.secrets is None:
            return policy.View.FULL
        if seat is None:
            return self.secrets.spectators_view(self.is_rated_and_on)
        return self.secrets.runners_view(seat.player_id or 0, self.is_rated_and_on, seat.outcome == FINISHED)

    def elapsed_ms(self) -> float:
        return (timezone.now() - self.race.starts_at).total_seconds() * 1000 if self.race else 0

    def progress(self, seat: int, moves: int, position: Towers) -> Outgoing:
        left = self.distance(position) if self.distance else None
        return {"seat": seat, "moves": moves, "left": left, "position": position}

    def progress_at(self, seat: int, ms: float) -> Outgoing:
        assert self.race
        board = Board(self.race.puzzle.engine)
        board.replay(packed_of(move for move in self.logs[seat] if move.ms <= ms))
        return self.progress(seat, board.moves, board.position())


def take_snapshot(room_id: int) -> Snapshot:
    room = Room.objects.select_related("challenge").get(pk=room_id)
    members = list(room.members.select_related("player"))
    race = room.latest_race()
    status = race.status if race else "closed" if room.is_closed else "lobby"
    public = {
        "type": "room",
        "code": room.code,
        "kind": room.kind,
        "pool": room.pool or None,
        "title": room.title,
        "status": status,
        "closed": room.is_closed,
        "seats": room.capacity,
        "starts_itself": room.starts_itself,
        "preview": policy.preview_spec(room.config, None if room.pool else room.challenge),
        "members": [_member(room, member) for member in members if not member.has_left],
        "race": None,
        "standings": _standings(room, members) if race and (race.round > 1 or race.finished_at) else [],
    }
    snapshot = Snapshot(room, race, public, {m.player_id: m for m in members if m.player_id})
    if race:
        _add_race(snapshot, race, {member.pk: member for member in members})
    return snapshot


def _add_race(snapshot: Snapshot, race: Race, members: dict[int, Member]) -> None:
    seats = list(race.seats.select_related("attempt"))
    puzzle = race.puzzle.engine
    is_hidden = policy.hides_start(Source.RACE, snapshot.public["status"] != "countdown")
    snapshot.seat_of = {seat.player_id: seat for seat in seats if seat.player_id}
    snapshot.secrets = policy.RaceSecrets.of(puzzle, race.challenge, snapshot.seat_of)
    is_small = puzzle.disks * puzzle.settings.stacks <= _LARGEST_TABLE and puzzle.rules.tower_count <= 4
    is_classic = puzzle.rules.is_unrestricted and puzzle.rules.tower_count == 3
    if snapshot.secrets.shows_distances and (is_small or is_classic):
        snapshot.distance = distance_to_goal(puzzle)
    for seat in seats:
        seat.member = members.get(seat.member_id or 0)
        snapshot.logs[seat.pk] = read_timed(seat.attempt.log if seat.attempt else seat.script)
        if seat.kind != Seat.Kind.PLAYER:
            snapshot.scripted.append(seat.pk)
            if not race.finished_at and (seat.time_ms or 0) > snapshot.elapsed_ms():
                seat.outcome, seat.moves, seat.time_ms = "", None, None  # Known, but it has not happened yet.
    placed = places(seats)
    snapshot.public["race"] = {
        "round": race.round,
        "rated": race.is_rated,
        "starts_at": _ms(race.starts_at),
        "deadline": _ms(race.deadline),
        "spec": None if is_hidden else spec_of(puzzle),
        "par": race.puzzle.par if snapshot.secrets.shows_par and not is_hidden else None,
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
        "kind": _kind(seat.member) if seat.member else _RIVAL_KINDS[seat.kind],
        "outcome": seat.outcome or None,
        "place": place,
        "moves": seat.moves,
        "time_ms": seat.time_ms,
        "submission": seat.submission_id,
        "held": seat.review != Submission.Status.ACCEPTED,
        "review": seat.review,
        "rating": seat.rating_after,
        "rating_change": seat.rating_change,
    }


def _kind(member: Member) -> str:
    player = member.player
    return "guest" if player and player.is_guest else "bot" if player and player.is_bot else "player"


def _standings(room: Room, members: list[Member]) -> list[dict[str, Any]]:
    points = points_in(room.pk)
    ranked = sorted(
        (member for member in members if member.pk in points), key=lambda member: -points[member.pk]
    )
    return [{"name": str(member), "kind": _kind(member), "points": points[member.pk]} for member in ranked]


def _ms(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)
