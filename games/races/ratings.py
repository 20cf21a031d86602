"""Ratings for each pool. They are a pure function of its rated races, taken in finishing order."""

from collections.abc import Sequence
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from openskill.models import PlackettLuce

from games.accounts.models import Player

from .models import Race, Rating, Seat, shown_rating

_MODEL = PlackettLuce()


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    races: int = 0
    reached_at: datetime | None = None

    @classmethod
    def of(cls, rating: Rating) -> "Skill":
        return cls(rating.mu, rating.sigma, rating.races, rating.reached_at)


def current_rating(player: Player, pool: str) -> int:
    rating = player.ratings.filter(pool=pool).first()
    return rating.value if rating else shown_rating(Skill().mu)


def rate(race: Race, seats: Sequence[Seat]) -> None:
    """Call once, in the transaction that finishes the race."""
    pool = race.room.pool
    if any(seat.player_id is None for seat in seats):
        rebuild(pool)  # A deleted player's skill is only in the history.
        return
    stored = Rating.objects.filter(pool=pool, player__in=[seat.player_id for seat in seats])
    skills = {rating.player_id: Skill.of(rating) for rating in stored}
    _apply(seats, skills)
    Seat.objects.bulk_update(seats, ["rating_before", "rating_after"])
    for player_id, skill in skills.items():
        Rating.objects.update_or_create(pool=pool, player_id=player_id, defaults=skill._asdict())


def rebuild(pool: str) -> list[str]:
    """Recompute a pool from its history, and say what differed. Call inside `serialized`."""
    history = Seat.objects.filter(race__room__pool=pool, race__is_rated=True, race__finished_at__isnull=False)
    seats = list(
        history.select_related("race").defer("script").order_by("race__finished_at", "race_id", "pk")
    )
    shown = [(seat.rating_before, seat.rating_after) for seat in seats]
    skills: dict[int, Skill] = {}
    for _, of_race in groupby(seats, lambda seat: seat.race_id):
        _apply(list(of_race), skills)
    changed = [
        seat for seat, was in zip(seats, shown, strict=True) if was != (seat.rating_before, seat.rating_after)
    ]
    Seat.objects.bulk_update(changed, ["rating_before", "rating_after"], batch_size=200)
    wanted = {seat.player_id: skills[seat.player_id] for seat in seats if seat.player_id in skills}
    stored = {r.player_id: Skill.of(r) for r in Rating.objects.filter(pool=pool)}
    wrong = sorted(pk for pk in wanted.keys() | stored.keys() if wanted.get(pk) != stored.get(pk))
    for pk in wrong:
        Rating.objects.filter(pool=pool, player_id=pk).delete()
        if pk in wanted:
            Rating.objects.create(pool=pool, player_id=pk, **wanted[pk]._asdict())
    return [f"rating in {pool} of player {pk}" for pk in wrong] + [
        f"rating change of seat {s.pk}" for s in changed
    ]


def _apply(seats: Sequence[Seat], skills: dict[int, Skill]) -> None:
    for seat in seats:
        seat.rating_before = seat.rating_after = None
    rated = {seat.rated_as: seat for seat in seats if seat.counts and seat.rated_as}
    if len(rated) < 2 or not any(seat.has_finished_fairly for seat in rated.values()):
        return
    before = [skills.get(key, Skill()) for key in rated]
    teams = [[_MODEL.rating(skill.mu, skill.sigma)] for skill in before]
    after = _MODEL.rate(teams, ranks=[seat.place or len(seats) for seat in rated.values()])
    for (key, seat), old, (new,) in zip(rated.items(), before, after, strict=True):
        skills[key] = Skill(new.mu, new.sigma, old.races + 1, seat.race.finished_at)
        seat.rating_before, seat.rating_after = shown_rating(old.mu), shown_rating(new.mu)
