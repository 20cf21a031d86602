"""What an entrant does about their own entry."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Max
from django.utils import timezone

from games.accounts.models import Player
from games.common import sql
from games.common.refusals import Refused
from games.common.sightings import touch
from games.common.transactions import locked
from games.races.members import checked_nickname
from games.realtime.hub import hub

from . import access, contest, deadlines
from .changes import changing, table_lock
from .models import Entry, Event
from .news import event_topic


def why_closed(event: Event) -> Refused | None:
    """Why nobody can join it now, if that is so."""
    if event.state == "over" or event.ends_at <= timezone.now():
        return Refused("over", "This event is over.", 403)
    if event.is_invitational:
        return Refused("invitational", "This knockout is for those who qualified. You can watch.", 403)
    if event.kind == Event.Kind.KNOCKOUT and event.heats.exists():
        return Refused("drawn", "The bracket has been drawn. You can watch.", 403)
    return None


def join(player: Player, event_id: int, nickname: str = "") -> Entry:
    """Joining again gives the same entry."""
    with changing(event_id) as event:
        if entry := access.entry_of(player, event):
            access.require_in(entry)
            return entry
        if refusal := why_closed(event):
            raise refusal
        contest.require_person(event, player, by_token=False)
        if player.is_guest and not event.allows_guests:
            raise Refused("no_guests", "Sign in to join this event.", 403)
        if event.entries.count() >= settings.HANOI_EVENT_ENTRANTS:
            raise Refused("full", f"This event is full, with {settings.HANOI_EVENT_ENTRANTS:,} entrants.")
        last = event.entries.aggregate(last=Max("number", default=-1))["last"]
        entry = new_entry(event, player, last + 1)
        if player.is_guest:
            names = event.entries.values_list("nickname", "player__username")
            entry.nickname = checked_nickname(nickname, [own or name or "" for own, name in names])
        entry.save()
        player.note_playing()
    return entry


def new_entry(event: Event, player: Player, number: int) -> Entry:
    """Not yet saved."""
    cells: list[object] = [{}] * event.problems.count() if event.is_contest else []
    return Entry(
        event=event, player=player, number=number, ends_at=event.ends_at, cells=cells, shown_cells=cells
    )


def leave(player: Player, event_id: int) -> None:
    """Only before the start: afterwards, joining again would deal another start."""
    with changing(event_id) as event:
        if event.state != "coming":
            raise Refused("not_now", "The event has started, so your entry stays.")
        event.entries.filter(player=player, status=Entry.Status.ENTERED).delete()


def begin_window(player: Player, event_id: int) -> Entry:
    with changing(event_id) as event:
        entry = access.require_entry(player, event)
        if event.state != "on" or entry.ends_at <= timezone.now():
            raise Refused("not_now", "You can begin only while the contest is on.", 403)
        if event.window_minutes and entry.began_at is None:
            entry.began_at = timezone.now()
            entry.ends_at = deadlines.own_end(event, entry)
            sql.save(entry, "began_at", "ends_at")
            if entry.extra_minutes:
                deadlines.settle(event)
    return entry


def pause(player: Player, event_id: int, is_paused: bool) -> None:
    with changing(event_id) as event:
        entry = access.require_entry(player, event)
        if event.is_contest:
            raise Refused("not_now", "A contest can't be paused.")
        entry.is_paused, entry.free_since = is_paused, timezone.now()
        sql.save(entry, "is_paused", "free_since")


def here_since() -> datetime:
    """An entrant who has not been seen since then has gone."""
    return timezone.now() - timedelta(seconds=settings.HANOI_AWAY_SECONDS)


def is_here(entry: Entry) -> bool:
    return entry.seen_at is not None and entry.seen_at >= here_since()


def mark_present(entry_ids: Collection[int]) -> None:
    if entry_ids:
        touch(Entry.objects.filter(pk__in=entry_ids))


def arrive(event_id: int, entry_ids: Collection[int]) -> None:
    with locked(table_lock(event_id)):
        Entry.objects.filter(pk__in=entry_ids).update(seen_at=timezone.now())
        hub.announce(event_topic(event_id))


def depart(event_id: int, entry_id: int, closed_at: datetime) -> None:
    """Their page has closed. Another may have opened since, as on the way to a race."""
    with locked(table_lock(event_id)):
        Entry.objects.filter(pk=entry_id, seen_at__lte=closed_at).update(seen_at=None)
        hub.announce(event_topic(event_id))
