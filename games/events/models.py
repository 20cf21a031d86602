from datetime import datetime

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from games.accounts.models import Player
from games.groups.models import Group
from games.play.models import Attempt, Submission
from games.puzzles.models import Challenge, StoredPuzzle
from games.races.models import Race, Seat

MAX_PROBLEMS = 20
MAX_POINTS = 10_000
MAX_MINUTES = 366 * 24 * 60


class EventSet(models.QuerySet["Event"]):
    def listed_for(self, player: Player | None) -> "EventSet":
        """The public ones, and those that this player runs, has entered or has through a group."""
        listed = Q(visibility=Event.Visibility.PUBLIC)
        if player:
            entered = player.entries.exclude(status=Entry.Status.REMOVED).values("event")
            listed |= Q(group=None) & (Q(organiser=player) | Q(pk__in=entered))
            listed |= Q(group__in=player.group_memberships.values("group"))
        return self.filter(listed)


class Event(models.Model):
    """No process owns an event: all of it is in these rows."""

    class Kind(models.TextChoices):
        CONTEST = "contest"
        ARENA = "arena"
        KNOCKOUT = "knockout"

    class Visibility(models.TextChoices):
        PUBLIC = "public"
        UNLISTED = "unlisted"
        GROUP = "group"

    class Mode(models.TextChoices):
        LIVE = "live"
        OPEN = "open"

    class Repeats(models.TextChoices):
        DAILY = "daily"
        WEEKLY = "weekly"

    code = models.CharField(max_length=8, unique=True)
    kind = models.CharField(max_length=8, choices=Kind)
    title = models.CharField(max_length=100)
    description = models.TextField(blank=True)
    organiser = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="organised_events")
    visibility = models.CharField(max_length=8, choices=Visibility, default=Visibility.UNLISTED)
    group = models.ForeignKey(Group, models.CASCADE, null=True, related_name="events")
    allows_guests = models.BooleanField(default=False)
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()
    closes_at = models.DateTimeField()  # Later than its end, while an entrant has extra time.
    finished_at = models.DateTimeField(null=True, db_index=True)  # When its last run was over.
    notice = models.CharField(max_length=500, blank=True)
    is_featured = models.BooleanField(default=False)
    repeats = models.CharField(max_length=6, choices=Repeats, blank=True)  # Set on the latest of a series.
    source = models.ForeignKey("self", models.SET_NULL, null=True, related_name="sequels")  # Of its seeds.
    created_at = models.DateTimeField(default=timezone.now)

    # A contest's.
    mode = models.CharField(max_length=4, choices=Mode, default=Mode.LIVE)
    attempt_limit = models.PositiveSmallIntegerField(null=True)
    window_minutes = models.PositiveIntegerField(null=True)
    hides_table = models.BooleanField(default=False)
    freeze_minutes = models.PositiveIntegerField(null=True)
    freezes_at = models.DateTimeField(null=True)  # None again once the freeze is lifted.

    # An arena's or a knockout's.
    heat_size = models.PositiveSmallIntegerField(default=2)
    best_of = models.PositiveSmallIntegerField(default=1)
    no_show_seconds = models.PositiveSmallIntegerField(default=60)
    is_invitational = models.BooleanField(default=False)  # Seeded from elsewhere, so nobody else may join.

    objects = EventSet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["starts_at"], condition=~Q(repeats=""), name="repeating_events")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.code])

    @property
    def is_contest(self) -> bool:
        return self.kind == self.Kind.CONTEST

    @property
    def state(self) -> str:
        """coming, on or over. Races that are under way at the end keep an arena or a knockout on."""
        now = timezone.now()
        if self.finished_at or (self.is_contest and now >= self.closes_at):
            return "over"
        return "coming" if now < self.starts_at else "on"

    @property
    def is_frozen(self) -> bool:
        return self.freezes_at is not None and self.freezes_at <= timezone.now()

    @property
    def is_settled(self) -> bool:
        """Over, with nothing about its table kept back."""
        return self.state == "over" and not (self.is_frozen or self.hides_table)

    def is_run_by(self, player: Player | None) -> bool:
        if player is None:
            return False
        return self.group.is_run_by(player) if self.group else player.pk == self.organiser_id

    def admits(self, player: Player | None) -> bool:
        """Whether they may see it, given its code."""
        return self.group is None or self.group.has(player)


class Problem(models.Model):
    """One of a contest's problems, or one puzzle of a playlist."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="problems", db_index=False)
    number = models.PositiveSmallIntegerField()  # From 1.
    given = models.TextField()  # As the organiser named it.
    title = models.CharField(max_length=100)
    challenge = models.ForeignKey(Challenge, models.SET_NULL, null=True, related_name="+")
    config = models.JSONField()
    points = models.PositiveIntegerField()
    par = models.PositiveIntegerField()  # At set-up.
    # For a random puzzle: starts with that par, in a secret order. It can be long, so it is usually deferred.
    starts = models.JSONField(default=list)
    start_count = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="one_problem_a_number")]

    def __str__(self) -> str:
        return self.title


class Entry(models.Model):
    """One entrant in one event. It outlives a deleted player, without their name."""

    class Status(models.TextChoices):
        ENTERED = "entered"
        REMOVED = "removed"
        DISQUALIFIED = "disqualified"

    event = models.ForeignKey(Event, models.CASCADE, related_name="entries", db_index=False)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="entries")
    number = models.PositiveIntegerField()  # In order of joining, from 0. It picks their starts.
    nickname = models.CharField(max_length=20, blank=True)  # A guest's.
    status = models.CharField(max_length=12, choices=Status, default=Status.ENTERED)
    joined_at = models.DateTimeField(default=timezone.now)

    began_at = models.DateTimeField(null=True)  # Their personal window.
    extra_minutes = models.PositiveIntegerField(default=0)
    ends_at = models.DateTimeField()  # Their own end, with both of those.
    is_revealed = models.BooleanField(default=False)  # The freeze is lifted from their row.

    is_paused = models.BooleanField(default=False)  # In a knockout: they have withdrawn.
    seen_at = models.DateTimeField(null=True)  # None once their last page has closed.
    free_since = models.DateTimeField(default=timezone.now)
    seed = models.PositiveIntegerField(null=True)  # From 1.

    # The rest is derived from trials and runners. The highest score comes first, and then the lowest tiebreak.
    counts = models.BooleanField(default=True)  # False if removed, disqualified or banned.
    score = models.BigIntegerField(default=0)  # Thousandths of a point.
    tiebreak = models.BigIntegerField(default=0)
    cells = models.JSONField(default=list)  # For each problem, or each of an arena's races.
    # The same without what a freeze keeps back.
    shown_score = models.BigIntegerField(default=0)
    shown_tiebreak = models.BigIntegerField(default=0)
    shown_cells = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["event", "player"], name="once_in_an_event"),
            models.UniqueConstraint(fields=["event", "number"], name="one_entry_a_number"),
        ]

    def __str__(self) -> str:
        if self.player is None or self.player.is_guest:
            return self.nickname or "Anonymous"
        return self.player.username

    def name_in(self, event: Event) -> str:
        """As everyone who may see the event sees it."""
        if self.player and not self.player.is_active:
            return "Anonymous"
        is_public = event.visibility == Event.Visibility.PUBLIC
        return self.player.public_name if self.player and self.player.is_hidden and is_public else str(self)

    @property
    def has_time(self) -> bool:
        return timezone.now() < self.ends_at

    def may_play_at(self, moment: datetime) -> bool:
        """In a contest."""
        has_begun = self.began_at is not None or self.event.window_minutes is None
        return self.counts and has_begun and self.event.starts_at <= moment < self.ends_at


class Deal(models.Model):
    """An entrant's own puzzle for one problem."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="deals", db_index=False)
    problem = models.ForeignKey(Problem, models.CASCADE, related_name="deals")
    puzzle = models.ForeignKey(StoredPuzzle, models.PROTECT, related_name="deals")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entry", "problem"], name="one_deal_a_problem")]

    def __str__(self) -> str:
        return f"{self.problem} for {self.entry}"


class Trial(models.Model):
    """One attempt at a contest's problem, or one log that solves it."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="trials")
    problem = models.ForeignKey(Problem, models.CASCADE, related_name="trials")
    attempt = models.OneToOneField(Attempt, models.SET_NULL, null=True, related_name="trial")
    submission = models.OneToOneField(Submission, models.SET_NULL, null=True, related_name="trial")
    solved_at = models.DateTimeField(null=True)  # None unless it was solved in time.
    # Copied from the submission, so that deleting an account changes no table.
    moves = models.PositiveIntegerField(null=True)
    time_ms = models.PositiveIntegerField(null=True)
    review = models.CharField(max_length=12, choices=Submission.Status, default=Submission.Status.ACCEPTED)

    def __str__(self) -> str:
        return f"{self.problem} by {self.entry}"

    def follow_submission(self) -> None:
        if run := self.submission:
            self.moves, self.time_ms, self.review = run.moves, run.time_ms, run.status


class Heat(models.Model):
    """One match of a knockout. Who reaches it and who wins it are worked out in bracket.py."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="heats", db_index=False)
    round = models.PositiveSmallIntegerField()  # From 1.
    position = models.PositiveSmallIntegerField()  # From 0.
    lineup = models.JSONField(default=list)  # Entries' ids, fixed by its first race or forfeit.
    forfeits = models.JSONField(default=list)
    waiting_since = models.DateTimeField(null=True)  # For its runners to show up.

    class Meta:
        ordering = ["round", "position"]
        constraints = [models.UniqueConstraint(fields=["event", "round", "position"], name="one_heat_a_slot")]

    def __str__(self) -> str:
        return f"Round {self.round}, heat {self.position + 1}"


class Runner(models.Model):
    """An entrant's seat in one race of an arena or a knockout."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="runners")
    race = models.ForeignKey(Race, models.CASCADE, related_name="runners")
    seat = models.OneToOneField(Seat, models.CASCADE, related_name="runner")
    heat = models.ForeignKey(Heat, models.CASCADE, null=True, related_name="runners")

    def __str__(self) -> str:
        return f"{self.entry} in {self.race}"
