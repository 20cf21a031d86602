"""The life of a live attempt, from its countdown to its result."""

import secrets
from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from games.accounts.limits import player_key, spend
from games.accounts.models import Player
from games.common.transactions import serialized
from games.hanoi import verify_moves
from games.puzzles.catalogue import custom_challenge, visible_challenge
from games.puzzles.models import Challenge, StoredPuzzle
from games.realtime.hub import hub

from . import access, fair_play, results, signals
from .models import Attempt, Submission, packed_of, read_timed

_UNDER_WAY = [Attempt.Status.PLAYING, Attempt.Status.SOLVED]
_GRACE = timedelta(seconds=1)  # For a move that arrived in time and is still being stored.


def new_attempt(
    player: Player,
    puzzle: StoredPuzzle,
    challenge: Challenge | None,
    starts_at: datetime,
    race_ends: datetime | None,
) -> Attempt:
    """Call inside `serialized`."""
    seconds, moves = settings.HANOI_MAX_ATTEMPT_SECONDS, settings.HANOI_MAX_ATTEMPT_MOVES
    is_ranked = True
    if challenge:
        seconds, moves = challenge.time_limit or seconds, min(challenge.move_limit or moves, moves)
        left = access.attempts_left(player, challenge)
        is_ranked = challenge.is_open and (
            left is None or (left > 0 and not race_ends and not player.is_guest)
        )
    Player.objects.filter(pk=player.pk).update(last_played=starts_at)
    return Attempt.objects.create(
        player=player,
        puzzle=puzzle,
        challenge=challenge,
        in_race=race_ends is not None,
        is_ranked=is_ranked,
        starts_at=starts_at,
        deadline=race_ends or starts_at + timedelta(seconds=seconds),
        move_limit=moves,
    )


def solo_under_way(player: Player, challenge: Challenge) -> int | None:
    under_way = player.attempts.filter(challenge=challenge, in_race=False, status__in=_UNDER_WAY)
    return under_way.values_list("pk", flat=True).first()


def begin_solo(player: Player, slug: str) -> int:
    challenge = visible_challenge(slug)
    with serialized():
        spend("attempts", player_key(player))
        if earlier := solo_under_way(player, challenge):
            end(earlier, "restarted")
        starts_at = timezone.now() + timedelta(seconds=settings.HANOI_COUNTDOWN_SECONDS)
        return new_attempt(player, challenge.puzzle, challenge, starts_at, None).pk


def load(pk: int) -> Attempt:
    related = Attempt.objects.select_related("player", "puzzle", "challenge", "submission")
    return related.defer("puzzle__plan", "submission__log").get(pk=pk)


@serialized()
def take_over(pk: int, by_token: bool) -> Attempt:
    """Make the caller the attempt's one holder. Once a token has held it, it is a token's run."""
    holder = secrets.token_hex(8)
    changes = {"holder": holder, "by_token": True} if by_token else {"holder": holder}
    if Attempt.objects.filter(pk=pk, status=Attempt.Status.PLAYING).update(**changes):
        hub.announce(f"attempt {pk}", holder)
    return finish(pk)


@serialized()
def finish(pk: int) -> Attempt:
    """Enter the result, if the stored moves solve the puzzle and it is not entered yet."""
    attempt = load(pk)
    if attempt.status != Attempt.Status.SOLVED:
        return attempt
    moves = read_timed(attempt.log)
    times = [move.ms for move in moves]
    challenge = attempt.challenge or custom_challenge(attempt.puzzle)
    is_live = not (attempt.by_token or attempt.player.is_bot)
    reason = fair_play.suspicion(times) if is_live else ""
    attempt.submission = results.enter(
        attempt.player,
        challenge,
        verify_moves(attempt.puzzle.engine, packed_of(moves)),
        time_ms=times[-1],
        times=times,
        is_live=is_live,
        is_ranked=attempt.is_ranked
        and challenge.state_at(attempt.starts_at + timedelta(milliseconds=times[-1])) == "open",
        status=Submission.Status.HELD if reason else Submission.Status.ACCEPTED,
        reason=reason,
    )
    attempt.status = Attempt.Status.FINISHED
    attempt.save(update_fields=["status", "submission"])
    _tell_over(attempt)
    return attempt


@serialized()
def end(pk: int, reason: str) -> Attempt:
    """Stop an attempt. One whose last move is already stored finishes instead."""
    if Attempt.objects.filter(pk=pk, status=Attempt.Status.PLAYING).update(
        status=Attempt.Status.ENDED, end_reason=reason
    ):
        _tell_over(load(pk))
    return finish(pk)


def end_overdue() -> None:
    overdue = Attempt.objects.filter(status=Attempt.Status.PLAYING, deadline__lt=timezone.now() - _GRACE)
    for pk in overdue.values_list("pk", flat=True)[:200]:
        end(pk, "time_limit")
    # Their server died between storing the last move and entering the result.
    for pk in Attempt.objects.filter(status=Attempt.Status.SOLVED).values_list("pk", flat=True)[:200]:
        finish(pk)


def clear_old() -> None:
    """A result lives on in its submission. An attempt that counts against a limit stays while that applies."""
    old = Attempt.objects.filter(deadline__lt=timezone.now() - timedelta(days=2)).exclude(
        status__in=_UNDER_WAY
    )
    old = old.exclude(challenge__attempt_limit__isnull=False, challenge__closes_at=None)
    old = old.exclude(challenge__attempt_limit__isnull=False, challenge__closes_at__gt=timezone.now())
    while batch := list(old.values_list("pk", flat=True)[:500]):
        with serialized():
            Attempt.objects.filter(pk__in=batch).delete()


def _tell_over(attempt: Attempt) -> None:
    signals.attempt_over.send(Attempt, attempt=attempt)
    hub.announce(f"attempt {attempt.pk}")
