"""Each way for an attempt to be over. Every one returns the attempt as it now is, and is safe to repeat."""

from datetime import timedelta

from django.utils import timezone

from games.common.transactions import serialized
from games.hanoi import verify_moves
from games.puzzles.catalogue import custom_challenge
from games.realtime.hub import hub

from . import results, signals
from .models import Attempt, Ending
from .news import Over, attempt_topic
from .timed_moves import packed_of, read_timed

_GRACE = timedelta(seconds=1)  # For a move that arrived in time and is still being stored.


@serialized()
def finish(pk: int) -> Attempt:
    """Enter the result, if the stored moves solve the puzzle and it is not entered yet."""
    attempt = Attempt.objects.whole().get(pk=pk)
    if attempt.status != Attempt.Status.SOLVED:
        return attempt
    moves = read_timed(attempt.log)
    challenge = attempt.challenge
    if challenge is None or challenge.puzzle_id != attempt.puzzle_id:
        challenge = custom_challenge(attempt.puzzle)
    solved_at = attempt.starts_at + timedelta(milliseconds=moves[-1].ms)
    run = results.Run(
        attempt.player,
        challenge,
        attempt.puzzle,
        attempt.source,
        verify_moves(attempt.puzzle.engine, packed_of(moves)),
        is_ranked=attempt.is_ranked and challenge.state_at(solved_at) == "open",
        times=[move.ms for move in moves],
        is_live=not (attempt.by_token or attempt.player.is_bot),
    )
    attempt.submission = results.enter(run)
    attempt.status = Attempt.Status.FINISHED
    attempt.save(update_fields=["status", "submission"])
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


def abandon(pk: int) -> Attempt:
    """Its player has left the room, or the site."""
    return _end(pk, Ending.LEFT)


def eject(pk: int) -> Attempt:
    """The host has removed its player."""
    return _end(pk, Ending.REMOVED)


def call_off(pk: int) -> Attempt:
    """The host has stopped the race."""
    return _end(pk, Ending.STOPPED)


@serialized()
def void(pk: int) -> Attempt:
    """Its challenge has been edited. Even a solved one ends, since the puzzle that it solved has gone."""
    is_ended = (
        Attempt.objects.under_way()
        .filter(pk=pk)
        .update(status=Attempt.Status.ENDED, end_reason=Ending.CHANGED)
    )
    attempt = Attempt.objects.whole().get(pk=pk)
    return _announced(attempt) if is_ended else attempt


def end_overdue() -> None:
    overdue = Attempt.objects.filter(status=Attempt.Status.PLAYING, deadline__lt=timezone.now() - _GRACE)
    for pk in overdue.values_list("pk", flat=True)[:200]:
        run_out_of_time(pk)
    # Their server died between storing the last move and entering the result.
    for pk in Attempt.objects.filter(status=Attempt.Status.SOLVED).values_list("pk", flat=True)[:200]:
        finish(pk)


@serialized()
def _end(pk: int, ending: Ending) -> Attempt:
    """An attempt whose last move is already stored finishes instead."""
    playing = Attempt.objects.filter(pk=pk, status=Attempt.Status.PLAYING)
    if playing.update(status=Attempt.Status.ENDED, end_reason=ending):
        return _announced(Attempt.objects.whole().get(pk=pk))
    return finish(pk)


def _announced(attempt: Attempt) -> Attempt:
    hub.announce(attempt_topic(attempt.pk), Over.of(attempt))
    signals.attempt_over.send(Attempt, attempt=attempt)
    return attempt
