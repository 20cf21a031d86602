"""Sent inside the transaction that makes the change."""

from django.dispatch import Signal

result_verified = Signal()  # submission
result_reviewed = Signal()  # submission: approved, disqualified or restored.
attempt_over = Signal()  # attempt: finished or ended.
