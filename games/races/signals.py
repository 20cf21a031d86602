"""Sent inside the transaction that makes the change."""

from django.dispatch import Signal

race_finished = Signal()  # race, seats: once for each race, with its places and ratings settled.
