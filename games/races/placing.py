"""Places in a race and points in a room."""

from collections import Counter
from collections.abc import Sequence

from django.db.models import QuerySet

from games.play.models import Submission

from . import ratings
from .models import FINISHED, Seat


def places(seats: Sequence[Seat]) -> dict[int, int]:
    """Finishers by time, and a dead heat by who sat down first. The rest share the last place."""
    order = sorted((seat.time_ms or 0, seat.pk) for seat in seats if seat.outcome == FINISHED)
    last = {seat.pk: len(seats) for seat in seats if seat.outcome}
    return last | {pk: place for place, (_, pk) in enumerate(order, 1)}


def points_in(room_id: int) -> Counter[int]:
    """By member, over the room's finished rounds: a point for finishing, and one for each runner left behind."""
    rows = Seat.objects.filter(race__room=room_id, race__finished_at__isnull=False)
    results = list(rows.values_list("race_id", "member_id", "place", "outcome"))
    sizes = Counter(race for race, *_ in results)
    points: Counter[int] = Counter()
    for race, member, place, outcome in results:
        points[member] += sizes[race] - place + 1 if place and outcome == FINISHED else 0
    return points


def recount(seats: QuerySet[Seat]) -> None:
    """After a review or a ban. Call inside `serialized`."""
    pools = set()
    for seat in seats.filter(race__is_rated=True).select_related("race__room", "player", "submission"):
        if seat.counts != (now_counts := counts(seat)):
            Seat.objects.filter(pk=seat.pk).update(counts=now_counts)
            pools.add(seat.race.room.pool)
    for pool in pools:
        ratings.rebuild(pool)


def counts(seat: Seat) -> bool:
    result = seat.submission
    is_fair = result is None or (result.is_live and result.status == Submission.Status.ACCEPTED)
    return is_fair and bool(seat.player and seat.player.is_active)
