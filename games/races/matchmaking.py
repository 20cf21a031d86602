"""Quick match: a queue for each pool, paired by rating. Guests meet only guests, so the rest are rated."""

from collections.abc import Collection, Iterator
from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from games.accounts.allowances import player_key, spend
from games.accounts.models import Player
from games.common import sql
from games.common.refusals import Refused
from games.common.sightings import touch
from games.common.transactions import Kind, Lock, locked
from games.puzzles import storage
from games.puzzles.models import Challenge
from games.realtime.hub import hub

from . import members, rooms
from .models import Room, Ticket
from .news import LOBBY
from .pools import POOLS, pool_puzzle, require_pool
from .ratings import current_rating
from .starting import start_race

_FIRST_WINDOW = 150
_WINDOW_A_SECOND = 30
_MOST_IN_A_RACE = 4
_FREE = "NOT EXISTS (SELECT 1 FROM races_seat WHERE player_id = races_ticket.player_id AND is_racing)"


def seek(player: Player, pool: str, by_token: bool) -> int:
    """The id of their ticket."""
    if player.is_bot or by_token:
        raise Refused("no_bots", "Bots and API tokens race in private rooms only.", 403)
    require_pool(pool)
    ticket = Ticket(player=player, pool=pool, rating=current_rating(player, pool), is_guest=player.is_guest)
    with locked(Lock(Kind.PLAYER, player.pk)):
        spend("attempts", player_key(player))
        members.free_to_race(player)
        sql.insert([ticket])
        hub.announce(LOBBY)
    _match_pool(pool)
    return ticket.pk


def cancel(ticket_id: int) -> None:
    if sql.execute("DELETE FROM races_ticket WHERE id = %s", ticket_id):
        hub.announce(LOBBY)


def mark_waiting(ticket_ids: Collection[int]) -> None:
    if ticket_ids:
        touch(Ticket.objects.filter(pk__in=ticket_ids))


def match() -> None:
    """For housekeeping, since windows widen and places lapse with time."""
    pools = [pool for (pool,) in sql.rows("SELECT DISTINCT pool FROM races_ticket")]
    cutoff = timezone.now() - timedelta(seconds=settings.HANOI_AWAY_SECONDS)
    if pools and sql.execute(f"DELETE FROM races_ticket WHERE seen_at < %s OR NOT {_FREE}", cutoff):
        hub.announce(LOBBY)
    for pool in pools:
        _match_pool(pool)


def _match_pool(pool: str) -> None:
    for tickets in _groups(sql.select(Ticket, f"pool = %s AND {_FREE} ORDER BY id", pool)):
        try:
            _seat_together(pool, tickets)
        except Refused as refusal:
            if refusal.code not in ("not_waiting", "already_racing"):
                raise
            # One of them was taken meanwhile. The rest are still waiting, and are matched within a second.


def _groups(waiting: list[Ticket]) -> Iterator[list[Ticket]]:
    now = timezone.now()
    while waiting:
        first = waiting.pop(0)
        # The one who has waited longest sets the window, so nobody waits for ever.
        window = _FIRST_WINDOW + _WINDOW_A_SECOND * (now - first.created_at).total_seconds()
        near = [t for t in waiting if t.is_guest == first.is_guest and abs(t.rating - first.rating) <= window]
        rivals = sorted(near, key=lambda ticket: abs(ticket.rating - first.rating))[: _MOST_IN_A_RACE - 1]
        if rivals:
            waiting = [ticket for ticket in waiting if ticket not in rivals]
            yield [first, *rivals]


def _seat_together(pool: str, tickets: list[Ticket]) -> None:
    ids, player_ids = [ticket.pk for ticket in tickets], [ticket.player_id for ticket in tickets]
    with locked(Lock(Kind.QUEUE, pool)):
        if sql.execute(f"DELETE FROM races_ticket WHERE id IN {sql.marks(ids)}", *ids) < len(ids):
            raise Refused("not_waiting", "One of them has left the queue.")
        found = sql.select(Player, f"id IN {sql.marks(player_ids)}", *player_ids)
        players = sorted(found, key=lambda player: player_ids.index(player.pk))
        choice = pool_puzzle(pool)
        # No pool's puzzle needs a job process to deal or solve it.
        challenge = choice if isinstance(choice, Challenge) else None
        puzzle = choice.puzzle if isinstance(choice, Challenge) else storage.deal_and_store(choice)
        room = rooms.new_room(
            kind=Room.Kind.QUICK,
            pool=pool,
            title=POOLS[pool].name,
            config=POOLS[pool].config,
            challenge=challenge,
            capacity=len(players),
            starts_itself=True,
        )
        start_race(room, players, puzzle, challenge, is_rated=True)
