"""What happens to races when an attempt ends or a result is reviewed."""

from typing import Any

from django.dispatch import receiver

from games.play import signals as play_signals
from games.play.models import Attempt, Source, Submission
from games.realtime.hub import hub

from . import finishing, placing, signals
from .models import Race, Room, Seat
from .news import LOBBY


@receiver(play_signals.attempt_over)
def place_runner(attempt: Attempt, **kwargs: Any) -> None:
    if attempt.source == Source.RACE:
        finishing.seat_over(attempt)


@receiver(play_signals.result_reviewed)
def recount_race(submission: Submission, **kwargs: Any) -> None:
    placing.recount(Seat.objects.filter(submission=submission))


@receiver(signals.race_finished)
def take_off_the_lobby(race: Race, **kwargs: Any) -> None:
    if race.room.kind == Room.Kind.QUICK:
        hub.announce(LOBBY)
