from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.accounts.models import Player


class Group(models.Model):
    """A class or a club."""

    code = models.CharField(max_length=8, unique=True)  # Its address, which never changes.
    join_code = models.CharField(max_length=8, unique=True)
    name = models.CharField(max_length=100)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("group", args=[self.code])

    def has(self, player: Player | None) -> bool:
        return player is not None and self.memberships.filter(player=player).exists()

    def is_run_by(self, player: Player | None) -> bool:
        return player is not None and self.memberships.filter(player=player, is_organiser=True).exists()


class Membership(models.Model):
    group = models.ForeignKey(Group, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="group_memberships")
    is_organiser = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "player"], name="once_in_a_group")]

    def __str__(self) -> str:
        return f"{self.player} in {self.group}"
