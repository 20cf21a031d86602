"""Sent inside the transaction that makes the change."""

from django.dispatch import Signal

access_revoked = Signal()  # player_id: a session or a token of theirs may no longer hold.
