"""Ghosts and pacers: rivals whose moves are known before the start."""

from django.db.models import QuerySet

from games.accounts.models import Player
from games.common.refusals import Refused
from games.hanoi.moves import unpack_moves
from games.play import policy
from games.play.models import Submission
from games.play.timed_moves import TimedMove, write_timed
from games.puzzles.models import Challenge, StoredPuzzle

from .models import FINISHED, RIVAL_NAMES, Room, Seat

PACERS = {"slow": 0.75, "steady": 1.5, "fast": 3.0}  # Moves a second.
_LONGEST_SCRIPT = 5000
_NO_GHOST = {
    "best": "You have no live run of this puzzle yet. Race a pacer to make one.",
    "record": "This puzzle has no record yet. The first signed-in player to solve it sets one.",
    "run": "That run can't be raced any more.",
}


def rival_seat(room: Room, player: Player, puzzle: StoredPuzzle, challenge: Challenge | None) -> Seat:
    """Not yet saved."""
    rival = room.rival
    if rival not in RIVAL_NAMES:
        raise Refused("no_such_rival", f"A rival is one of: {', '.join(RIVAL_NAMES)}.", 400)
    if rival in PACERS:
        policy.require_distances(player, puzzle.engine)
        kind, moves = Seat.Kind.PACER, _paced(puzzle, PACERS[rival])
    else:
        kind, moves = Seat.Kind.GHOST, _recorded(room, player, puzzle, challenge)
    return Seat(
        kind=kind,
        rival=rival,
        script=write_timed(moves),
        is_racing=False,
        outcome=FINISHED,
        moves=len(moves),
        time_ms=moves[-1].ms,
    )


def _paced(puzzle: StoredPuzzle, pace: float) -> list[TimedMove]:
    solution = puzzle.shown_solution()
    if solution is None or not 0 < (solution.par or 0) <= _LONGEST_SCRIPT:
        raise Refused("no_pacer", f"A pacer needs a known solution of up to {_LONGEST_SCRIPT:,} moves.")
    return [TimedMove(*move, round(n * 1000 / pace)) for n, move in enumerate(solution.moves(), 1)]


def ghost_runs(
    rival: str, player: Player | None, puzzle: StoredPuzzle, challenge: Challenge | None
) -> QuerySet[Submission]:
    """Those of which `best` or `record` takes the best."""
    runs = puzzle.submissions.filter(challenge=challenge, is_live=True, status=Submission.Status.ACCEPTED)
    if rival == "best":
        return runs.filter(player=player) if player else runs.none()
    return runs.filter(
        is_ranked=True, player__is_guest=False, player__is_hidden=False, player__is_active=True
    )


def _recorded(
    room: Room, player: Player, puzzle: StoredPuzzle, challenge: Challenge | None
) -> list[TimedMove]:
    if room.rival == "run":
        run = policy.visible_submission(player, room.ghost_id) if room.ghost_id else None
    else:
        run = ghost_runs(room.rival, player, puzzle, challenge).order_by("moves", "time_ms", "pk").first()
    if run is None or policy.why_no_ghost(run) or run.puzzle_id != puzzle.pk:
        raise Refused("no_ghost", _NO_GHOST[room.rival])
    policy.require_log(player, run)
    return [TimedMove(*move, ms) for move, ms in zip(unpack_moves(run.packed), run.times, strict=True)]
