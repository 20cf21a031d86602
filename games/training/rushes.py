"""Playing a Rush. Each position is an attempt of its own, and the score is counted from them."""

from datetime import timedelta
from random import SystemRandom
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

from games.accounts.allowances import player_key, spend
from games.accounts.models import Player
from games.common.transactions import Kind, Lock, locked
from games.hanoi.rules import Position
from games.hanoi.solvers.classic import distance, places_of
from games.play import attempts, endings
from games.play.attempts import Asking
from games.play.loading import load
from games.play.models import Attempt, Ending, Source, Submission
from games.puzzles import storage
from games.realtime.hub import hub

from .ladder import LADDER, position_at
from .models import MOST_MISSES, Rush, Step
from .news import RUSH_BOARDS

_MISSES = (Ending.ASTRAY, Ending.MOVE_LIMIT, Ending.RESIGNED)
_DERIVED = ("solved", "misses", "time_ms", "review")
_WORST_FIRST = (Submission.Status.DISQUALIFIED, Submission.Status.HELD)


class Turn(NamedTuple):
    rush: Rush
    attempt: Attempt | None  # None once it is over.


def begin(player: Player, asking: Asking) -> Turn:
    """One that is under way ends with the score that it has, unless its countdown is still running."""
    with locked(Lock(Kind.PLAYER, player.pk)):
        spend("attempts", player_key(player))
        now = timezone.now()
        if earlier := _under_way(player):
            if now < earlier.starts_at:
                return _turn(player, earlier, asking)
            _end(earlier)
            for pk in Attempt.objects.under_way().filter(step__rush=earlier).values_list("pk", flat=True):
                endings.restart(pk)
        starts_at = now + timedelta(seconds=asking.countdown)
        ends_at = starts_at + timedelta(seconds=settings.HANOI_RUSH_SECONDS)
        return _turn(player, player.rushes.create(starts_at=starts_at, ends_at=ends_at), asking)


def go_on(player: Player, rush_id: int | None) -> Turn | None:
    """The position in hand, or else the next. With no id, of whichever Rush is under way."""
    with locked(Lock(Kind.PLAYER, player.pk)):
        rush = player.rushes.get(pk=rush_id) if rush_id else _under_way(player)
        return _turn(player, rush, Asking()) if rush else None


def has_strayed(attempt: Attempt, moves: int, position: Position) -> bool:
    left = distance(places_of(position), places_of(attempt.puzzle.engine.goal))
    return moves + left > attempt.move_limit


def attempt_over(attempt: Attempt) -> None:
    """Call in the transaction that finishes or ends it."""
    step = Step.objects.select_related("rush").filter(attempt=attempt).first()
    if step is None:
        return
    step.submission, step.is_missed = attempt.submission, attempt.end_reason in _MISSES
    step.save(update_fields=["submission", "is_missed"])
    recount(step.rush)
    if step.rush.misses >= MOST_MISSES or step.number + 1 == len(LADDER):
        _end(step.rush)
    elif step.rush.is_over:
        hub.announce(RUSH_BOARDS)


def follow_review(submission: Submission) -> None:
    for rush in Rush.objects.filter(steps__submission=submission):
        recount(rush)
        hub.announce(RUSH_BOARDS)


def recount(rush: Rush) -> bool:
    """Whether anything changed. One held or disqualified position makes the whole Rush so."""
    before = [getattr(rush, name) for name in _DERIVED]
    steps = list(rush.steps.values_list("is_missed", "dealt_ms", "submission__time_ms", "submission__status"))
    solved_at = [dealt_ms + time_ms for _, dealt_ms, time_ms, _ in steps if time_ms is not None]
    statuses = {status for *_, status in steps}
    rush.solved, rush.time_ms = len(solved_at), max(solved_at, default=0)
    rush.misses = sum(is_missed for is_missed, *_ in steps)
    rush.review = next((each for each in _WORST_FIRST if each in statuses), Submission.Status.ACCEPTED)
    has_changed = before != [getattr(rush, name) for name in _DERIVED]
    if has_changed:
        rush.save(update_fields=_DERIVED)
    return has_changed


def rebuild() -> list[str]:
    """Every score again, and what differed. Call inside `exclusively`."""
    return [f"score of rush {rush.pk}" for rush in Rush.objects.all() if recount(rush)]


def _under_way(player: Player) -> Rush | None:
    return player.rushes.filter(ends_at__gt=timezone.now()).first()


def _end(rush: Rush) -> None:
    rush.ends_at = min(rush.ends_at, timezone.now())
    rush.save(update_fields=["ends_at"])
    hub.announce(RUSH_BOARDS)


def _turn(player: Player, rush: Rush, asking: Asking) -> Turn:
    last = rush.steps.select_related("attempt").last()
    if last and last.attempt and not last.attempt.is_over and not rush.is_over:
        is_own = last.attempt.holder == asking.holder
        attempt = load(last.attempt.pk) if is_own else attempts.take_over(last.attempt.pk, by_token=False)
        if not attempt.is_over:
            return Turn(rush, attempt)
    rush.refresh_from_db()
    if rush.is_over:
        return Turn(rush, None)
    return Turn(rush, _deal(player, rush, last.number + 1 if last else 0))


def _deal(player: Player, rush: Rush, number: int) -> Attempt:
    puzzle = storage.store(position_at(LADDER[number], SystemRandom()))
    starts_at = max(timezone.now(), rush.starts_at)
    attempt = attempts.new_attempt(player, puzzle, None, Source.TRAINING, starts_at, rush.ends_at)
    attempt.move_limit = LADDER[number]
    attempts.store(attempt, Asking())
    dealt_ms = (starts_at - rush.starts_at) // timedelta(milliseconds=1)
    rush.steps.create(number=number, dealt_ms=dealt_ms, attempt=attempt)
    return attempt
