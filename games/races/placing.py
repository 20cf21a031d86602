"""Places in a race, and keeping them true to reviews and bans."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import groupby

from django.db.models import QuerySet

from games.accounts.models import Player
from games.common.transactions import exclusively

from . import ratings, signals
from .facts import SeatFacts
from .models import Race, Seat
from .news import tell_room
from .pools import POOLS

_SLICE = 500
_DERIVED = ("review", "counts", "moves", "time_ms", "place")


def places(seats: Sequence[Seat] | Sequence[SeatFacts]) -> dict[int, int]:
    """Finishers by time, and a dead heat by who sat down first. The rest, held runs too, share the last place.

    Someone who finished while their server was down comes after only those who had finished before it went.
    """
    finishers = sorted(
        (seat.time_ms or 0, seat.id, seat.cut_off_ms) for seat in seats if seat.has_finished_fairly
    )
    times = [time_ms for time_ms, _, _ in finishers]
    placed = {seat.id: len(seats) for seat in seats if seat.outcome}
    for ahead, (_, pk, cut_off_ms) in enumerate(finishers):
        placed[pk] = 1 + (ahead if cut_off_ms is None else bisect_right(times, cut_off_ms))
    return placed


def recount(races: QuerySet[Race]) -> None:
    """After a review. Call inside `exclusively`."""
    changed = _place_again(races)
    for room_id in {seat.race.room_id for seat in changed}:
        tell_room(room_id)
    for race_id in {seat.race_id for seat in changed}:
        signals.race_reviewed.send(Race, race_id=race_id)
    for pool in {seat.race.room.pool for seat in changed if seat.race.is_rated}:
        ratings.recount.request(pool)


def follow_ban(player: Player, pause: Callable[[], None]) -> None:
    """Take a player's races out of the ratings, or put them back. Call outside a transaction."""
    wrong = player.seats.filter(race__is_rated=True, counts=not player.is_active)
    if player.is_active:
        wrong = wrong.exclude(submission__is_live=False)
    pools = set(wrong.order_by().values_list("race__room__pool", flat=True).distinct())
    ids = list(wrong.values_list("pk", flat=True))
    for first in range(0, len(ids), _SLICE):
        with exclusively():
            Seat.objects.filter(pk__in=ids[first : first + _SLICE]).update(counts=player.is_active)
            for pool in pools:
                # Each slice asks, so that a restart half-way can't leave a pool wrong.
                ratings.recount.request(pool, wait=first + _SLICE >= len(ids))
        pause()


def rebuild() -> list[str]:
    """Every place and rating again, and what differed. Call inside `exclusively`."""
    differences = [f"place or result of seat {seat.pk}" for seat in _place_again(Race.objects.all())]
    return differences + [what for pool in POOLS for what in ratings.rebuild(pool)]


def _place_again(races: QuerySet[Race]) -> list[Seat]:
    """Returns the seats that changed."""
    rows = Seat.objects.filter(race__in=races).select_related("race__room", "player", "submission")
    rows = rows.defer("script", "submission__log", "submission__times").order_by("race_id", "pk")
    changed = []
    for _, group in groupby(rows.iterator(2000), lambda seat: seat.race_id):
        seats = list(group)
        before = [_derived(seat) for seat in seats]
        for seat in seats:
            _follow_result(seat)
        if seats[0].race.finished_at:
            placed = places(seats)
            for seat in seats:
                seat.place = placed[seat.pk]
        changed += [seat for seat, was in zip(seats, before, strict=True) if _derived(seat) != was]
    Seat.objects.bulk_update(changed, _DERIVED, batch_size=100)
    return changed


def _follow_result(seat: Seat) -> None:
    """Copy to the seat what its race needs to know of its submission and its player, while they exist."""
    if result := seat.submission:
        seat.review, seat.moves, seat.time_ms = result.status, result.moves, result.time_ms
    if seat.player and seat.race.is_rated:
        seat.counts = seat.player.is_active and (result is None or result.is_live)


def _derived(seat: Seat) -> list[object]:
    return [getattr(seat, name) for name in _DERIVED]
