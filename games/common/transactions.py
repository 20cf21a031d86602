"""Transactions, each of which locks only what it has in hand.

On PostgreSQL these are advisory locks. SQLite has one writer at a time anyway, so there only their order is checked.
"""

import threading
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from enum import IntEnum
from typing import NamedTuple

from django.db import DEFAULT_DB_ALIAS, OperationalError, connections, transaction

_WAIT_SECONDS = 5


class Kind(IntEnum):
    """In the order in which they must be taken."""

    SITE = 1  # Every transaction shares it, so that a rare one can have it alone.
    QUEUE = 2  # A pool's, or an event's entrants.
    ROOM = 3
    PLAYER = 4
    PUZZLE = 5
    POOL = 6
    TABLE = 7  # An event's.


class Lock(NamedTuple):
    kind: Kind
    key: int | str


class _Held(threading.local):
    locks: tuple[Lock, ...] = ()
    is_exclusive = False


_SITE = Lock(Kind.SITE, 0)
_held = _Held()
# SQLite makes a second writer sleep and try again, so a busy process would starve some. Its threads queue here.
_sqlite_writer = threading.Lock()


@contextmanager
def locked(*locks: Lock) -> Iterator[None]:
    """A transaction that has these things to itself. Inside another, it only adds its locks."""
    with ExitStack() as stack:
        if not _held.locks:
            stack.enter_context(_transaction())
        if not _held.is_exclusive:
            _acquire(sorted({_SITE, *locks} - set(_held.locks)))
        yield


@contextmanager
def exclusively() -> Iterator[None]:
    """A transaction with no other beside it, for an admin's change that reaches everywhere. Keep it short."""
    if _held.is_exclusive:
        yield
        return
    if _held.locks:
        raise RuntimeError("An exclusive transaction can't begin inside another.")
    with _transaction():
        _held.is_exclusive = True
        _acquire([_SITE])
        yield


@contextmanager
def turn_to_write() -> Iterator[ExitStack]:
    """Round one statement that needs no transaction. Closing what it gives ends the turn early."""
    database = connections[DEFAULT_DB_ALIAS]
    with ExitStack() as turn:
        if database.vendor == "sqlite" and not database.in_atomic_block:
            if not _sqlite_writer.acquire(timeout=_WAIT_SECONDS):
                raise OperationalError("database is locked")
            turn.callback(_sqlite_writer.release)
        yield turn


@contextmanager
def _transaction() -> Iterator[None]:
    with turn_to_write() as turn, transaction.atomic():
        turn.callback(vars(_held).clear)
        transaction.on_commit(turn.close)  # First, since what follows a commit may begin another transaction.
        yield


def _acquire(locks: list[Lock]) -> None:
    if not locks:
        return
    if _held.locks and locks[0] < _held.locks[-1]:
        raise RuntimeError(f"{locks[0]} is taken after {_held.locks[-1]}, which could deadlock.")
    _held.locks += tuple(locks)
    database = connections[DEFAULT_DB_ALIAS]
    if database.vendor == "postgresql":
        with database.cursor() as cursor:
            cursor.execute(f"SELECT {', '.join(map(_advisory_call, locks))}")


def _advisory_call(lock: Lock) -> str:
    is_shared = lock == _SITE and not _held.is_exclusive
    key = lock.key if isinstance(lock.key, int) else zlib.crc32(lock.key.encode())
    return f"pg_advisory_xact_lock{'_shared' if is_shared else ''}({lock.kind << 56 | key})"
