"""What happens to events when a run ends or is reviewed."""

from typing import Any

from django.dispatch import receiver

from games.common import sql
from games.play import signals as play_signals
from games.play.models import Attempt, Source, Submission
from games.races import signals as race_signals
from games.races.models import Seat
from games.realtime.hub import hub

from . import arena, contest, recounting
from .models import Entry, Event
from .news import event_topic


@receiver(play_signals.attempt_over)
def score_trial(attempt: Attempt, **kwargs: Any) -> None:
    if attempt.source == Source.EVENT and attempt.submission:
        contest.attempt_finished(attempt, attempt.submission)


@receiver(play_signals.result_reviewed)
def rescore_trial(submission: Submission, **kwargs: Any) -> None:
    contest.follow_review(submission)


@receiver(race_signals.seat_over)
def score_runner(seat: Seat, attempt: Attempt, **kwargs: Any) -> None:
    """A knockout takes its races in when it next advances."""
    for entry in sql.select(Entry, "id = (SELECT entry_id FROM events_runner WHERE seat_id = %s)", seat.pk):
        if sql.get(Event, entry.event_id).kind == Event.Kind.ARENA:
            arena.seat_over(entry, seat, attempt)
        hub.announce(event_topic(entry.event_id))


@receiver(race_signals.race_reviewed)
def rescore_race(race_id: int, **kwargs: Any) -> None:
    for event_id in set(Entry.objects.filter(runners__race=race_id).values_list("event", flat=True)):
        recounting.recount(event_id)
