"""What an event's races came to, among the entrants who count."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import QuerySet

from games.common.moments import in_ms
from games.races.placing import places

from .models import Runner


class RaceResult(NamedTuple):
    race_id: int
    heat_id: int | None
    size: int
    is_finished: bool
    done: list[int]  # Entries whose own run is over.
    places: dict[int, int]  # By entry, for fair finishers. Those behind a disqualified entrant move up.
    moments: dict[int, int]  # When each of those finished, in ms since 1970.


def results_of(runners: QuerySet[Runner]) -> list[RaceResult]:
    """In the order in which they began."""
    rows = runners.select_related("seat", "entry", "race").only(
        *("heat", "entry__counts", "race__starts_at", "race__finished_at"),
        *("seat__outcome", "seat__review", "seat__time_ms", "seat__cut_off_ms"),
    )
    by_race = defaultdict(list)
    for runner in rows.order_by("race_id", "pk"):
        by_race[runner.race_id].append(runner)
    return [_result(together) for together in by_race.values()]


def _result(runners: list[Runner]) -> RaceResult:
    fair = [runner for runner in runners if runner.entry.counts and runner.seat.has_finished_fairly]
    placed, first = places([runner.seat for runner in fair]), runners[0]
    began = in_ms(first.race.starts_at)
    return RaceResult(
        race_id=first.race_id,
        heat_id=first.heat_id,
        size=len(runners),
        is_finished=first.race.finished_at is not None,
        done=[runner.entry_id for runner in runners if runner.seat.outcome],
        places={runner.entry_id: placed[runner.seat_id] for runner in fair},
        moments={runner.entry_id: began + (runner.seat.time_ms or 0) for runner in fair},
    )
