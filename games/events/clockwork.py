"""What the clock does to events. Every process calls `tick`, and two at once do no harm."""

import logging
from datetime import timedelta

from django.db import Error
from django.utils import timezone

from games.common import sql
from games.common.refusals import Refused
from games.hanoi import PuzzleError
from games.races import finishing
from games.races.models import Race

from . import arena, contest, knockout, recounting, sequels
from .changes import changing
from .models import Event

logger = logging.getLogger(__name__)

LAST_RACES = timedelta(seconds=20)  # So long races go on after the end.
_DUE = "finished_at IS NULL AND starts_at <= %s AND (kind <> 'contest' OR closes_at <= %s)"


def tick(may_forfeit: bool = True) -> None:
    """Just after an outage everyone looks absent, so then nobody may forfeit."""
    now = timezone.now()
    for event in sql.select(Event, _DUE, now, now):
        try:
            _advance(event, may_forfeit)
        except Error:
            raise
        except (Refused, PuzzleError) as error:
            logger.warning("Event %s will be tried again: %s", event.code, error)
        except Exception:
            logger.exception("Event %s failed.", event.code)  # The others must still run.


def keep_times() -> None:
    contest.end_late_attempts()
    for (pk,) in sql.rows(
        "SELECT id FROM events_event WHERE repeats <> '' AND starts_at <= %s", timezone.now()
    ):
        sequels.repeat(pk)


def _advance(event: Event, may_forfeit: bool) -> None:
    if event.closes_at <= timezone.now():
        _finish(event, is_decided=False)
    elif event.kind == Event.Kind.ARENA:
        arena.seat_the_free(event)
    elif knockout.advance(event, may_forfeit):
        _finish(event, is_decided=True)


def _finish(event: Event, is_decided: bool) -> None:
    under_way = Race.objects.filter(finished_at=None, runners__entry__event=event).distinct()
    if is_decided or event.closes_at + LAST_RACES <= timezone.now():
        for race in under_way.all():
            finishing.call_off(race)
    with changing(event.pk) as latest:
        is_due = is_decided or latest.closes_at <= timezone.now()
        if is_due and latest.finished_at is None and not under_way.exists():
            latest.finished_at = timezone.now()
            latest.save()
            latest.heats.update(waiting_since=None)
            recounting.recount(latest.pk)
