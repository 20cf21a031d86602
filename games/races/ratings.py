"""Ratings for each pool. They are a pure function of its rated races, taken in finishing order."""

from collections.abc import Callable, Collection, Sequence
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Q
from django.utils import timezone

from games.accounts.models import Player
from games.common import followups, sql, workers
from games.common.followups import Claim
from games.common.transactions import Kind, Lock, locked
from games.play.models import Submission

from .models import FINISHED, Race, Rating, Seat
from .news import tell_room
from .skill import Rated, Runner, Skill, rate_races, shown_rating

_SLICE = 100
_REPLACE_RATING = """(player_id, pool) DO UPDATE SET
    mu = excluded.mu, sigma = excluded.sigma, races = excluded.races, reached_at = excluded.reached_at"""


def current_rating(player: Player, pool: str) -> int:
    found = sql.rows("SELECT mu FROM races_rating WHERE player_id = %s AND pool = %s", player.pk, pool)
    return shown_rating(found[0][0] if found else Skill().mu)


def rate(race: Race, pool: str, seats: Sequence[Seat]) -> None:
    """Give a race its moment of finishing, and its placed seats their ratings. The caller saves both."""
    with locked(Lock(Kind.POOL, pool)):
        skills = _stored_skills(pool, [seat.rated_as for seat in seats if seat.rated_as])
        # After its players' earlier races, even if another host's clock timed those.
        earlier = [
            skill.reached_at + timedelta(microseconds=1) for skill in skills.values() if skill.reached_at
        ]
        race.finished_at = finished_at = max([timezone.now(), *earlier])
        if any(seat.player_id is None for seat in seats):
            recount.request(pool, wait=False)  # A deleted player's skill is only in the history.
        if recount.is_due(pool):
            return  # It will come to this race in its turn.
        runners = [
            Runner(race.pk, finished_at, seat.pk, seat.rated_as, seat.place or 0, seat.has_finished_fairly)
            for seat in seats
            if seat.counts and seat.rated_as
        ]
        rated = rate_races(runners, skills)
        for seat in seats:
            seat.rating_before, seat.rating_after = rated.changes.get(seat.pk, (None, None))
        _store(pool, {pk: skill for pk, skill in rated.skills.items() if skill != skills.get(pk)})


@followups.work("ratings")
def recount(pool: str, claim: Claim) -> None:
    """The whole pool again, after a review or a ban. Races that finish meanwhile are rated at its end."""
    replay = _Replay(pool)
    while replay.next_slice(lambda runners, skills: workers.quick.run(rate_races, runners, skills)):
        claim.pause()
    wrong = replay.wrong_ratings()
    for first in range(0, len(wrong), _SLICE):
        replay.store_ratings(wrong[first : first + _SLICE])
        claim.pause()
    with locked(Lock(Kind.POOL, pool)):
        stored = dict(replay.skills)
        while replay.next_slice(rate_races):
            pass
        replay.store_ratings([pk for pk, skill in replay.skills.items() if skill != stored.get(pk)])
        claim.settle()
    recent = Race.objects.filter(room__pool=pool, finished_at__gt=timezone.now() - timedelta(hours=1))
    for race_id, room_id in recent.values_list("pk", "room") if replay.changed_races else ():
        if race_id in replay.changed_races:
            tell_room(room_id)


def rebuild(pool: str) -> list[str]:
    """The whole pool at once, and what differed. Call inside `exclusively`."""
    replay = _Replay(pool)
    while replay.next_slice(rate_races):
        pass
    wrong = replay.wrong_ratings()
    for first in range(0, len(wrong), _SLICE):
        replay.store_ratings(wrong[first : first + _SLICE])
    return [
        *(f"rating in {pool} of player {pk}" for pk in wrong),
        *(f"rating changes of race {pk}" for pk in sorted(replay.changed_races)),
    ]


class _Replay:
    """A walk through a pool's history, which mends each seat's rating change on its way."""

    def __init__(self, pool: str) -> None:
        self.skills: dict[int, Skill] = {}
        self.changed_races: set[int] = set()
        self._pool = pool
        self._deleted: set[int] = set()
        self._last: tuple[datetime, int] | None = None

    def next_slice(self, compute: Callable[[list[Runner], dict[int, Skill]], Rated]) -> bool:
        """Whether there may be more."""
        races = self._next_races()
        if not races:
            return False
        order = {pk: number for number, pk in enumerate(races)}
        rows = Seat.objects.filter(race__in=races).values_list(
            *("pk", "race_id", "player_id", "rated_as", "counts", "place", "outcome", "review"),
            *("rating_before", "rating_after"),
            named=True,
        )
        seats = sorted(rows, key=lambda seat: (order[seat.race_id], seat.pk))
        runners = [
            Runner(seat.race_id, races[seat.race_id], seat.pk, seat.rated_as, seat.place, _is_fair(seat))
            for seat in seats
            if seat.counts and seat.rated_as
        ]
        rated = compute(
            runners, {each.player: self.skills[each.player] for each in runners if each.player in self.skills}
        )
        self.skills |= rated.skills
        self._deleted |= {seat.rated_as for seat in seats if seat.player_id is None}
        changes = {seat: rated.changes.get(seat.pk, (None, None)) for seat in seats}
        wrong = {
            seat: change
            for seat, change in changes.items()
            if change != (seat.rating_before, seat.rating_after)
        }
        self.changed_races |= {seat.race_id for seat in wrong}
        _store_changes([(seat.pk, *change) for seat, change in wrong.items()])
        return len(races) == _SLICE

    def wrong_ratings(self) -> list[int]:
        """The players whose stored rating is not the one reached so far."""
        rows = Rating.objects.filter(pool=self._pool).values_list("player_id", *Skill._fields)
        stored = {pk: Skill(*skill) for pk, *skill in rows}
        players = (stored.keys() | self.skills.keys()) - self._deleted
        return sorted(pk for pk in players if stored.get(pk) != self.skills.get(pk))

    def store_ratings(self, players: Collection[int]) -> None:
        with locked():
            kept = set(Player.objects.filter(pk__in=players).values_list("pk", flat=True))
            Rating.objects.filter(pool=self._pool, player__in=kept - self.skills.keys()).delete()
            _store(self._pool, {pk: self.skills[pk] for pk in kept & self.skills.keys()})

    def _next_races(self) -> dict[int, datetime]:
        races = Race.objects.filter(room__pool=self._pool, is_rated=True, finished_at__isnull=False)
        if self._last:
            moment, pk = self._last
            races = races.filter(Q(finished_at__gt=moment) | Q(pk__gt=pk), finished_at__gte=moment)
        rows = races.order_by("finished_at", "pk").values_list("pk", "finished_at")[:_SLICE]
        found = {pk: moment for pk, moment in rows if moment}
        if found:
            last = next(reversed(found))
            self._last = found[last], last
        return found


def _is_fair(seat: Any) -> bool:
    return (seat.outcome, seat.review) == (FINISHED, Submission.Status.ACCEPTED)


def _stored_skills(pool: str, players: Sequence[int]) -> dict[int, Skill]:
    found = sql.select(Rating, f"pool = %s AND player_id IN {sql.marks(players)}", pool, *players)
    return {
        rating.player_id: Skill(rating.mu, rating.sigma, rating.races, rating.reached_at) for rating in found
    }


def _store(pool: str, skills: dict[int, Skill]) -> None:
    ratings = [Rating(pool=pool, player_id=pk, **skill._asdict()) for pk, skill in skills.items()]
    sql.insert(ratings, on_conflict=_REPLACE_RATING)


def _store_changes(changes: Sequence[tuple[int, int | None, int | None]]) -> None:
    """Each is a seat, with its rating before and after."""
    if changes:
        rows = ", ".join(["(%s, CAST(%s AS integer), CAST(%s AS integer))"] * len(changes))
        sql.execute(
            "UPDATE races_seat SET rating_before = v.column2, rating_after = v.column3 "
            f"FROM (VALUES {rows}) AS v WHERE id = v.column1",
            *(value for change in changes for value in change),
        )
