"""Ending a race: a seat at a time, and then the whole."""

from django.db import transaction
from django.utils import timezone

from games.common import sql
from games.common.transactions import locked
from games.play import endings
from games.play.models import Attempt, Ending, Source
from games.realtime.hub import hub

from . import placing, ratings, signals
from .changes import changing
from .facts import SeatFacts
from .models import FINISHED, Race, Seat
from .news import LOBBY, Finish, room_topic
from .reading import points_in, seats_of

_RESEND_MS = 250  # Moves that were kept through an outage all arrive within this.
_OPEN_REPLAYS = """UPDATE play_submission SET private_until = NULL
    WHERE id IN (SELECT submission_id FROM races_seat WHERE race_id = %s)"""
_DUE = """SELECT id, room_id FROM races_race race WHERE finished_at IS NULL
    AND NOT EXISTS (SELECT 1 FROM races_seat WHERE race_id = race.id AND is_racing)"""


def seat_over(attempt: Attempt) -> None:
    """Call in the transaction that finishes or ends the attempt. It needs no lock on the room."""
    seat = sql.first(Seat, "attempt_id = %s AND is_racing", attempt.pk)
    if seat is None:
        return
    seat.is_racing, seat.outcome, seat.by_token = False, attempt.end_reason or FINISHED, attempt.by_token
    result = attempt.submission
    if result:
        seat.submission, seat.review, seat.moves, seat.time_ms = (
            result,
            result.status,
            result.moves,
            result.time_ms,
        )
        seat.counts = seat.counts and (result.is_live or not seat.rated_as)
    if not (result and _finished_in_outage(seat, result.times)):
        seat.cut_off_ms = None
    fields = (
        "is_racing",
        "outcome",
        "by_token",
        "submission",
        "review",
        "moves",
        "time_ms",
        "counts",
        "cut_off_ms",
    )
    sql.save(seat, *fields)
    ((room_id,),) = sql.rows("SELECT room_id FROM races_race WHERE id = %s", seat.race_id)
    hub.announce(room_topic(room_id), SeatFacts.of(seat))
    hub.announce(LOBBY)
    transaction.on_commit(lambda: finish_if_over(seat.race_id, room_id), robust=True)
    if attempt.source == Source.EVENT:
        signals.seat_over.send(Seat, seat=seat, attempt=attempt)


@locked()
def mark_as_program(attempt_id: int, room_id: int) -> None:
    """A token has taken the attempt over."""
    for seat in sql.update(
        Seat, "by_token = true", "attempt_id = %s AND is_racing AND NOT by_token", attempt_id
    ):
        hub.announce(room_topic(room_id), SeatFacts.of(seat))


def finish_if_over(race_id: int, room_id: int) -> None:
    """After each seat's commit, so the last to commit sees them all. Housekeeping makes up for one that fails."""
    if sql.rows("SELECT 1 FROM races_seat WHERE race_id = %s AND is_racing LIMIT 1", race_id):
        return
    with changing(room_id) as change:
        race = sql.get(Race, race_id)
        if race.finished_at:
            return
        race.room, race.finished_at, seats = change.room, timezone.now(), seats_of(race_id)
        placed = placing.places(seats)
        for seat in seats:
            seat.place = placed[seat.pk]
        if race.is_rated:
            ratings.rate(race, change.room.pool, seats)
        sql.save(race, "finished_at")
        for seat in seats:
            sql.save(seat, "place", "rating_before", "rating_after")
        sql.execute(_OPEN_REPLAYS, race_id)
        change.finish = Finish(race_id, [SeatFacts.of(seat) for seat in seats], points_in(room_id))
        signals.race_finished.send(Race, race=race, seats=seats)


@locked()
def call_off(race: Race) -> None:
    for seat in seats_of(race.pk):
        if seat.is_racing and seat.attempt_id:
            endings.call_off(seat.attempt_id)


def end_overdue() -> None:
    """Attempts keep their own deadlines. This finishes what was left when a process died."""
    # Release 0.1.0 left a seat without its attempt when an admin deleted the challenge in mid-race.
    orphans = sql.rows("SELECT id FROM races_seat WHERE is_racing AND attempt_id IS NULL")
    if orphans:
        Seat.objects.filter(pk__in=[pk for (pk,) in orphans]).update(is_racing=False, outcome=Ending.CHANGED)
    for race_id, room_id in sql.rows(_DUE):
        finish_if_over(race_id, room_id)


def _finished_in_outage(seat: Seat, times: list[int]) -> bool:
    since = [ms for ms in times if seat.cut_off_ms is not None and ms > seat.cut_off_ms]
    return bool(since) and since[-1] - since[0] <= _RESEND_MS
