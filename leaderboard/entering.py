"""A new result's way onto its leaderboards. It can only improve things, so it reads little."""

from django.utils import timezone

from games.common import sql
from games.common.periods import ALL_TIME, periods_at
from games.play.models import Submission
from games.puzzles.models import Challenge
from games.realtime.hub import hub

from .bests import BestMark, Mark, new_best
from .models import LIVE, OPEN, Best, Total
from .news import STANDINGS, leaderboard_topic

_REPLACE_BEST = """(player_id, challenge_id, board, period) DO UPDATE SET submission_id = excluded.submission_id,
    moves = excluded.moves, time_ms = excluded.time_ms, score = excluded.score, scored_by = excluded.scored_by"""
_ADD_TO_TOTAL = """(player_id, board) DO UPDATE SET score = leaderboard_total.score + excluded.score,
    reached_by = CASE WHEN excluded.reached_by > 0 THEN excluded.reached_by ELSE leaderboard_total.reached_by END"""
# Two results at once may both pass this. `records_among` drops the one that was no record.
_ADD_RECORD = """
    INSERT INTO leaderboard_record (challenge_id, board, moves, time_ms, submission_id) SELECT %s, %s, %s, %s, %s
    WHERE NOT EXISTS (SELECT 1 FROM leaderboard_record
        WHERE challenge_id = %s AND board = %s AND (moves, time_ms) <= (%s, %s) AND submission_id < %s)"""


def enter(submission: Submission) -> None:
    """Call with its player locked."""
    challenge = submission.challenge
    if submission.is_ranked and submission.player.is_hidden:
        hub.announce(STANDINGS)
    if not (challenge and submission.is_ranked and submission.player.is_public):
        return
    own = sql.select(
        Best, "player_id = %s AND challenge_id = %s", submission.player_id, submission.challenge_id
    )
    before = {(row.board, row.period): row for row in own}
    improved = _improvements(submission, challenge, before)
    if not improved:
        return
    sql.insert(improved, on_conflict=_REPLACE_BEST)
    gains = []
    for best in improved:
        if best.period != ALL_TIME:
            continue
        record = (best.challenge_id, best.board, best.moves, best.time_ms, submission.pk)
        sql.execute(_ADD_RECORD, *record, *record)
        old = before.get((best.board, ALL_TIME))
        if old is None or (old.score, old.scored_by) != (best.score, best.scored_by):
            gain, reached_by = best.score - (old.score if old else 0), best.scored_by if best.score else 0
            gains.append(Total(player_id=best.player_id, board=best.board, score=gain, reached_by=reached_by))
    sql.insert(gains, on_conflict=_ADD_TO_TOTAL)
    hub.announce(leaderboard_topic(challenge.pk))
    hub.announce(STANDINGS)


def _improvements(
    submission: Submission, challenge: Challenge, before: dict[tuple[str, str], Best]
) -> list[Best]:
    marks = {OPEN: Mark(submission.moves, 0, submission.pk)}
    if submission.is_live and submission.status == Submission.Status.ACCEPTED:
        marks[LIVE] = Mark(submission.moves, submission.time_ms or 0, submission.pk)
    improved = []
    for period, since in periods_at(timezone.now()).values():
        for board, mark in marks.items() if submission.created_at >= since else ():
            old = before.get((board, period))
            if old is None or mark < (old.moves, old.time_ms, old.submission_id):
                scored_by = old.scored_by if old and old.moves == mark.moves else submission.pk
                best = BestMark(mark, scored_by)
                improved.append(new_best(challenge, board, submission.player_id, period, best))
    return improved
