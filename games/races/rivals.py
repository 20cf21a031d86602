"""Ghosts and pacers: rivals whose moves are known before the start."""

from games.accounts.models import Player
from games.common.refusals import Refused
from games.hanoi.moves import unpack_moves
from games.play import access
from games.play.models import Submission, TimedMove, write_timed
from games.puzzles.catalogue import refuse_if_withheld
from games.puzzles.models import Challenge, StoredPuzzle

PACERS = {"slow": 0.75, "steady": 1.5, "fast": 3.0}  # Moves a second.
GHOSTS = {"best": "Ghost of your best", "record": "Ghost of the record"}
_LONGEST_SCRIPT = 5000


def rival_for(
    rival: str, player: Player, puzzle: StoredPuzzle, challenge: Challenge | None
) -> tuple[str, str]:
    """Its label, and its timed moves."""
    refuse_if_withheld(puzzle.engine)
    if rival in PACERS:
        solution = puzzle.solution()
        if solution is None or not 0 < (solution.par or 0) <= _LONGEST_SCRIPT:
            raise Refused("no_pacer", f"A pacer needs a known solution of up to {_LONGEST_SCRIPT:,} moves.")
        gap = 1000 / PACERS[rival]
        moves = (TimedMove(*move, round(number * gap)) for number, move in enumerate(solution.moves(), 1))
        return f"{rival.capitalize()} pacer", write_timed(moves)
    if rival not in GHOSTS:
        raise Refused("no_such_rival", f"A rival is one of: {', '.join([*PACERS, *GHOSTS])}.", 400)
    runs = Submission.objects.filter(challenge=challenge, is_live=True, status=Submission.Status.ACCEPTED)
    if rival == "best":
        runs = runs.filter(player=player)
    else:
        runs = runs.filter(is_ranked=True, player__is_guest=False, player__is_active=True)
    run = runs.order_by("moves", "time_ms", "pk").first() if challenge else None
    if run is None:
        whose = "You have no" if rival == "best" else "Nobody has a"
        raise Refused("no_ghost", f"{whose} live run of this puzzle yet. Race a pacer to make one.")
    if reason := access.why_log_is_hidden(player, run):
        raise Refused("withheld", reason, 403)
    return GHOSTS[rival], write_timed(
        TimedMove(*m, ms) for m, ms in zip(unpack_moves(run.packed), run.times, strict=True)
    )
