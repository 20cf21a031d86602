"""Starting a race, for given players and a given puzzle."""

from collections.abc import Mapping, Sequence
from datetime import timedelta

from django.conf import settings
from django.db import IntegrityError
from django.utils import timezone

from games.accounts.models import Player
from games.common import sql
from games.common.refusals import Refused
from games.play import policy
from games.play.attempts import new_attempt
from games.play.models import Source
from games.puzzles.models import Challenge, StoredPuzzle, puzzle_of
from games.realtime.hub import hub

from .changes import changing
from .facts import RaceFacts
from .models import Member, Race, Room, Seat
from .news import LOBBY
from .rivals import rival_seat

_SECONDS_A_PAR_MOVE = 3
_LONGEST_SECONDS = 3600
_PAGE_LOAD_SECONDS = 2


def start_race(
    room: Room,
    players: Sequence[Player],
    puzzle: StoredPuzzle,
    challenge: Challenge | None = None,
    *,
    is_rated: bool = False,
    nicknames: Mapping[int, str] = {},
) -> Race:
    """The room's next round. Runs enter the challenge's leaderboards, or with none the puzzle's own.

    A player who is not in the room yet is put there, and everyone gets time for its page to load.
    """
    with changing(room.pk) as change:
        room, latest = change.room, change.room.latest_race()
        _require_free(room, latest, players)
        members = {member.player_id: member for member in sql.select(Member, "room_id = %s", room.pk)}
        newcomers = [
            Member(room=room, player=player, nickname=nicknames.get(player.pk, ""))
            for player in players
            if player.pk not in members
        ]
        if members:
            change.clear_ready()
        change.add_members(newcomers)
        members |= {member.player_id: member for member in newcomers}
        wait = settings.HANOI_COUNTDOWN_SECONDS + (_PAGE_LOAD_SECONDS if newcomers else 0)
        starts_at = timezone.now() + timedelta(seconds=wait)
        has_guest = any(player.is_guest for player in players)
        race = Race(
            room=room,
            round=latest.round + 1 if latest else 1,
            title=room.title,
            puzzle=puzzle,
            challenge=challenge,
            is_dealt=puzzle_of(room.config).needs_deal,
            is_rated=is_rated and not has_guest,
            unrated_because=Race.Unrated.GUEST if is_rated and has_guest else "",
            starts_at=starts_at,
        )
        race.deadline = starts_at + timedelta(seconds=_time_limit(race, puzzle, challenge))
        sql.insert([race])
        seats = _fill_seats(race, [(members[player.pk], player) for player in players])
        change.new_race = RaceFacts.of(race, puzzle, challenge, seats)
        hub.announce(LOBBY)
    return race


def _fill_seats(race: Race, runners: list[tuple[Member, Player]]) -> list[Seat]:
    puzzle, challenge = race.puzzle, race.challenge
    seats = [rival_seat(race.room, runners[0][1], puzzle, challenge)] if race.room.rival else []
    source = Source.EVENT if race.room.kind == Room.Kind.EVENT else Source.RACE
    attempts = [
        new_attempt(player, puzzle, challenge, source, race.starts_at, race.deadline) for _, player in runners
    ]
    sql.insert(attempts)
    for (member, player), attempt in zip(runners, attempts, strict=True):
        player.note_playing()
        seats.append(
            Seat(member=member, player=player, attempt=attempt, rated_as=player.pk if race.is_rated else None)
        )
    for seat in seats:
        seat.race = race
    try:
        sql.insert(seats)
    except IntegrityError:
        raise Refused(
            "already_racing", "Someone has just been seated in another race. Start again."
        ) from None
    return seats


def _require_free(room: Room, latest: Race | None, players: Sequence[Player]) -> None:
    if room.is_closed:
        raise Refused("not_now", "This room is closed.")
    if latest and not latest.finished_at:
        raise Refused("not_now", "A race is under way.")
    if not players:
        raise Refused("nobody", "Nobody is free to race: each player is away, or still in another race.")
    by_id = {player.pk: player for player in players}
    if busy := sql.rows(
        f"SELECT player_id FROM races_seat WHERE is_racing AND player_id IN {sql.marks(by_id)}", *by_id
    ):
        raise Refused("already_racing", f"{by_id[busy[0][0]]} is in another race.")


def _time_limit(race: Race, puzzle: StoredPuzzle, challenge: Challenge | None) -> float:
    if challenge and challenge.time_limit:
        return challenge.time_limit
    # Where the limit would give a par away, it goes by the size of the puzzle.
    is_secret = race.is_dealt or not policy.may_see_par(puzzle.engine, challenge)
    moves = 2**puzzle.engine.disks if is_secret else puzzle.par or 1000
    seconds: float = min(max(settings.HANOI_RACE_SECONDS, _SECONDS_A_PAR_MOVE * moves), _LONGEST_SECONDS)
    return seconds
