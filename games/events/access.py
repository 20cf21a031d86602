"""Who may see an event, its problems and its table. Its runs are play/policy.py's to show."""

from django.utils import timezone

from games.accounts.models import Player
from games.common import codes
from games.common.refusals import Refused

from .models import Entry, Event


def event_with(code: str) -> Event:
    event = Event.objects.select_related("group", "organiser").filter(code=codes.as_stored(code)).first()
    if event is None:
        raise Refused("no_such_event", "There is no event with this code. Check it with its organiser.", 404)
    return event


def find_event(player: Player | None, code: str) -> Event:
    event = event_with(code)
    if not event.admits(player):
        raise Refused("not_member", "This event is for one group. Sign in as one of its members.", 403)
    return event


def organised_event(player: Player | None, code: str) -> Event:
    event = find_event(player, code)
    if not event.is_run_by(player):
        raise Refused("not_organiser", "Only this event's organiser can do that.", 403)
    return event


def entry_of(player: Player | None, event: Event) -> Entry | None:
    entry = event.entries.filter(player=player).first() if player else None
    if entry:
        entry.player = player
    return entry


def require_entry(player: Player | None, event: Event) -> Entry:
    entry = entry_of(player, event)
    if entry is None:
        raise Refused("not_joined", "Join the event first.", 403)
    require_in(entry)
    return entry


def require_in(entry: Entry) -> None:
    if entry.status == Entry.Status.REMOVED:
        raise Refused("removed", "The organiser has removed you from this event.", 403)
    if entry.status == Entry.Status.DISQUALIFIED:
        raise Refused("disqualified", "The organiser has disqualified you from this event.", 403)


def may_see_problems(event: Event, entry: Entry | None) -> bool:
    """While a contest is on, a visitor's look would be a look before one's own window."""
    if event.state != "on" or not event.is_contest:
        return event.state != "coming"
    return entry is not None and entry.counts and (entry.began_at is not None or not event.window_minutes)


def require_problems(player: Player | None, event: Event) -> Entry | None:
    """The viewer's entry, which they need unless the contest is over."""
    if not event.is_contest:
        raise Refused("no_such_problem", "Only a contest has problems.", 404)
    if event.state == "over":
        return entry_of(player, event)
    entry = require_entry(player, event)
    if event.state == "coming":
        raise Refused("not_started", "The problems are shown when the contest starts.", 403)
    if not may_see_problems(event, entry):
        raise Refused("not_begun", "Begin your time on the contest's page first.", 403)
    return entry


def require_playing(player: Player, event: Event) -> Entry:
    entry = require_entry(player, event)
    require_problems(player, event)
    if not entry.may_play_at(timezone.now()):
        raise Refused("over", "Your time in this contest is over.", 403)
    return entry


def shows_start(event: Event) -> bool:
    """Outside an attempt. In a live contest, study would otherwise be free of the clock."""
    return event.mode == Event.Mode.OPEN or event.state == "over"


def may_see_table(player: Player | None, event: Event) -> bool:
    return shows_table(event, event.hides_table and event.is_run_by(player))


def shows_table(event: Event, is_organiser: bool) -> bool:
    return is_organiser or not event.hides_table


def require_table(player: Player | None, event: Event) -> None:
    if not may_see_table(player, event):
        raise Refused("table_hidden", "The organiser keeps this table hidden.", 403)
