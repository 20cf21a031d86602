"""Playing a contest: live attempts and logs, each of which becomes a trial."""

from datetime import datetime, timedelta

from django.utils import timezone

from games.accounts.allowances import player_key, spend
from games.accounts.models import Player
from games.common import sql
from games.common.refusals import Refused
from games.common.transactions import Kind, Lock, locked
from games.hanoi import Verdict
from games.play import attempts, endings, uploads
from games.play.models import Attempt, Source, Submission
from games.puzzles.catalogue import custom_challenge

from . import access, problems, recounting
from .changes import table_lock
from .models import Entry, Event, Problem, Trial

_GRACE = timedelta(seconds=1)  # For a move that arrived in time and is still being stored.


def attempt_under_way(player: Player, problem: Problem) -> int | None:
    under_way = player.attempts.under_way().filter(trial__problem=problem)
    return under_way.values_list("pk", flat=True).first()


def attempts_left(event: Event, entry: Entry, problem: Problem) -> int | None:
    if event.attempt_limit is None:
        return None
    return max(event.attempt_limit - entry.trials.filter(problem=problem).count(), 0)


def require_person(event: Event, player: Player, by_token: bool) -> None:
    is_open = event.is_contest and event.mode == Event.Mode.OPEN
    if (player.is_bot or by_token) and not is_open:
        raise Refused("no_bots", "Bots and API tokens play only in open contests.", 403)


def begin_attempt(player: Player, code: str, number: int, asking: attempts.Asking) -> Attempt:
    event = access.find_event(player, code)
    entry, problem = access.require_playing(player, event), problems.find_problem(event, number)
    require_person(event, player, asking.by_token)
    puzzle = problems.puzzle_for(problem, entry)
    with locked(Lock(Kind.PLAYER, player.pk)):
        earlier = attempt_under_way(player, problem)
        if earlier and (same := attempts.begun_already(earlier, asking, event.attempt_limit is not None)):
            return same
        if attempts_left(event, entry, problem) == 0:
            raise Refused("no_attempts_left", "You have used all your attempts at this problem.", 403)
        spend("attempts", player_key(player))
        if earlier:
            endings.restart(earlier)
        attempt = attempts.begin(player, puzzle, None, Source.EVENT, asking)
        Trial.objects.create(entry=entry, problem=problem, attempt=attempt)
    return attempt


def submit(
    player: Player, event: Event, number: int, upload: uploads.Upload, key: str = ""
) -> tuple[Verdict, Submission | None]:
    """A log counts from when it arrived, however long it takes to replay."""
    arrived_at = timezone.now()
    entry, problem = access.require_playing(player, event), problems.find_problem(event, number)
    if event.mode != Event.Mode.OPEN:
        raise Refused("live_only", "This contest takes only runs that the server has timed.", 403)
    puzzle = problems.puzzle_for(problem, entry)
    judged = uploads.judge_for_entry(player, puzzle, upload, key)
    submission = None
    if judged.verdict.status == "solved":
        with locked(Lock(Kind.PLAYER, player.pk)):
            challenge = custom_challenge(puzzle)
            submission = judged.entered_earlier(player, challenge)
            if submission is None:
                submission = judged.enter(player, challenge, Source.EVENT, is_ranked=False)
                _record(Trial(entry=entry, problem=problem), submission, arrived_at)
            elif not entry.trials.filter(problem=problem, submission=submission).exists():
                raise Refused("key_reused", "This Idempotency-Key was used for another problem.")
    return judged.verdict.with_par(problem.par, puzzle.proven or bool(problem.start_count)), submission


def attempt_finished(attempt: Attempt, submission: Submission) -> None:
    if trial := sql.first(Trial, "attempt_id = %s", attempt.pk):
        submission.private_until = None  # The policy goes by the contest instead.
        sql.save(submission, "private_until")
        _record(trial, submission, attempt.starts_at + timedelta(milliseconds=submission.time_ms or 0))


def follow_review(submission: Submission) -> None:
    for trial in Trial.objects.filter(submission=submission).select_related("entry"):
        trial.review = submission.status
        trial.save()
        recounting.recount(trial.entry.event_id)


def end_late_attempts() -> None:
    """Not by each attempt's own deadline, because the organiser can add time while it runs."""
    statement = """SELECT attempt.id FROM play_attempt attempt JOIN events_trial trial ON trial.attempt_id = attempt.id
        JOIN events_entry entry ON entry.id = trial.entry_id WHERE attempt.status = 'playing' AND entry.ends_at < %s"""
    for (pk,) in sql.rows(statement, timezone.now() - _GRACE):
        endings.run_out_of_time(pk)


def _record(trial: Trial, submission: Submission, solved_at: datetime) -> None:
    with locked(table_lock(trial.entry.event_id)):
        trial.submission = submission
        trial.follow_submission()
        trial.solved_at = solved_at if solved_at < sql.get(Entry, trial.entry_id).ends_at else None
        trial.save()
        recounting.add_trial(trial)
