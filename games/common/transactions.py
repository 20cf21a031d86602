"""One writer at a time for results, races and ratings, on either database."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

_RESULTS_LOCK = 1883


@contextmanager
def serialized() -> Iterator[None]:
    """A transaction that sees every earlier one. SQLite's IMMEDIATE mode gives this by itself."""
    with transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_RESULTS_LOCK])
        yield
