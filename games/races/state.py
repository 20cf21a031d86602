"""A room in memory: kept up by its news, and shown as the protocol's `room`."""

from msgspec.structs import replace

from games.hanoi.describe import spec_of
from games.play import policy
from games.play.models import Source
from games.puzzles.models import puzzle_of
from games.realtime.messages import Outgoing

from .facts import MemberFacts, RaceFacts, SeatFacts
from .models import FINISHED, RIVAL_NAMES, Seat
from .news import RoomChange
from .placing import places
from .reading import WholeRoom

_RIVAL_KINDS: dict[str, str] = {Seat.Kind.GHOST: "ghost", Seat.Kind.PACER: "computer"}


class Gap(Exception):
    """Some news was missed, so the room has to be read again."""


class RoomState:
    def __init__(self, whole: WholeRoom) -> None:
        self.version, self.room, self.race, self.points = whole.version, whole.room, whole.race, whole.points
        self.members = {member.id: member for member in whole.members}

    def apply(self, news: RoomChange | SeatFacts) -> None:
        if isinstance(news, SeatFacts):
            self._apply_seat(news)
        elif news.version > self.version + 1:
            raise Gap
        elif news.version > self.version:
            self._apply_change(news)

    def status(self, now: int) -> str:
        if self.race is None:
            return "closed" if self.room.is_closed else "lobby"
        return (
            "finished" if self.race.is_finished else "running" if now >= self.race.starts_at else "countdown"
        )

    def member_of(self, player_id: int) -> MemberFacts | None:
        return next((member for member in self.members.values() if member.player_id == player_id), None)

    def seat_of(self, player_id: int) -> SeatFacts | None:
        return (
            next((seat for seat in self.race.seats if seat.player_id == player_id), None)
            if self.race
            else None
        )

    def view_from(self, seat: SeatFacts | None) -> policy.View:
        race = self.race
        if race is None:
            return policy.View.FULL
        if seat is None:
            return race.secrets.spectators_view(race.is_guarded, not race.is_finished)
        is_guarded_and_on = race.is_guarded and not race.is_finished
        return race.secrets.runners_view(seat.player_id or 0, is_guarded_and_on, seat.outcome == FINISHED)

    @property
    def spectators_delay_ms(self) -> float:
        race = self.race
        return race.secrets.spectators_delay_ms(race.is_guarded, not race.is_finished) if race else 0

    def shown(self, now: int) -> Outgoing:
        """What every view has in common."""
        room, members = self.room, sorted(self.members.values(), key=lambda member: member.id)
        ranked = [member for member in members if member.id in self.points and not member.is_removed]
        return {
            "type": "room",
            "code": room.code,
            "kind": room.kind,
            "pool": room.pool or None,
            "title": room.title,
            "status": self.status(now),
            "closed": room.is_closed,
            "seats": room.capacity,
            "starts_itself": room.starts_itself,
            "sequel": room.sequel or None,
            "preview": room.preview,
            "par": room.par,
            "has_new_puzzle": self.race is not None and self.race.round < room.puzzle_since,
            "members": [self._member(member) for member in members if not member.has_left],
            "removed": [_named(member) | {"id": member.id} for member in members if member.is_removed],
            "race": self.race and self._race(self.race, now),
            "standings": [
                _named(member) | {"points": self.points[member.id]}
                for member in sorted(ranked, key=lambda member: -self.points[member.id])
            ],
        }

    def _apply_change(self, change: RoomChange) -> None:
        self.version, self.room = change.version, change.room or self.room
        self.members |= {member.id: member for member in change.members}
        if change.new_race and not (self.race and self.race.id >= change.new_race.id):
            # A copy, since news from this process is shared with whoever else hears it.
            self.race = replace(change.new_race, seats=list(change.new_race.seats))
        if change.finish and self.race and self.race.id == change.finish.race_id:
            self.race = replace(self.race, is_finished=True, seats=list(change.finish.seats))
            self.points = change.finish.points

    def _apply_seat(self, seat: SeatFacts) -> None:
        if self.race is None or seat.race_id > self.race.id:
            raise Gap
        for index, known in enumerate(self.race.seats):
            if known.id == seat.id and not known.outcome:
                self.race.seats[index] = seat

    def _member(self, member: MemberFacts) -> Outgoing:
        return {
            "id": member.id,
            **_named(member),
            "host": member.player_id is not None and member.player_id == self.room.host_id,
            "owner": member.player_id is not None and member.player_id == self.room.owner_id,
            "playing": member.is_playing,
            "benched": member.is_benched,
            "ready": member.is_ready,
            "away": member.is_away,
        }

    def _race(self, race: RaceFacts, now: int) -> Outgoing:
        is_hidden = policy.hides_start(Source.RACE, self.status(now) != "countdown")
        seats = [seat if race.is_finished else _so_far(seat, now - race.starts_at) for seat in race.seats]
        placed = {seat.id: seat.place or 0 for seat in seats} if race.is_finished else places(seats)
        return {
            "round": race.round,
            "title": race.title,
            "rated": race.is_rated,
            "unrated_because": race.unrated_because or None,
            "starts_at": race.starts_at,
            "deadline": race.deadline,
            "spec": None if is_hidden else spec_of(puzzle_of(race.config)),
            "par": None if is_hidden else race.par,
            "seats": [self._seat(seat, placed.get(seat.id)) for seat in seats],
        }

    def _seat(self, seat: SeatFacts, place: int | None) -> Outgoing:
        member = self.members.get(seat.member_id or 0)
        is_rated = seat.rating_before is not None and seat.rating_after is not None
        return {
            "seat": seat.id,
            "player": member.name if member else self.room.ghost_name or RIVAL_NAMES[seat.rival],
            "kind": member.kind if member else _RIVAL_KINDS[seat.kind],
            "by_program": seat.by_token,
            "outcome": seat.outcome or None,
            "place": place,
            "moves": seat.moves,
            "time_ms": seat.time_ms,
            "untimed": seat.outcome == FINISHED and seat.cut_off_ms is not None,
            "submission": seat.submission_id,
            "held": seat.review != "accepted",
            "review": seat.review,
            "rating": seat.rating_after,
            "rating_change": (seat.rating_after or 0) - (seat.rating_before or 0) if is_rated else None,
        }


def _named(member: MemberFacts) -> Outgoing:
    return {"name": member.name, "kind": member.kind}


def _so_far(seat: SeatFacts, elapsed_ms: int) -> SeatFacts:
    """A ghost's or a pacer's finish is known from the start, but is not shown before it happens."""
    if seat.kind == Seat.Kind.PLAYER or (seat.time_ms or 0) <= elapsed_ms:
        return seat
    return replace(seat, outcome="", moves=None, time_ms=None)
