"""A room as plain data: what its feeds hold in memory, and what the news of it carries."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from games.common.moments import in_ms
from games.hanoi.config import Config
from games.play import policy
from games.puzzles.models import Challenge, StoredPuzzle

from .models import FINISHED, Member, Race, Room, Seat


class RoomFacts(Struct):
    code: str
    kind: str
    pool: str
    title: str
    is_closed: bool
    capacity: int
    starts_itself: bool
    host_id: int | None
    owner_id: int | None
    puzzle_since: int
    sequel: str
    ghost_name: str
    preview: dict[str, Any]
    par: int | None  # Of the next round's puzzle, where that is known and may be shown.

    @classmethod
    def of(cls, room: Room, challenge: Challenge | None, par: int | None) -> "RoomFacts":
        preview = policy.preview_spec(room.config, None if room.pool else challenge)
        return cls(
            code=room.code,
            kind=room.kind,
            pool=room.pool,
            title=room.title,
            is_closed=room.is_closed,
            capacity=room.capacity,
            starts_itself=room.starts_itself,
            host_id=room.host_id,
            owner_id=room.owner_id,
            puzzle_since=room.puzzle_since,
            sequel=room.sequel,
            ghost_name=room.ghost_name,
            preview=preview,
            par=par,
        )


class MemberFacts(Struct):
    id: int
    player_id: int | None
    name: str
    kind: str
    is_playing: bool
    is_ready: bool
    is_away: bool
    has_left: bool
    is_benched: bool
    is_removed: bool

    @classmethod
    def of(cls, member: Member) -> "MemberFacts":
        player = member.player
        return cls(
            id=member.pk,
            player_id=member.player_id,
            name=str(member),
            kind="guest" if player and player.is_guest else "bot" if player and player.is_bot else "player",
            is_playing=member.is_playing,
            is_ready=member.is_ready,
            is_away=member.is_away,
            has_left=member.has_left,
            is_benched=member.is_benched,
            is_removed=member.is_removed,
        )


class SeatFacts(Struct, tag=True):
    """Its fields are a Seat's."""

    id: int
    race_id: int
    kind: str
    rival: str
    script: str
    member_id: int | None
    player_id: int | None
    attempt_id: int | None
    submission_id: int | None
    by_token: bool
    outcome: str
    review: str
    moves: int | None
    time_ms: int | None
    cut_off_ms: int | None
    place: int | None
    rating_before: int | None
    rating_after: int | None

    @classmethod
    def of(cls, seat: Seat) -> "SeatFacts":
        return cls(*(getattr(seat, name) for name in cls.__struct_fields__))

    @property
    def has_finished_fairly(self) -> bool:
        return self.outcome == FINISHED and self.review == "accepted"


class RaceFacts(Struct):
    id: int
    round: int
    title: str
    starts_at: int
    deadline: int
    config: Config
    par: int | None
    secrets: policy.RaceSecrets
    is_rated: bool
    is_guarded: bool  # Against copying, because a rating or an event depends on it.
    unrated_because: str
    is_finished: bool
    seats: list[SeatFacts]

    @classmethod
    def of(
        cls, race: Race, puzzle: StoredPuzzle, challenge: Challenge | None, seats: Sequence[Seat]
    ) -> "RaceFacts":
        runners = [seat.player_id for seat in seats if seat.player_id]
        secrets = policy.RaceSecrets.of(puzzle.engine, challenge, runners, race.is_dealt)
        return cls(
            id=race.pk,
            round=race.round,
            title=race.title,
            starts_at=in_ms(race.starts_at),
            deadline=in_ms(race.deadline),
            config=puzzle.config,
            par=puzzle.par if secrets.shows_par else None,
            secrets=secrets,
            is_rated=race.is_rated,
            is_guarded=race.is_rated or race.room.kind == Room.Kind.EVENT,
            unrated_because=race.unrated_because,
            is_finished=race.finished_at is not None,
            seats=[SeatFacts.of(seat) for seat in seats],
        )
