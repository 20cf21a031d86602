"""What happens to races when an attempt ends, a result is reviewed or a challenge is edited."""

from typing import Any

from django.db import transaction
from django.dispatch import receiver

from games.play import signals as play_signals
from games.play.models import Attempt, Ending, Source, Submission
from games.puzzles.models import Challenge
from games.puzzles.signals import rules_changed, secrecy_changed
from games.realtime.hub import hub

from . import finishing, placing, rounds, signals
from .models import Race, Room, Seat
from .news import LOBBY, tell_room


@receiver(play_signals.attempt_over)
def place_runner(attempt: Attempt, **kwargs: Any) -> None:
    if attempt.source in (Source.RACE, Source.EVENT):
        finishing.seat_over(attempt)


@receiver(play_signals.result_reviewed)
def recount_race(submission: Submission, **kwargs: Any) -> None:
    placing.recount(Race.objects.filter(seats__submission=submission))


@receiver(rules_changed)
def show_new_puzzle(challenge: Challenge, **kwargs: Any) -> None:
    """A room follows its challenge through an edit. A pool keeps to its own puzzle."""
    rooms = Room.objects.filter(challenge=challenge, is_closed=False, pool="")
    if challenge.is_visible:
        for room in rooms.exclude(config=challenge.puzzle.config):
            latest = room.latest_race()
            rooms.filter(pk=room.pk).update(puzzle_since=latest.round + 1 if latest else 1)
        rooms.update(config=challenge.puzzle.config, title=challenge.title)
    for room_id in rooms.values_list("pk", flat=True):
        tell_room(room_id)


@receiver(secrecy_changed)
def hide_or_show_boards(**kwargs: Any) -> None:
    for room_id in Race.objects.filter(finished_at=None).values_list("room", flat=True):
        tell_room(room_id)


@receiver(signals.race_finished)
def take_off_the_lobby(race: Race, **kwargs: Any) -> None:
    if race.room.kind == Room.Kind.QUICK:
        hub.announce(LOBBY)


@receiver(signals.race_finished)
def start_awaited_rematch(race: Race, seats: list[Seat], **kwargs: Any) -> None:
    """The others may have got ready while an absent runner's time ran out, and no message will follow."""
    if race.room.kind == Room.Kind.QUICK and any(seat.outcome == Ending.TIME_LIMIT for seat in seats):
        transaction.on_commit(lambda: rounds.start_if_ready(race.room_id), robust=True)
