"""Places in a race and points in a room, and keeping them true to reviews."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from django.db.models import QuerySet

from . import ratings
from .models import Race, Seat
from .news import tell_room
from .pools import POOLS

_DERIVED = ("review", "counts", "moves", "time_ms", "place")


def places(seats: Sequence[Seat]) -> dict[int, int]:
    """Finishers by time, and a dead heat by who sat down first. The rest, held runs too, share the last place."""
    order = sorted((seat.time_ms or 0, seat.pk) for seat in seats if seat.has_finished_fairly)
    last = {seat.pk: len(seats) for seat in seats if seat.outcome}
    return last | {pk: place for place, (_, pk) in enumerate(order, 1)}


def points_in(room_id: int) -> Counter[int]:
    """By member, over the room's finished rounds: a point for finishing, and one for each runner left behind."""
    seats = list(Seat.objects.filter(race__room=room_id, race__finished_at__isnull=False).defer("script"))
    sizes = Counter(seat.race_id for seat in seats)
    points: Counter[int] = Counter()
    for seat in seats:
        if seat.member_id and seat.place:
            points[seat.member_id] += sizes[seat.race_id] - seat.place + 1 if seat.has_finished_fairly else 0
    return points


def follow_result(seat: Seat) -> None:
    """Copy to the seat what its race needs to know of its submission and its player, while they exist."""
    if result := seat.submission:
        seat.review, seat.moves, seat.time_ms = result.status, result.moves, result.time_ms
    if seat.player and seat.race.is_rated:
        seat.counts = seat.player.is_active and (result is None or result.is_live)


def recount(races: QuerySet[Race]) -> None:
    """After a review or a ban. Call inside `serialized`."""
    changed = _place_again(races)
    for room_id in {seat.race.room_id for seat in changed}:
        tell_room(room_id)
    for pool in {seat.race.room.pool for seat in changed if seat.race.is_rated}:
        ratings.rebuild(pool)


def rebuild() -> list[str]:
    """Every place and rating again, and what differed. Call inside `serialized`."""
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
            follow_result(seat)
        if seats[0].race.finished_at:
            placed = places(seats)
            for seat in seats:
                seat.place = placed[seat.pk]
        changed += [seat for seat, was in zip(seats, before, strict=True) if _derived(seat) != was]
    Seat.objects.bulk_update(changed, _DERIVED, batch_size=100)
    return changed


def _derived(seat: Seat) -> list[object]:
    return [getattr(seat, name) for name in _DERIVED]
