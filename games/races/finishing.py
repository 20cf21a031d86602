"""Ending a race: a seat at a time, or all at once."""

from collections.abc import Callable
from datetime import timedelta

from django.utils import timezone

from games.common.transactions import serialized
from games.play import endings
from games.play.models import Attempt, Ending, Submission

from . import placing, ratings, signals
from .models import FINISHED, Race, Seat
from .news import tell_room


def seat_over(attempt: Attempt) -> None:
    """An attempt has finished or ended. Call inside `serialized`."""
    seat = Seat.objects.select_related("race__room").filter(attempt=attempt, is_racing=True).first()
    if seat is None:
        return
    seat.is_racing, seat.outcome = False, attempt.end_reason or FINISHED
    if result := attempt.submission:
        seat.submission = result
        Submission.objects.filter(pk=result.pk).update(private_until=seat.race.deadline)
    placing.follow_result(seat)
    seat.save()
    finish_if_over(seat.race)
    tell_room(seat.race.room_id)


def finish_if_over(race: Race) -> None:
    seats = list(race.seats.all())
    if any(seat.is_racing for seat in seats):
        return
    now = timezone.now()
    if not Race.objects.filter(pk=race.pk, finished_at=None).update(finished_at=now):
        return
    race.finished_at = now
    placed = placing.places(seats)
    for seat in seats:
        seat.place = placed[seat.pk]
    Seat.objects.bulk_update(seats, ["place"])
    Submission.objects.filter(seat__race=race).update(private_until=None)
    if race.is_rated:
        ratings.rate(race, seats)
    signals.race_finished.send(Race, race=race, seats=seats)


def call_off(race: Race) -> None:
    _end_every_seat(race, endings.call_off, Ending.STOPPED)


def end_overdue() -> None:
    for race in Race.objects.filter(finished_at=None, deadline__lt=timezone.now() - timedelta(seconds=2)):
        _end_every_seat(race, endings.run_out_of_time, Ending.TIME_LIMIT)


@serialized()
def unrate_races_under_way() -> None:
    """For a server that is starting: its players lost time through no fault of their own."""
    for race in Race.objects.filter(finished_at=None, is_rated=True):
        Race.objects.filter(pk=race.pk).update(is_rated=False)
        tell_room(race.room_id)


@serialized()
def _end_every_seat(race: Race, end: Callable[[int], Attempt], ending: Ending) -> None:
    for seat in race.seats.filter(is_racing=True):
        if seat.attempt_id:
            end(seat.attempt_id)
    # Release 0.1.0 left a seat without its attempt when an admin deleted the challenge in mid-race.
    race.seats.filter(is_racing=True).update(is_racing=False, outcome=ending)
    finish_if_over(race)
    tell_room(race.room_id)
