"""One player's runs of one kind in the trainer."""

from typing import Any, NamedTuple

from django.db.models import QuerySet

from games.accounts.models import Player
from games.play import policy
from games.play.averages import average_of
from games.play.models import Submission

from .exercises import Kind
from .models import Drill
from .splits import splits_of

_CHARTED = 100
_LISTED = 25


class Split(NamedTuple):
    size: int | None  # None for the finish.
    latest_ms: int
    best_ms: int

    @property
    def gap_ms(self) -> int:
        return self.latest_ms - self.best_ms


def kind_of(drill: Drill) -> Kind:
    return Kind(drill.preset, drill.disks, drill.is_scrambled)


def runs_of(player: Player, kind: Kind) -> QuerySet[Submission]:
    """A held run counts: it is on no leaderboard, and its player knows whether it was fair."""
    drills = player.drills.filter(**kind._asdict()).exclude(preset="")
    runs = Submission.objects.filter(pk__in=drills.values("submission"))
    return runs.exclude(status=Submission.Status.DISQUALIFIED)


def history_of(player: Player, kind: Kind) -> dict[str, Any]:
    """Empty if there are no runs."""
    runs = runs_of(player, kind).select_related("puzzle").defer("log", "times", "puzzle__plan")
    recent = list(runs.order_by("-pk")[:_CHARTED])
    if not recent:
        return {}
    times = [run.time_ms or 0 for run in reversed(recent)]
    best, *second = runs.order_by("time_ms", "pk")[:2]
    # A new best is set against the one that it beat.
    rival = second[0] if second and best == recent[0] else best
    count, shows_par = runs.count(), policy.may_see_par(best.puzzle.engine, None)
    return {
        "count": count,
        "best": best,
        "averages": {size: average_of(size, times) for size in (5, 12)},
        "listed": [
            (count - age, run, run.puzzle.par if shows_par else None)
            for age, run in enumerate(recent[:_LISTED])
        ],
        "splits": _compared(recent[0], rival) if count > 1 else [],
        "is_new_best": best == recent[0],
        "for_script": {
            "seconds": [ms / 1000 for ms in times],
            "first": count - len(times) + 1,
            "best_splits": splits_of(best),
        },
    }


def _compared(latest: Submission, best: Submission) -> list[Split]:
    own, others = splits_of(latest), splits_of(best)
    return [
        *(Split(size, ms, others[size]) for size, ms in own.items()),
        Split(None, latest.time_ms or 0, best.time_ms or 0),
    ]
