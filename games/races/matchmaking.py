"""Quick match: a queue for each pool, paired by rating."""

from collections.abc import Collection
from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from games.accounts.allowances import player_key, spend
from games.accounts.models import Player
from games.common.refusals import Refused
from games.common.transactions import serialized
from games.puzzles import storage
from games.puzzles.models import Challenge
from games.realtime.hub import hub

from . import members, rooms
from .models import Room, Ticket
from .news import LOBBY
from .pools import POOLS, pool_puzzle
from .ratings import current_rating
from .starting import start_race

_FIRST_WINDOW = 150
_WINDOW_A_SECOND = 30
_MOST_IN_A_RACE = 4


def seek(player: Player, pool: str, by_token: bool) -> int:
    if player.is_bot or by_token:
        raise Refused("no_bots", "Bots and API tokens race in private rooms only.", 403)
    pool_puzzle(pool)
    with serialized():
        spend("attempts", player_key(player))
        members.free_to_race(player)
        ticket = Ticket.objects.create(player=player, pool=pool, rating=current_rating(player, pool))
        hub.announce(LOBBY)
    match()
    return ticket.pk


@serialized()
def cancel(ticket_id: int) -> None:
    if Ticket.objects.filter(pk=ticket_id).delete()[0]:
        hub.announce(LOBBY)


def leave_queue(player: Player) -> None:
    if Ticket.objects.filter(player=player).delete()[0]:
        hub.announce(LOBBY)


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
            hub.announce(LOBBY)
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
    pool, players = tickets[0].pool, [ticket.player for ticket in tickets]
    choice = pool_puzzle(pool)
    fields = rooms.puzzle_fields(choice) | {"title": POOLS[pool].name}
    room = rooms.new_room(
        kind=Room.Kind.QUICK, pool=pool, capacity=len(players), starts_itself=True, **fields
    )
    puzzle = choice.puzzle if isinstance(choice, Challenge) else storage.deal_and_store(choice)
    Ticket.objects.filter(player__in=players).delete()
    start_race(room, players, puzzle, room.challenge, is_rated=not any(player.is_guest for player in players))
