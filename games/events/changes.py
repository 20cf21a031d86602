"""Changing an event: with it locked, and with its pages told."""

from collections.abc import Iterator
from contextlib import contextmanager

from games.common.refusals import Refused
from games.common.transactions import Kind, Lock, locked
from games.realtime.hub import hub

from .models import Event
from .news import event_topic


def entrants_lock(event_id: int) -> Lock:
    return Lock(Kind.QUEUE, f"event {event_id}")


def table_lock(event_id: int) -> Lock:
    return Lock(Kind.TABLE, event_id)


@contextmanager
def changing(event_id: int) -> Iterator[Event]:
    """Gives the event as it now is. No race can be started inside, since a room's lock comes before a table's."""
    with locked(entrants_lock(event_id), table_lock(event_id)):
        event = Event.objects.filter(pk=event_id).first()
        if event is None:
            raise Refused("no_such_event", "This event has been cancelled.", 404)
        yield event
        hub.announce(event_topic(event_id))
