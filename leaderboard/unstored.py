"""Bests worked out from submissions. A hidden player has no stored rows, so that no public query need skip them."""

from django.db.models import Min, QuerySet

from games.accounts.models import Player
from games.common.periods import ALL_TIME
from games.play.models import Submission
from games.puzzles.models import Challenge

from .bests import BestMark, Mark, eligible, new_best
from .models import LIVE, Best


def all_time_bests(runs: QuerySet[Submission], board: str) -> list[Best]:
    """Not saved, and ranked by moves alone: enough for points and streaks, and the database does the sifting."""
    firsts: dict[tuple[int, int], Mark] = {}
    rows = runs.values_list("player", "challenge", "moves").annotate(first=Min("pk")).order_by("-moves")
    for player_id, challenge_id, moves, first in rows:
        firsts[player_id, challenge_id] = Mark(moves, 0, first)
    challenges = Challenge.objects.with_par().filter(pk__in=runs.values("challenge")).in_bulk()
    return [
        new_best(challenges[challenge_id], board, player_id, ALL_TIME, BestMark(mark, mark.submission_id))
        for (player_id, challenge_id), mark in firsts.items()
        if challenge_id in challenges
    ]


def bests_of(player: Player, board: str, challenges: QuerySet[Challenge]) -> list[Best]:
    """One player's, with their times."""
    runs = eligible(board).filter(player=player, challenge__in=challenges)
    bests = all_time_bests(runs, board)
    if board == LIVE:
        marks = runs.order_by("-moves", "-time_ms", "-pk").values_list("challenge", "moves", "time_ms", "pk")
        fastest = {challenge_id: Mark(moves, ms or 0, pk) for challenge_id, moves, ms, pk in marks}
        for best in bests:
            best.moves, best.time_ms, best.submission_id = fastest[best.challenge_id]
    return bests
