"""Each way for an attempt to be over. Every one returns the attempt as it now is, and is safe to repeat."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.accounts.models import Player
from games.common import sql
from games.common.transactions import Kind, Lock, exclusively, locked
from games.hanoi import verify_moves
from games.puzzles.catalogue import custom_challenge
from games.puzzles.models import Challenge
from games.realtime.hub import hub

from . import results, signals
from .loading import load, with_puzzle_and_result
from .models import PLAYING_ATTEMPT, Attempt, Ending, Source
from .news import Over, attempt_topic
from .timed_moves import packed_of, read_timed

_GRACE = timedelta(seconds=1)  # For a move that arrived in time and is still being stored.


def finish(pk: int) -> Attempt:
    """Enter the result, if the stored moves solve the puzzle and it is not entered yet."""
    with locked():
        attempt = load(pk)
        if attempt.status != Attempt.Status.SOLVED:
            return attempt
        with locked(Lock(Kind.PLAYER, attempt.player_id)):
            claim = "UPDATE play_attempt SET status = 'finished' WHERE id = %s AND status || '' = 'solved'"
            if not sql.execute(claim, pk):
                return load(pk)
            attempt.status, attempt.submission = Attempt.Status.FINISHED, results.enter(_run_of(attempt))
            sql.save(attempt, "submission")
            return _announced(attempt)


def resign(pk: int) -> Attempt:
    return _end(pk, Ending.RESIGNED)


def restart(pk: int) -> Attempt:
    """Its player has begun another."""
    return _end(pk, Ending.RESTARTED)


def run_out_of_time(pk: int) -> Attempt:
    return _end(pk, Ending.TIME_LIMIT)


def run_out_of_moves(pk: int) -> Attempt:
    return _end(pk, Ending.MOVE_LIMIT)


def go_astray(pk: int) -> Attempt:
    """It had to be solved at par, and no longer can be."""
    return _end(pk, Ending.ASTRAY)


def abandon(pk: int) -> Attempt:
    """Its player has left the room, or the site."""
    return _end(pk, Ending.LEFT)


def eject(pk: int) -> Attempt:
    """The host has removed its player."""
    return _end(pk, Ending.REMOVED)


def call_off(pk: int) -> Attempt:
    """The host has stopped the race."""
    return _end(pk, Ending.STOPPED)


@exclusively()
def void(pk: int) -> Attempt:
    """Its challenge has been edited. Even a solved one ends, since the puzzle that it solved has gone."""
    under_way = Attempt.objects.under_way().filter(pk=pk)
    is_ended = under_way.update(status=Attempt.Status.ENDED, end_reason=Ending.CHANGED)
    return _announced(load(pk)) if is_ended else load(pk)


def end_overdue() -> None:
    now = timezone.now()
    overdue = "SELECT id FROM play_attempt WHERE status = 'playing' AND deadline < %s LIMIT 200"
    for (pk,) in sql.rows(overdue, now - _GRACE):
        run_out_of_time(pk)
    # Their server may have died between storing the last move and entering the result.
    for (pk,) in sql.rows("SELECT id FROM play_attempt WHERE status = 'solved' LIMIT 200"):
        finish(pk)


def _run_of(attempt: Attempt) -> results.Run:
    moves, puzzle = read_timed(attempt.log), attempt.puzzle
    player = attempt.player = sql.get(Player, attempt.player_id)
    challenge = _challenge_for(attempt)
    solved_at = attempt.starts_at + timedelta(milliseconds=moves[-1].ms)
    return results.Run(
        player,
        challenge,
        puzzle,
        attempt.source,
        verify_moves(puzzle.engine, packed_of(moves)),
        is_ranked=attempt.is_ranked and challenge is not None and challenge.state_at(solved_at) == "open",
        times=[move.ms for move in moves],
        is_live=not (attempt.by_token or player.is_bot),
        private_until=attempt.deadline if attempt.source in (Source.RACE, Source.EVENT) else None,
    )


def _challenge_for(attempt: Attempt) -> Challenge | None:
    if attempt.source == Source.TRAINING:
        return None
    challenge = sql.get(Challenge, attempt.challenge_id) if attempt.challenge_id else None
    if challenge is None or challenge.puzzle_id != attempt.puzzle_id:
        challenge = custom_challenge(attempt.puzzle)
    challenge.puzzle = attempt.puzzle
    return challenge


def _end(pk: int, ending: Ending) -> Attempt:
    """An attempt whose last move is already stored finishes instead, once the caller's locks are free."""
    with locked():
        if ended := sql.update(
            Attempt, "status = 'ended', end_reason = %s", PLAYING_ATTEMPT, ending.value, pk
        ):
            return _announced(with_puzzle_and_result(ended[0]))
        transaction.on_commit(lambda: finish(pk))
    return load(pk)


def _announced(attempt: Attempt) -> Attempt:
    hub.announce(attempt_topic(attempt.pk), Over.of(attempt))
    signals.attempt_over.send(Attempt, attempt=attempt)
    return attempt
