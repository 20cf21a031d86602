"""PostgreSQL's connections are few, and live moves need one."""

from django.db import connection


def give_back_connection() -> None:
    """Before a long wait. The next query takes another from the pool, so an open `iterator()` does not survive."""
    if connection.vendor == "postgresql" and not connection.in_atomic_block:
        connection.close()
