"""What an organiser does about one entrant. Callers have checked who asks."""

from django.db.models import QuerySet

from games.common.refusals import Refused
from games.play import endings, review
from games.play.models import Attempt, Submission

from . import deadlines, recounting
from .changes import changing
from .models import Entry, Event


def find_entry(event: Event, pk: int) -> Entry:
    if entry := event.entries.select_related("player").filter(pk=pk).first():
        return entry
    raise Refused("no_such_entrant", "This event has no such entrant.", 404)


def set_status(entry: Entry, status: Entry.Status) -> None:
    """Remove, disqualify or reinstate them. Their runs are kept, so each can be undone."""
    with changing(entry.event_id) as event:
        event.entries.filter(pk=entry.pk).update(status=status)
        recounting.recount(event.pk)
    if status != Entry.Status.ENTERED:
        under_way = Attempt.objects.under_way().values_list("pk", flat=True)
        for pk in [*under_way.filter(trial__entry=entry), *under_way.filter(seat__runner__entry=entry)]:
            endings.eject(pk)


def give_extra_time(entry: Entry, minutes: int) -> None:
    with changing(entry.event_id) as event:
        if not event.is_contest or event.state == "over":
            raise Refused("not_now", "Extra time is for a contest that is not over.")
        event.entries.filter(pk=entry.pk).update(extra_minutes=minutes)
        deadlines.settle(event)


def count_held_run(entry: Entry, submission_id: int) -> None:
    """An event's runs are on no leaderboard, so its organiser may vouch for their timing."""
    held = runs_of(entry).filter(pk=submission_id, status=Submission.Status.HELD)
    for submission in held.exclude(reason=Submission.Reason.BEATS_PROOF):
        review.accept(submission)


def runs_of(entry: Entry) -> QuerySet[Submission]:
    runs = Submission.objects.defer("log", "times")
    return (
        runs.filter(trial__entry=entry) if entry.event.is_contest else runs.filter(seat__runner__entry=entry)
    )


def real_names(event: Event) -> dict[int | None, str]:
    """By player, from its group's roster. Only for an organiser."""
    return dict(event.group.roster.exclude(player=None).values_list("player", "name")) if event.group else {}
