"""An attempt with the rows that it points to, read as cheaply as can be."""

from games.common import sql
from games.puzzles.models import StoredPuzzle

from .models import Attempt, Submission


def load(pk: int) -> Attempt:
    return with_puzzle_and_result(sql.get(Attempt, pk))


def with_puzzle_and_result(attempt: Attempt) -> Attempt:
    attempt.puzzle = sql.get(StoredPuzzle, attempt.puzzle_id, without=("plan",))
    if attempt.submission_id:
        attempt.submission = sql.get(Submission, attempt.submission_id, without=("log",))
    return attempt
