"""Sent inside the transaction that makes the change."""

from django.dispatch import Signal

result_entered = Signal()  # submission
result_reviewed = Signal()  # submission: approved, disqualified or restored.
attempt_over = Signal()  # attempt: finished, with its submission; or ended, with its reason.
