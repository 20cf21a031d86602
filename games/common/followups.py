"""Long work that follows a change, done in slices by whoever claims its row."""

import threading
from collections.abc import Callable
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from . import sql
from .models import FollowUp
from .pacing import Pace
from .transactions import locked

_PAUSE_SECONDS = 0.02  # For writers in other processes.
_ABANDONED_AFTER = timedelta(seconds=30)


class _Thread(threading.local):
    may_wait = True


_thread = _Thread()


def leave_to_housekeeping() -> None:
    """For a thread that live players share: what is requested in it is never waited for."""
    _thread.may_wait = False


class LostClaim(Exception):
    """This took so long that another process has taken the work over."""


class Claim:
    def __init__(self, row: FollowUp, claimed_at: datetime) -> None:
        self._row, self._claimed_at = row, claimed_at
        self._pace = Pace()
        self.is_settled = False

    def pause(self) -> None:
        """Between slices, and outside a transaction: live players get their turn."""
        self._pace.rest(at_least=_PAUSE_SECONDS)
        now = timezone.now()
        if now - self._claimed_at > _ABANDONED_AFTER / 6:
            renewal = "UPDATE common_followup SET claimed_at = %s WHERE id = %s AND claimed_at = %s"
            if not sql.execute(renewal, now, self._row.pk, self._claimed_at):
                raise LostClaim
            self._claimed_at = now

    def settle(self) -> None:
        """The work is done, unless it has been asked for again. Work may call this in its last transaction."""
        with locked():
            ours = FollowUp.objects.filter(pk=self._row.pk, claimed_at=self._claimed_at)
            if not ours.filter(requests=self._row.requests).delete()[0]:
                ours.update(claimed_at=None)
        self.is_settled = True


class Work:
    """One kind of follow-up. Its function gets a key and a claim, and must be safe to run again."""

    def __init__(self, kind: str, function: Callable[[str, Claim], None]) -> None:
        self._kind, self._function = kind, function
        _kinds[kind] = self

    def request(self, key: object, *, wait: bool = True) -> None:
        """Call inside the transaction that makes the change. Without `wait`, housekeeping does the work."""
        again = "(kind, key) DO UPDATE SET requests = common_followup.requests + 1"
        sql.insert([FollowUp(kind=self._kind, key=str(key))], on_conflict=again)
        if wait and _thread.may_wait:
            transaction.on_commit(lambda: self.run(str(key)), robust=True)

    def is_due(self, key: object) -> bool:
        return bool(
            sql.rows("SELECT 1 FROM common_followup WHERE kind = %s AND key = %s", self._kind, str(key))
        )

    def run(self, key: str) -> None:
        """After a failure the claim is left to lapse, which spaces out the next try."""
        while claim := self._claim(key):
            self._function(key, claim)
            if not claim.is_settled:
                claim.settle()

    def _claim(self, key: str) -> Claim | None:
        now, row = timezone.now(), FollowUp.objects.filter(kind=self._kind, key=key)
        with locked():
            return Claim(row.get(), now) if row.filter(_unclaimed()).update(claimed_at=now) else None


_kinds: dict[str, Work] = {}


def work(kind: str) -> Callable[[Callable[[str, Claim], None]], Work]:
    return lambda function: Work(kind, function)


def resume() -> None:
    """Take up what was left for housekeeping, or whose process has died."""
    for kind, key in FollowUp.objects.filter(_unclaimed()).order_by("pk").values_list("kind", "key"):
        _kinds[kind].run(key)


def _unclaimed() -> Q:
    return Q(claimed_at=None) | Q(claimed_at__lt=timezone.now() - _ABANDONED_AFTER)
