"""A player's entries: on their profile, in their data, and when their account changes."""

from collections.abc import Callable
from typing import Any

from django.db.models import Q
from django.utils import timezone

from games.accounts.models import Player

from . import recounting, standings
from .models import Entry, Event


def hand_over(guest: Player, player: Player) -> None:
    """Call inside `exclusively`. Where both have entered one event, each keeps their own row."""
    guest.entries.exclude(event__in=list(player.entries.values_list("event", flat=True))).update(
        player=player
    )


def forget(player: Player) -> None:
    """Call inside `exclusively`. Their rows stay, so that no place changes. A guest's keeps its nickname."""
    player.entries.filter(event__finished_at=None, event__starts_at__gt=timezone.now()).delete()
    player.entries.filter(counts=False, status=Entry.Status.ENTERED).update(status=Entry.Status.DISQUALIFIED)
    player.entries.update(player=None, is_paused=True, **({} if player.is_guest else {"nickname": ""}))
    player.organised_events.update(repeats="")
    player.organised_events.filter(group=None, starts_at__gt=timezone.now()).delete()


def follow_ban(player: Player, pause: Callable[[], None]) -> None:
    """Call outside a transaction."""
    wrong = player.entries.filter(status=Entry.Status.ENTERED).exclude(counts=player.is_active)
    for event_id in list(wrong.values_list("event", flat=True)):
        recounting.recount(event_id)
        pause()


def places_of(player: Player, viewer: Player | None, most: int = 10) -> list[dict[str, Any]]:
    """An unlisted event's code is its key, so only its entrant is given that."""
    may_see = Q(event__group=None) | Q(
        event__group__in=viewer.group_memberships.values("group") if viewer else []
    )
    settled = Q(event__finished_at__isnull=False, event__freezes_at=None, event__hides_table=False)
    entries = player.entries.filter(may_see, settled, counts=True).select_related("event")
    return [
        {
            "title": entry.event.title,
            "kind": entry.event.kind,
            "code": entry.event.code if viewer == player or not _is_unlisted(entry.event) else None,
            "place": standings.rank_of(entry),
            "entrants": entry.event.entries.filter(counts=True).count(),
        }
        for entry in entries.order_by("-event__finished_at")[:most]
    ]


def personal_data(player: Player) -> dict[str, Any]:
    fields = ("code", "kind", "title", "description", "notice", "starts_at", "ends_at")
    entries = [
        {
            "event": entry.event.code,
            "title": entry.event.title,
            "points": entry.score / 1000,
            **{
                name: getattr(entry, name)
                for name in ("nickname", "status", "joined_at", "began_at", "extra_minutes")
            },
            "deals": [
                {"problem": number, "config": config}
                for number, config in entry.deals.values_list("problem__number", "puzzle__config")
                if entry.event.state == "over"  # Until then, a live contest shows a start only on the clock.
            ],
        }
        for entry in player.entries.select_related("event").order_by("pk")
    ]
    return {"entries": entries, "organised_events": list(player.organised_events.values(*fields))}


def _is_unlisted(event: Event) -> bool:
    return event.visibility == Event.Visibility.UNLISTED
