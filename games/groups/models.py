from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.accounts.models import Player

MAX_NAME = 100
MAX_ID = 40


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

    def member_count(self) -> int:
        """Without its organisers."""
        return self.memberships.filter(is_organiser=False).count()

    def is_run_by(self, player: Player | None) -> bool:
        return player is not None and self.memberships.filter(player=player, is_organiser=True).exists()


class Membership(models.Model):
    group = models.ForeignKey(Group, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="group_memberships")
    is_organiser = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)
    given_id = models.CharField(max_length=MAX_ID, blank=True, default="")  # What they typed on joining.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "player"], name="once_in_a_group")]

    def __str__(self) -> str:
        return f"{self.player} in {self.group}"


class RosterRow(models.Model):
    """A real name and an id, which only the group's organisers see."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="roster")
    name = models.CharField(max_length=MAX_NAME)
    student_id = models.CharField(max_length=MAX_ID, blank=True)
    account_name = models.CharField(max_length=30, blank=True)  # From the file, for when that account joins.
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="roster_rows")
    # Linked on the player's word alone. Anyone can type a classmate's id, so they learn nothing from the row.
    is_claimed = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["group", "player"], name="one_roster_row_a_player"),
            models.UniqueConstraint(
                fields=["group", "student_id"],
                condition=~models.Q(student_id=""),
                name="one_roster_row_an_id",
            ),
        ]

    def __str__(self) -> str:
        return f"Row {self.pk} of {self.group}"


class Pupil(models.Model):
    """An account that an organiser made. Only that group's organisers may reset it or show it."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="pupil")
    group = models.ForeignKey(Group, models.SET_NULL, null=True, related_name="pupils")
    # Its latest sign-in card. The password can't be worked out from these: see cards.py.
    batch = models.CharField(max_length=64)
    salt = models.CharField(max_length=32)
    issued_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.player)
