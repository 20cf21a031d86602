from django.db import models
from django.utils import timezone

from games.accounts.models import Player
from games.play.models import Attempt, Submission

MOST_MISSES = 3


class Drill(models.Model):
    """One run in the trainer, with its kind. The row goes if the run is given up."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="drills", db_index=False)
    preset = models.CharField(max_length=20, blank=True)  # Empty for a second try from a replay.
    disks = models.PositiveSmallIntegerField()
    is_scrambled = models.BooleanField()
    attempt = models.OneToOneField(Attempt, models.SET_NULL, null=True, related_name="drill")
    submission = models.OneToOneField(Submission, models.CASCADE, null=True, related_name="drill")

    class Meta:
        indexes = [models.Index(fields=["player", "preset", "disks", "is_scrambled"])]

    def __str__(self) -> str:
        return f"Drill {self.pk}"


class Rush(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="rushes", db_index=False)
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()  # Brought forward if it ends early.

    # Derived from its steps.
    solved = models.PositiveSmallIntegerField(default=0)
    misses = models.PositiveSmallIntegerField(default=0)
    time_ms = models.PositiveIntegerField(default=0)  # When the last was solved, which breaks a tie.
    review = models.CharField(max_length=12, choices=Submission.Status, default=Submission.Status.ACCEPTED)

    class Meta:
        indexes = [
            models.Index(fields=["-solved", "time_ms", "id"], name="rush_ranks"),
            models.Index(fields=["player", "-solved", "time_ms"], name="own_rushes"),
        ]

    def __str__(self) -> str:
        return f"Rush {self.pk}"

    @property
    def is_over(self) -> bool:
        return self.ends_at <= timezone.now()


class Step(models.Model):
    """One position of a Rush."""

    rush = models.ForeignKey(Rush, models.CASCADE, related_name="steps", db_index=False)
    number = models.PositiveSmallIntegerField()  # Its rung of the ladder, from 0.
    dealt_ms = models.PositiveIntegerField()  # On the Rush's clock.
    is_missed = models.BooleanField(default=False)
    attempt = models.OneToOneField(Attempt, models.SET_NULL, null=True, related_name="step")
    submission = models.OneToOneField(Submission, models.SET_NULL, null=True, related_name="step")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["rush", "number"], name="one_step_a_rung")]

    def __str__(self) -> str:
        return f"{self.rush}, position {self.number + 1}"
