"""When an event ends for each entrant, and so when it closes."""

from datetime import datetime, timedelta

from django.db.models import Q

from games.common import sql

from .models import Entry, Event


def own_end(event: Event, entry: Entry) -> datetime:
    end = event.ends_at
    if entry.began_at and event.window_minutes:
        end = min(end, entry.began_at + timedelta(minutes=event.window_minutes))
    return end + timedelta(minutes=entry.extra_minutes)


def settle(event: Event) -> None:
    """After a change to its times or to someone's extra time. It saves the event."""
    is_usual = Q(began_at=None, extra_minutes=0)
    event.entries.filter(is_usual).update(ends_at=event.ends_at)
    others = list(event.entries.exclude(is_usual))
    for entry in others:
        if entry.ends_at != (end := own_end(event, entry)):
            entry.ends_at = end
            sql.save(entry, "ends_at")
    event.closes_at = max([event.ends_at, *(entry.ends_at for entry in others)])
    event.save()
