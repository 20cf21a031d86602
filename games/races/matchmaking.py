"""Quick match: a queue for each pool, paired by rating."""

from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.utils import timezone

from games.accounts.limits import player_key, spend
from games.accounts.models import Player
from games.common.refusals import Refused
from games.common.transactions import serialized
from games.hanoi import Puzzle
from games.puzzles.models import Challenge
from games.realtime.hub import hub

from . import rooms, rounds
from .models import Race, Room, Seat, Ticket
from .pools import POOLS
from .ratings import current_rating

_FIRST_WINDOW = 150
_WINDOW_A_SECOND = 30
_MOST_IN_A_RACE = 4


def pool_puzzle(slug: object) -> Challenge | Puzzle:
    if not isinstance(slug, str) or slug not in POOLS:
        raise Refused("no_such_pool", f"The pools are {', '.join(POOLS)}.", 404)
    puzzle = Puzzle.undealt(POOLS[slug].config)
    plain = Challenge.objects.open().filter(attempt_limit=None, move_limit=None, time_limit=None)
    return plain.filter(slug=POOLS[slug].challenge, puzzle__key=puzzle.key).first() or puzzle


def seek(player: Player, pool: Any, by_token: bool) -> int:
    if player.is_bot or by_token:
        raise Refused("no_bots", "Bots and API tokens race in private rooms only.", 403)
    pool_puzzle(pool)
    with serialized():
        spend("attempts", player_key(player))
        rooms.free_to_race(player)
        ticket = Ticket.objects.create(player=player, pool=pool, rating=current_rating(player, pool))
        hub.announce("lobby")
    match()
    return ticket.pk


@serialized()
def cancel(ticket_id: int) -> None:
    if Ticket.objects.filter(pk=ticket_id).delete()[0]:
        hub.announce("lobby")


def mark_waiting(ticket_ids: Collection[int]) -> None:
    if ticket_ids:
        with serialized():
            Ticket.objects.filter(pk__in=ticket_ids).update(seen_at=timezone.now())


def match() -> None:
    if not Ticket.objects.exists():
        return
    with serialized():
        now = timezone.now()
        gone = Ticket.objects.filter(seen_at__lt=now - timedelta(seconds=settings.HANOI_AWAY_SECONDS))
        if (gone | Ticket.objects.filter(player__seats__is_racing=True)).delete()[0]:
            hub.announce("lobby")
        waiting = list(Ticket.objects.select_related("player").order_by("pk"))
        while waiting:
            first = waiting.pop(0)
            # The one who has waited longest sets the window, so nobody waits for ever.
            window = _FIRST_WINDOW + _WINDOW_A_SECOND * (now - first.created_at).total_seconds()
            near = [t for t in waiting if t.pool == first.pool and abs(t.rating - first.rating) <= window]
            rivals = sorted(near, key=lambda ticket: abs(ticket.rating - first.rating))[: _MOST_IN_A_RACE - 1]
            if rivals:
                waiting = [ticket for ticket in waiting if ticket not in rivals]
                _seat_together([first, *rivals])


def _seat_together(tickets: list[Ticket]) -> None:
    pool = tickets[0].pool
    fields = rooms.puzzle_fields(pool_puzzle(pool)) | {"title": POOLS[pool].name}
    room = rooms.new_room(kind=Room.Kind.QUICK, pool=pool, seats=len(tickets), starts_itself=True, **fields)
    for ticket in tickets:
        room.members.create(player=ticket.player, is_ready=True)
        ticket.delete()
    rounds.start(room)


def lobby_state() -> tuple[dict[str, Any], dict[int, str], dict[int, str]]:
    """What everyone sees; and by player, the pool that they wait in and the race that they are in."""
    tickets = list(Ticket.objects.select_related("player").order_by("pk"))
    public = Race.objects.filter(finished_at=None, room__kind=Room.Kind.QUICK).select_related("room")
    races = public.prefetch_related("seats__player").order_by("-pk")[:12]
    shared = {
        "type": "lobby",
        "pools": [
            {
                "pool": slug,
                "name": pool.name,
                "waiting": [{"name": str(t.player), "rating": t.rating} for t in tickets if t.pool == slug][
                    :20
                ],
            }
            for slug, pool in POOLS.items()
        ],
        "races": [
            {
                "code": race.room.code,
                "title": race.room.title,
                "rated": race.is_rated,
                "players": [str(seat.player or "Anonymous") for seat in race.seats.all()],
            }
            for race in races
        ],
    }
    racing = Seat.objects.filter(is_racing=True).exclude(race__room__kind=Room.Kind.PRACTICE)
    return (
        shared,
        {t.player_id: t.pool for t in tickets},
        dict(racing.values_list("player_id", "race__room__code")),
    )
