"""One race: starting it, placing its runners and finishing it."""

from collections.abc import Sequence
from datetime import timedelta

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.accounts.limits import player_key
from games.common.refusals import Refused
from games.common.transactions import serialized
from games.hanoi import Puzzle
from games.play import attempts
from games.play.models import Attempt, Submission, read_timed
from games.puzzles import par
from games.puzzles.catalogue import visible_challenge
from games.puzzles.models import StoredPuzzle
from games.realtime.hub import hub

from . import ratings
from .models import Member, Race, Room, Seat
from .rivals import rival_for

_SECONDS_A_PAR_MOVE = 3
_PAGE_LOAD_SECONDS = 2  # Matched players still have to arrive.


def tell_room(room: Room) -> None:
    hub.announce(f"room {room.pk}")


def runners(room: Room) -> QuerySet[Member]:
    """Who would race if a round began now."""
    here = room.members.filter(is_playing=True, has_left=False, is_away=False, player__is_active=True)
    if room.challenge and room.challenge.is_sealed:
        # A race spends one of their few attempts, so a host can't start it for them.
        here = here.filter(Q(is_ready=True) | Q(player=room.host_id))
    return here.exclude(player__in=Seat.objects.filter(is_racing=True, player__isnull=False).values("player"))


def start_if_ready(room_id: int) -> None:
    room = Room.objects.get(pk=room_id)
    if _is_ready(room):
        start(room, only_if_ready=True)


def start(room: Room, only_if_ready: bool = False) -> None:
    # Dealing may wait for a worker, so it comes before the transaction.
    config, who = room.config, player_key(room.host) if room.host else None
    puzzle = par.store(par.dealt(Puzzle.undealt(config), who), who)
    with serialized():
        room.refresh_from_db()
        if room.config != config:
            raise Refused("changed", "The puzzle has just been changed. Start again.")
        if not only_if_ready or _is_ready(room):
            _begin(room, puzzle)


def _is_ready(room: Room) -> bool:
    if not room.starts_itself or room.is_closed or room.races.filter(finished_at=None).exists():
        return False
    ready = list(runners(room).values_list("is_ready", flat=True))
    return all(ready) and len(ready) >= (2 if room.kind == Room.Kind.QUICK else room.seats)


def _begin(room: Room, puzzle: StoredPuzzle) -> None:
    latest, members = room.latest_race(), list(runners(room).select_related("player"))
    players = [member.player for member in members if member.player]
    if room.is_closed or (latest and not latest.finished_at):
        raise Refused("not_now", "A race is under way." if not room.is_closed else "This room is closed.")
    if not members:
        raise Refused("nobody", "Nobody is free to race yet. Share the link.")
    challenge = visible_challenge(room.challenge.slug) if room.challenge else None
    puzzle = challenge.puzzle if challenge else puzzle
    is_quick = room.kind == Room.Kind.QUICK
    wait = settings.HANOI_COUNTDOWN_SECONDS + (_PAGE_LOAD_SECONDS if is_quick and not latest else 0)
    # The limit goes by the size of the puzzle, and not by a deal's par, which it would give away.
    yardstick = 2**puzzle.engine.disks if Puzzle.undealt(room.config).needs_deal else puzzle.par or 1000
    seconds = min(max(settings.HANOI_RACE_SECONDS, _SECONDS_A_PAR_MOVE * yardstick), 3600)
    starts_at = timezone.now() + timedelta(seconds=wait)
    race = room.races.create(
        round=latest.round + 1 if latest else 1,
        puzzle=puzzle,
        challenge=challenge,
        is_rated=is_quick and not any(player.is_guest for player in players),
        starts_at=starts_at,
        deadline=starts_at + timedelta(seconds=(challenge and challenge.time_limit) or seconds),
    )
    if room.rival:
        label, script = rival_for(room.rival, players[0], puzzle, challenge)
        moves = read_timed(script)
        race.seats.create(
            label=label,
            script=script,
            is_racing=False,
            outcome="finished",
            moves=len(moves),
            time_ms=moves[-1].ms,
        )
    for member, player in zip(members, players, strict=True):
        attempt = attempts.new_attempt(player, puzzle, challenge, starts_at, race.deadline)
        race.seats.create(
            member=member, player=player, attempt=attempt, rated_as=player.pk if race.is_rated else None
        )
    room.members.update(is_ready=False)
    tell_room(room)
    if is_quick:
        hub.announce("lobby")


def seat_over(attempt: Attempt) -> None:
    """An attempt has finished or ended. Call inside `serialized`."""
    seat = Seat.objects.select_related("race__room").filter(attempt=attempt, is_racing=True).first()
    if seat is None:
        return
    seat.is_racing, seat.outcome = False, attempt.end_reason or "finished"
    if result := attempt.submission:
        seat.submission, seat.moves, seat.time_ms = result, result.moves, result.time_ms
        Submission.objects.filter(pk=result.pk).update(private_until=seat.race.deadline)
    seat.counts = _counts(seat)
    seat.save()
    finish_if_over(seat.race)
    tell_room(seat.race.room)


def places(seats: Sequence[Seat]) -> dict[int, int]:
    """Finishers by time, and a dead heat by who sat down first. The rest share the last place."""
    order = sorted((seat.time_ms or 0, seat.pk) for seat in seats if seat.outcome == "finished")
    last = {seat.pk: len(seats) for seat in seats if seat.outcome}
    return last | {pk: place for place, (_, pk) in enumerate(order, 1)}


def finish_if_over(race: Race) -> None:
    seats = list(race.seats.all())
    if any(seat.is_racing for seat in seats):
        return
    if not Race.objects.filter(pk=race.pk, finished_at=None).update(finished_at=timezone.now()):
        return
    placed = places(seats)
    for seat in seats:
        seat.place = placed[seat.pk]
    Seat.objects.bulk_update(seats, ["place"])
    Submission.objects.filter(seat__race=race).update(private_until=None)
    if race.is_rated:
        ratings.rate(race, seats)
    if race.room.kind == Room.Kind.QUICK:
        hub.announce("lobby")


@serialized()
def stop(race: Race, reason: str) -> None:
    for seat in race.seats.filter(is_racing=True):
        if seat.attempt_id:
            attempts.end(seat.attempt_id, reason)
    # A seat is left without an attempt when an admin deletes the challenge in mid-race.
    race.seats.filter(is_racing=True).update(is_racing=False, outcome=reason)
    finish_if_over(race)
    tell_room(race.room)


def stop_overdue() -> None:
    for race in Race.objects.filter(finished_at=None, deadline__lt=timezone.now() - timedelta(seconds=2)):
        stop(race, "time_limit")


@serialized()
def unrate_races_under_way() -> None:
    """For a server that is starting: its players lost time through no fault of their own."""
    for race in Race.objects.filter(finished_at=None, is_rated=True):
        Race.objects.filter(pk=race.pk).update(is_rated=False)
        tell_room(race.room)


def recount(seats: QuerySet[Seat]) -> None:
    """After a review or a ban. Call inside `serialized`."""
    pools = set()
    for seat in seats.filter(race__is_rated=True).select_related("race__room", "player", "submission"):
        if seat.counts != (counts := _counts(seat)):
            Seat.objects.filter(pk=seat.pk).update(counts=counts)
            pools.add(seat.race.room.pool)
    for pool in pools:
        ratings.rebuild(pool)


def _counts(seat: Seat) -> bool:
    result = seat.submission
    is_fair = result is None or (result.is_live and result.status == Submission.Status.ACCEPTED)
    return is_fair and bool(seat.player and seat.player.is_active)
