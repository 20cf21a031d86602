"""A room's next round: who is in it, and when it starts."""

from django.db.models import Q, QuerySet

from games.accounts.allowances import player_key
from games.common import sql
from games.common.refusals import Refused
from games.common.transactions import locked
from games.hanoi import Puzzle
from games.play import policy
from games.puzzles import storage
from games.puzzles.catalogue import visible_challenge
from games.puzzles.models import Challenge

from .changes import room_lock
from .models import Member, Race, Room, Seat
from .pools import pool_puzzle
from .starting import start_race


def runners(room: Room) -> QuerySet[Member]:
    """Who would race if a round began now."""
    here = room.members.filter(is_playing=True, has_left=False, is_away=False, player__is_active=True)
    if policy.is_sealed(room.challenge):
        # A race spends one of their few attempts, so a host can't start it for them.
        here = here.filter(Q(is_ready=True) | Q(player=room.host_id))
    return here.exclude(player__in=Seat.objects.filter(is_racing=True, player__isnull=False).values("player"))


def start_if_ready(room_id: int) -> None:
    room = sql.get(Room, room_id)
    if _is_ready(room):
        start(room, only_if_ready=True)


def start(room: Room, only_if_ready: bool = False) -> Race | None:
    # Dealing may wait for a job process, so it comes before the transaction.
    choice = _next_choice(room)
    payer = player_key(room.host) if room.host else None
    puzzle = choice.puzzle if isinstance(choice, Challenge) else storage.deal_and_store(choice, payer)
    with locked(room_lock(room.pk)):
        room = sql.get(Room, room.pk)
        if only_if_ready and not _is_ready(room):
            return None
        latest = _next_choice(room)
        if latest != choice:
            raise Refused("changed", "The puzzle has just been changed. Start again.")
        challenge = latest if isinstance(latest, Challenge) else None
        players = [member.player for member in runners(room).select_related("player") if member.player]
        puzzle = challenge.puzzle if challenge else puzzle
        return start_race(room, players, puzzle, challenge, is_rated=room.kind == Room.Kind.QUICK)


def _next_choice(room: Room) -> Challenge | Puzzle:
    if room.pool:
        return pool_puzzle(room.pool)
    return visible_challenge(room.challenge.slug) if room.challenge else Puzzle.undealt(room.config)


def _is_ready(room: Room) -> bool:
    if not room.starts_itself or room.is_closed or room.races.filter(finished_at=None).exists():
        return False
    ready = list(runners(room).values_list("is_ready", flat=True))
    return all(ready) and len(ready) >= (2 if room.kind == Room.Kind.QUICK else room.capacity)
