"""Jobs that come out of someone's solver time."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from games.common.job_process import Outcome
from games.common.workers import Workers

from .allowances import charge, require_left

T = TypeVar("T")


def run_for(payer: str | None, pool: Workers, job: Callable[[], T], key: Hashable = None) -> Outcome[T]:
    """The payer is charged the processor time that the job took, however it ended. Waiting is free."""
    if payer:
        require_left("solver_seconds", payer)
    outcome = pool.outcome_of(job, key)
    if payer and outcome.seconds:
        charge("solver_seconds", payer, outcome.seconds)
    return outcome
