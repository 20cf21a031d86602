"""An arena's table, from its races."""

from collections.abc import Sequence
from typing import NamedTuple

from .models import Entry, Event, Runner
from .race_results import RaceResult, results_of

POINTS = {2: (4, 1), 3: (4, 2, 1), 4: (4, 3, 2, 1)}  # By the size of the race, and then by place.
STREAK = 2  # After so many wins in a row, each further one counts double.
_SHOWN_RACES = 12
_A_WIN = 2**45  # More than any moment, so that wins come first in a tiebreak.


class Played(NamedTuple):
    """One of an entry's cells."""

    race_id: int
    size: int
    place: int | None
    moment: int  # Of a fair finish.


def score(event: Event, entries: Sequence[Entry]) -> None:
    """Set their derived fields, without saving."""
    for entry in entries:
        entry.cells = []
    add_races(entries, results_of(Runner.objects.filter(entry__event=event)))


def add_races(entries: Sequence[Entry], results: Sequence[RaceResult]) -> None:
    """Bring these races' cells up to date. An entry's other races are not read again."""
    played = {entry.pk: {cell[0]: Played(*cell) for cell in entry.cells} for entry in entries}
    for result in results:
        for pk in played.keys() & result.done:
            played[pk][result.race_id] = Played(
                result.race_id, result.size, result.places.get(pk), result.moments.get(pk, 0)
            )
    for entry in entries:
        races = sorted(played[entry.pk].values())
        points = _points(races)
        entry.cells, entry.shown_cells = [list(race) for race in races], points[-_SHOWN_RACES:]
        entry.score = entry.shown_score = 1000 * sum(points)
        wins, reached_at = (
            sum(race.place == 1 for race in races),
            max((race.moment for race in races), default=0),
        )
        entry.tiebreak = entry.shown_tiebreak = reached_at - wins * _A_WIN


def wins_in(tiebreak: int) -> int:
    return -(tiebreak // _A_WIN)


def _points(races: list[Played]) -> list[int]:
    points, streak = [], 0
    for race in races:
        streak = streak + 1 if race.place == 1 else 0
        earned = POINTS[race.size][race.place - 1] if race.place else 0
        points.append(2 * earned if streak > STREAK else earned)
    return points
