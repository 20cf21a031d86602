"""A contest's table, from its trials."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from typing import Any, NamedTuple

from django.db.models import F

from games.play.models import Submission

from .models import Entry, Event, Problem, Trial

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


class _Run(NamedTuple):
    entry_id: int
    problem_id: int
    moves: int
    time_ms: int | None
    solved_at: datetime
    review: str


def score(event: Event, entries: Sequence[Entry]) -> None:
    """Set their derived fields, without saving."""
    problems = list(event.problems.only("event", "number", "points", "par"))
    solved = Trial.objects.filter(problem__in=problems, solved_at__isnull=False)
    solved = solved.exclude(review=Submission.Status.DISQUALIFIED)
    under_par = solved.filter(moves__lt=F("problem__par"), entry__counts=True)
    records = [run for run in _runs(under_par) if _counts(event, run)]
    revealed = (
        set(event.entries.filter(is_revealed=True).values_list("pk", flat=True))
        if event.freezes_at
        else set()
    )

    def is_shown(run: _Run) -> bool:
        return event.freezes_at is None or run.solved_at < event.freezes_at or run.entry_id in revealed

    pars, shown_pars = _pars(problems, records), _pars(problems, list(filter(is_shown, records)))
    runs_of = defaultdict(list)
    for run in _runs(solved.filter(entry=entries[0]) if len(entries) == 1 else solved):
        runs_of[run.entry_id].append(run)
    for entry in entries:
        runs = runs_of[entry.pk]
        entry.score, entry.tiebreak, entry.cells = _row(event, pars, runs)
        entry.shown_score, entry.shown_tiebreak, entry.shown_cells = _row(
            event, shown_pars, list(filter(is_shown, runs))
        )
        kept_back = {run.problem_id for run in runs if not is_shown(run)}
        for problem, cell in zip(problems, entry.shown_cells, strict=True):
            cell.update({"is_frozen": True} if problem.pk in kept_back else {})


def _runs(trials: Any) -> list[_Run]:
    return [_Run(*row) for row in trials.values_list(*_Run._fields)]


def _counts(event: Event, run: _Run) -> bool:
    """As on the leaderboards, a held run counts where timing does not."""
    return run.review == Submission.Status.ACCEPTED or event.mode == Event.Mode.OPEN


def _pars(problems: list[Problem], records: list[_Run]) -> dict[Problem, int]:
    """A run that beats a best-known par becomes the par, so no problem is worth more than its points."""
    return {
        problem: min([problem.par, *(run.moves for run in records if run.problem_id == problem.pk)])
        for problem in problems
    }


def _row(event: Event, pars: dict[Problem, int], runs: list[_Run]) -> tuple[int, int, list[dict[str, Any]]]:
    total, cells, marks = Fraction(), [], []
    for problem, par in pars.items():
        own = [run for run in runs if run.problem_id == problem.pk]
        best = min(
            (run for run in own if _counts(event, run)),
            key=lambda run: (run.moves, _tiebreak(event, run)),
            default=None,
        )
        cell: dict[str, Any] = {} if all(_counts(event, run) for run in own) else {"is_held": True}
        if best:
            earned = Fraction(1000 * problem.points * min(par, best.moves), best.moves)
            total += earned
            marks.append(_tiebreak(event, best))
            cell |= {"score": round(earned), "moves": best.moves, "time_ms": best.time_ms}
        cells.append(cell)
    return round(total), sum(marks) if event.mode == Event.Mode.LIVE else max(marks, default=0), cells


def _tiebreak(event: Event, run: _Run) -> int:
    """Its time; or in an open contest, its moment."""
    if event.mode == Event.Mode.LIVE:
        return run.time_ms or 0
    return (run.solved_at - _EPOCH) // timedelta(microseconds=1)
