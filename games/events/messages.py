"""What an event's watchers are sent, read and encoded for all of them together."""

from collections.abc import Collection
from datetime import datetime
from typing import Literal, NamedTuple

from django.template.loader import render_to_string
from django.utils import timezone

from games.common.moments import in_ms
from games.common.refusals import Refused
from games.realtime.messages import Incoming, encode

from . import access, showing
from .models import Entry, Event
from .standings import Standings


class Pause(Incoming):
    paused: bool = True


class Viewer(NamedTuple):
    player_id: int | None
    show: Literal["table", "projector", "nothing"]
    page: int


class Reading(NamedTuple):
    messages: dict[Viewer, list[str] | Refused]
    present: dict[Viewer, int]  # The entry of each who is there to race.
    next_change: datetime | None  # By the clock alone.


def read(event_id: int, viewers: Collection[Viewer]) -> Reading:
    event = Event.objects.select_related("group").filter(pk=event_id).first()
    if event is None:
        return Reading(
            dict.fromkeys(viewers, Refused("no_such_event", "This event has been cancelled.", 404)), {}, None
        )
    reader = _Reader(event, {viewer.player_id for viewer in viewers if viewer.player_id})
    racing = [viewer for viewer in viewers if viewer.show != "projector" and not event.is_contest]
    moments = [event.starts_at, event.freezes_at, event.ends_at, event.closes_at]
    moments += [entry.ends_at for entry in reader.entries.values()]
    return Reading(
        {viewer: reader.messages_for(viewer) for viewer in viewers},
        {
            viewer: reader.entries[viewer.player_id].pk
            for viewer in racing
            if viewer.player_id in reader.entries
        },
        min((moment for moment in moments if moment and moment > reader.began), default=None),
    )


class _Reader:
    def __init__(self, event: Event, player_ids: set[int]) -> None:
        self.began, self._event = timezone.now(), event
        entries = event.entries.filter(player__in=player_ids).defer("cells", "shown_cells")
        self.entries = {entry.player_id: entry for entry in entries}
        self._members = (
            dict(event.group.memberships.values_list("player", "is_organiser")) if event.group else None
        )
        has_ranks = self.entries and not (event.hides_table or event.is_frozen)
        self._ranks = dict(Standings(event).ranks()) if has_ranks else {}
        self._rooms = showing.racing_rooms(event)
        self._sequel = event.sequels.filter(finished_at=None).first() if event.state == "over" else None
        self._qualified = (
            set(self._sequel.entries.values_list("player", flat=True)) if self._sequel else set()
        )
        rounds = showing.rounds_of(event, {}) if self.entries else []
        # Each entry's latest heat.
        self._heats = {
            line.entry: (each.title, heat.lines, line.outcome)
            for each in rounds
            for heat in each.heats
            for line in heat.lines
        }
        self._tables: dict[object, str] = {}

    def messages_for(self, viewer: Viewer) -> list[str] | Refused:
        event = self._event
        if self._members is not None and viewer.player_id not in self._members:
            return Refused("not_member", "This event is for one group, and you are not in it.", 404)
        entry = self.entries.get(viewer.player_id) if viewer.show != "projector" else None
        sequel = self._sequel and {
            "code": self._sequel.code,
            "qualified": viewer.player_id in self._qualified,
        }
        status = {
            "type": "event",
            "state": event.state,
            "starts_at": in_ms(event.starts_at),
            "ends_at": in_ms(entry.ends_at if entry else event.ends_at),
            "notice": event.notice,
            "sequel": sequel,
            "stamp": showing.stamp_of(event, entry),
            "you": entry and self._you(entry),
        }
        return [encode(status), *([self._table_for(viewer)] if viewer.show != "nothing" else [])]

    def _you(self, entry: Entry) -> dict[str, object]:
        title, lines, outcome = self._heats.get(entry.pk, ("", [], ""))
        wins = [{"name": line.name, "wins": line.wins} for line in lines if self._event.best_of > 1]
        return {
            "entry": entry.pk,
            "status": entry.status,
            "rank": self._ranks.get(entry.pk),
            "points": entry.score / 1000,
            "paused": entry.is_paused,
            "race": self._rooms.get(entry.pk),
            "is_out": outcome in ("out", "forfeit"),
            "heat": {"round": title, "score": wins} if title else None,
        }

    def _table_for(self, viewer: Viewer) -> str:
        """Drawn once for all who see the same."""
        event, player_id = self._event, viewer.player_id
        is_organiser = player_id is not None and (
            self._members[player_id] if self._members else player_id == event.organiser_id
        )
        is_hidden, is_whole = not access.shows_table(event, is_organiser), is_organiser and event.is_frozen
        key = (viewer.show, viewer.page, is_hidden, is_whole)
        if key not in self._tables:
            if is_hidden:
                html = render_to_string("events/hidden_table.html")
            elif viewer.show == "projector":
                html = render_to_string("events/projected.html", showing.projector_context(event))
            else:
                html = render_to_string(
                    "events/table.html", showing.table_context(event, viewer.page, is_whole)
                )
            self._tables[key] = encode({"type": "table", "html": html})
        return self._tables[key]
