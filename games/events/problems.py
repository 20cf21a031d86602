"""From what an organiser names to an event's problems, and from a problem to an entrant's own puzzle.

These may wait for a job process, so call them outside a transaction.
"""

import json
from collections.abc import Sequence
from functools import partial
from random import SystemRandom
from typing import Any, NamedTuple

from django.conf import settings

from games.accounts.paid_jobs import run_for
from games.common import workers
from games.common.refusals import Refused
from games.common.transactions import locked
from games.hanoi import Puzzle, PuzzleError
from games.hanoi.config import Config
from games.hanoi.equal_starts import equal_starts
from games.hanoi.moves import MAX_MOVES
from games.hanoi.presets import name_of
from games.play import policy
from games.puzzles import storage
from games.puzzles.catalogue import read_puzzle
from games.puzzles.models import Challenge, StoredPuzzle

from .models import MAX_PROBLEMS, Deal, Entry, Event, Problem


class Wanted(NamedTuple):
    puzzle: str | dict[str, Any]  # A slug, a config or a share URL.
    points: int


def prepare(event: Event, wanted: Sequence[Wanted], entrants: int, payer: str) -> list[Problem]:
    """Not yet saved. A random problem of a contest must have a start for each of `entrants`."""
    if not 1 <= len(wanted) <= MAX_PROBLEMS:
        raise Refused("bad_problem", f"An event has 1 to {MAX_PROBLEMS} puzzles.", 422)
    problems = []
    for number, (given, points) in enumerate(wanted, 1):
        try:
            problem = _problem(event, read_puzzle(given), entrants, payer)
        except PuzzleError as error:
            raise Refused("bad_puzzle", f"Puzzle {number}: {error}", 422) from None
        except Refused as refusal:
            if refusal.retry_after:
                raise
            raise Refused(refusal.code, f"Puzzle {number}: {refusal.message}", 422) from None
        problem.number, problem.points = number, points
        problem.given = given if isinstance(given, str) else json.dumps(given)
        problems.append(problem)
    return problems


def copies_of(event: Event) -> list[Problem]:
    problems = list(event.problems.all())
    for problem in problems:
        problem.pk = None
        SystemRandom().shuffle(problem.starts)
    return problems


def listed(event: Event) -> list[Problem]:
    return list(event.problems.defer("starts"))


def find_problem(event: Event, number: int) -> Problem:
    if problem := next((each for each in listed(event) if each.number == number), None):
        return problem
    raise Refused("no_such_problem", "This contest has no problem with that number.", 404)


def config_for(problem: Problem, entry: Entry | None) -> Config:
    """With no entry, one of its starts."""
    if not problem.start_count:
        return dict(problem.config)
    start = problem.starts[(entry.number if entry else 0) % problem.start_count]
    return Puzzle.undealt(problem.config | {"start": start}).to_config()


def puzzle_for(problem: Problem, entry: Entry) -> StoredPuzzle:
    dealt = Deal.objects.select_related("puzzle").defer("puzzle__plan").filter(entry=entry, problem=problem)
    if deal := dealt.first():
        return deal.puzzle
    puzzle = storage.store(Puzzle.undealt(config_for(problem, entry)))
    with locked():
        Deal.objects.get_or_create(entry=entry, problem=problem, defaults={"puzzle": puzzle})
    return puzzle


def shortages(event: Event) -> list[str]:
    """For the organiser: where more have come than were expected, some share a start."""
    members = event.group.member_count() if event.group else 0
    entrants = max(event.entries.count(), members)
    return [
        f"Problem {problem.number} has {problem.start_count} different starts for {entrants} entrants, so some share one."
        for problem in listed(event)
        if 0 < problem.start_count < entrants
    ]


def _problem(event: Event, choice: Challenge | Puzzle, entrants: int, payer: str) -> Problem:
    challenge = choice if isinstance(choice, Challenge) else None
    puzzle = choice.puzzle.engine if isinstance(choice, Challenge) else choice
    if policy.is_sealed(challenge) or not policy.may_see_par(puzzle, challenge):
        raise Refused("withheld", "Its start or its par is a secret while a challenge is open.")
    if puzzle.settings.seed is not None:
        puzzle = storage.dealt(puzzle, payer)
    starts: list[Any] = []
    par: int | None
    if puzzle.needs_deal and event.is_contest:
        job = partial(equal_starts, puzzle, settings.HANOI_EVENT_ENTRANTS)
        par, starts = run_for(payer, workers.looking, job).result()
    else:
        par = storage.deal_and_store(puzzle, payer).par
    _check(event, par, len(starts), entrants)
    return Problem(
        title=challenge.title if challenge else name_of(puzzle),
        challenge=challenge,
        config=puzzle.to_config(),
        par=par or 0,
        starts=starts,
        start_count=len(starts),
    )


def _check(event: Event, par: int | None, starts: int, entrants: int) -> None:
    if par is None:
        raise Refused("no_par", "No solution is known, so it has no par to score against.")
    takes_logs = event.is_contest and event.mode == Event.Mode.OPEN
    most = MAX_MOVES if takes_logs else settings.HANOI_MAX_ATTEMPT_MOVES
    if par > most:
        raise Refused("too_long", f"It takes {par:,} moves, and a run here has at most {most:,}.")
    if 0 < starts < entrants:
        raise Refused(
            "too_few_starts",
            f"There are too few starts with the same par: {starts:,}, for {entrants:,} entrants. "
            "Add a disk, or expect fewer entrants.",
        )
