"""Starting a race, for given players and a given puzzle."""

from collections.abc import Sequence
from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from games.accounts.models import Player
from games.common.refusals import Refused
from games.common.transactions import serialized
from games.hanoi import Puzzle
from games.play import policy
from games.play.attempts import new_attempt
from games.play.models import Attempt, Source
from games.puzzles.models import Challenge, StoredPuzzle
from games.realtime.hub import hub

from .models import Member, Race, Room, Seat
from .news import LOBBY, tell_room
from .rivals import rival_seat

_SECONDS_A_PAR_MOVE = 3
_LONGEST_SECONDS = 3600
_PAGE_LOAD_SECONDS = 2


@serialized()
def start_race(
    room: Room,
    players: Sequence[Player],
    puzzle: StoredPuzzle,
    challenge: Challenge | None = None,
    *,
    is_rated: bool = False,
) -> Race:
    """The room's next round. Runs enter the challenge's leaderboards, or with none the puzzle's own.

    A player who is not in the room yet is put there, and everyone gets time for its page to load.
    """
    latest = room.latest_race()
    _require_free(room, latest, players)
    members = {member.player_id: member for member in room.members.all()}
    newcomers = [Member(room=room, player=player) for player in players if player.pk not in members]
    members |= {member.player_id: member for member in Member.objects.bulk_create(newcomers)}
    wait = settings.HANOI_COUNTDOWN_SECONDS + (_PAGE_LOAD_SECONDS if newcomers else 0)
    starts_at = timezone.now() + timedelta(seconds=wait)
    race = room.races.create(
        round=latest.round + 1 if latest else 1,
        puzzle=puzzle,
        challenge=challenge,
        is_rated=is_rated,
        starts_at=starts_at,
        deadline=starts_at + timedelta(seconds=_time_limit(room, puzzle, challenge)),
    )
    seats = [rival_seat(room.rival, players[0], puzzle, challenge)] if room.rival else []
    attempts = [
        new_attempt(player, puzzle, challenge, Source.RACE, starts_at, race.deadline) for player in players
    ]
    for player, attempt in zip(players, Attempt.objects.bulk_create(attempts), strict=True):
        rated_as = player.pk if is_rated else None
        seats.append(Seat(member=members[player.pk], player=player, attempt=attempt, rated_as=rated_as))
    for seat in seats:
        seat.race = race
    Seat.objects.bulk_create(seats)
    Player.objects.filter(pk__in=[player.pk for player in players]).update(last_played=starts_at)
    room.members.update(is_ready=False)
    tell_room(room.pk)
    if room.kind == Room.Kind.QUICK:
        hub.announce(LOBBY)
    return race


def _require_free(room: Room, latest: Race | None, players: Sequence[Player]) -> None:
    if room.is_closed:
        raise Refused("not_now", "This room is closed.")
    if latest and not latest.finished_at:
        raise Refused("not_now", "A race is under way.")
    if not players:
        raise Refused("nobody", "Nobody is free to race yet. Share the link.")
    if busy := Seat.objects.filter(player__in=players, is_racing=True).first():
        raise Refused("already_racing", f"{busy.player} is in another race.")


def _time_limit(room: Room, puzzle: StoredPuzzle, challenge: Challenge | None) -> float:
    if challenge and challenge.time_limit:
        return challenge.time_limit
    # Where the limit would give a par away, it goes by the size of the puzzle.
    is_secret = Puzzle.undealt(room.config).needs_deal or not policy.may_see_par(puzzle.engine, challenge)
    moves = 2**puzzle.engine.disks if is_secret else puzzle.par or 1000
    seconds: float = min(max(settings.HANOI_RACE_SECONDS, _SECONDS_A_PAR_MOVE * moves), _LONGEST_SECONDS)
    return seconds
