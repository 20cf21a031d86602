"""Beginning a live attempt, and passing it from one connection to another. endings.py ends it."""

import secrets
import time
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

from games.accounts.allowances import player_key, spend
from games.accounts.models import Player
from games.common import sql
from games.common.transactions import Kind, Lock, locked
from games.puzzles.catalogue import visible_challenge
from games.puzzles.models import Challenge, StoredPuzzle
from games.realtime.hub import hub

from . import endings, policy
from .loading import load, with_puzzle_and_result
from .models import PLAYING_ATTEMPT, Attempt, Source
from .news import TakenOver, attempt_topic

_QUICK_SECONDS = 0.6


class Asking(NamedTuple):
    """Who asks to start, and how."""

    by_token: bool = False
    is_quick: bool = False
    holder: str = ""  # Of the attempt that the connection has in hand.
    has_moved: bool = False  # In that attempt. The move may not be stored yet.

    @property
    def countdown(self) -> float:
        """The clock starts at its end either way, so a quick start's time compares with any other."""
        usual: float = settings.HANOI_COUNTDOWN_SECONDS
        return min(usual, _QUICK_SECONDS) if self.is_quick else usual


_PLAINLY = Asking()


def new_attempt(
    player: Player,
    puzzle: StoredPuzzle,
    challenge: Challenge | None,
    source: Source,
    starts_at: datetime,
    deadline: datetime | None = None,
) -> Attempt:
    """Not yet saved. With no `deadline`, it has its challenge's time limit or the server's."""
    seconds, moves = settings.HANOI_MAX_ATTEMPT_SECONDS, settings.HANOI_MAX_ATTEMPT_MOVES
    if challenge:
        seconds = challenge.time_limit or seconds
        moves = min(challenge.move_limit or moves, moves)
    return Attempt(
        player=player,
        puzzle=puzzle,
        challenge=challenge,
        source=source,
        is_ranked=policy.would_rank(player, challenge, source) if challenge else source == Source.RACE,
        starts_at=starts_at,
        deadline=deadline or starts_at + timedelta(seconds=seconds),
        move_limit=moves,
    )


def solo_under_way(player: Player, challenge: Challenge) -> int | None:
    under_way = player.attempts.under_way().filter(challenge=challenge, source=Source.SOLO)
    return under_way.values_list("pk", flat=True).first()


def begin_solo(player: Player, slug: str, asking: Asking = _PLAINLY) -> Attempt:
    """The caller is its holder."""
    with locked(Lock(Kind.PLAYER, player.pk)):
        challenge = visible_challenge(slug)
        spend("attempts", player_key(player))
        if earlier := solo_under_way(player, challenge):
            if same := begun_already(earlier, asking, is_limited=challenge.attempt_limit is not None):
                return same
            endings.restart(earlier)
        return begin(player, challenge.puzzle, challenge, Source.SOLO, asking)


def begun_already(pk: int, asking: Asking, is_limited: bool) -> Attempt | None:
    """This attempt, if asking again is only a double click, or would spend another and gain nothing."""
    attempt = load(pk)
    is_scarce = is_limited and (attempt.is_ranked or attempt.source == Source.EVENT)
    if attempt.move_count or asking.has_moved or not (is_scarce or timezone.now() < attempt.starts_at):
        return None
    return attempt if attempt.holder == asking.holder else take_over(pk, asking.by_token)


def begin(
    player: Player,
    puzzle: StoredPuzzle,
    challenge: Challenge | None,
    source: Source,
    asking: Asking,
    countdown: float | None = None,
) -> Attempt:
    """Call with the player locked. The caller is its holder."""
    seconds = asking.countdown if countdown is None else countdown
    attempt = new_attempt(player, puzzle, challenge, source, timezone.now() + timedelta(seconds=seconds))
    return store(attempt, asking)


def store(attempt: Attempt, asking: Asking) -> Attempt:
    """Save a new attempt, with the caller as its holder."""
    attempt.holder, attempt.process, attempt.by_token = _new_holder(), hub.process_name, asking.by_token
    sql.insert([attempt])
    attempt.player.note_playing()
    return attempt


def start_clock(pk: int) -> Attempt | None:
    """Cut its countdown short. None if that is over anyway."""
    now = timezone.now()
    with locked():
        started = sql.update(Attempt, "starts_at = %s", f"{PLAYING_ATTEMPT} AND starts_at > %s", now, pk, now)
    return with_puzzle_and_result(started[0]) if started else None


def take_over(pk: int, by_token: bool) -> Attempt:
    """Make the caller the attempt's one holder. Once a token has held it, it is a token's run."""
    holder, changes = _new_holder(), "holder = %s, process = %s, by_token = (by_token OR %s)"
    with locked():
        taken = sql.update(Attempt, changes, PLAYING_ATTEMPT, holder, hub.process_name, by_token, pk)
        if taken:
            hub.announce(attempt_topic(pk), TakenOver(holder))
    return with_puzzle_and_result(taken[0]) if taken else endings.finish(pk)


def clear_old() -> None:
    """A result lives on in its submission. An attempt that counts against a limit stays while that applies."""
    old = Attempt.objects.filter(
        deadline__lt=timezone.now() - timedelta(days=2),
        status__in=[Attempt.Status.FINISHED, Attempt.Status.ENDED],
    )
    old = old.exclude(challenge__attempt_limit__isnull=False, challenge__closes_at=None)
    old = old.exclude(challenge__attempt_limit__isnull=False, challenge__closes_at__gt=timezone.now())
    while batch := list(old.values_list("pk", flat=True)[:100]):
        with locked():
            Attempt.objects.filter(pk__in=batch).delete()
        time.sleep(0.05)  # Live players get their turn.


def _new_holder() -> str:
    return secrets.token_hex(8)
