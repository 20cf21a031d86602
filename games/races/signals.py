"""Sent inside the transaction that makes the change."""

from django.dispatch import Signal

race_finished = Signal()  # race, seats: once for each race, with its places and ratings settled.
seat_over = Signal()  # seat, attempt: only in an event's race.
race_reviewed = Signal()  # race_id: a review has changed its places.
