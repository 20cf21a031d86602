"""Noting that someone is still there."""

from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from .transactions import locked


@locked()
def touch(rows: QuerySet[Any]) -> None:
    """Set their `seen_at`. A row that another transaction holds waits for the next time, so none can deadlock."""
    rows.filter(pk__in=rows.select_for_update(skip_locked=True).values("pk")).update(seen_at=timezone.now())
