"""Replaying a stored par, to find one that is false."""

import zlib
from itertools import islice

from games.hanoi import verify_moves
from games.hanoi.moves import MAX_MOVES, pack_moves

from .models import StoredPuzzle

_SAMPLE_MOVES = 100_000  # Of a solution that is too long to replay whole.


def fault_in_par(stored: StoredPuzzle) -> str | None:
    if stored.par is None:
        return None
    try:
        solution = stored.solution()
    except (zlib.error, ValueError, LookupError, TypeError):
        return "its solution can't be read"
    if solution is None or solution.par != stored.par:
        return f"no solution of {stored.par:,} moves is stored"
    if not stored.plan:
        return None  # A formula has just given the same length.
    is_whole = stored.par <= MAX_MOVES
    verdict = verify_moves(
        stored.engine, pack_moves(islice(solution.moves(), None if is_whole else _SAMPLE_MOVES))
    )
    if verdict.status == ("solved" if is_whole else "unfinished"):
        return None
    return f"its solution of {stored.par:,} moves does not replay. {verdict.message}"
