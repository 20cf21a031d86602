import zlib
from collections.abc import Iterable
from typing import NamedTuple

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from games.accounts.models import Player
from games.hanoi import Board
from games.hanoi.moves import pack_moves
from games.puzzles.models import Challenge, StoredPuzzle


class TimedMove(NamedTuple):
    source: int
    target: int
    ms: int  # Since the start, by the server's clock.


def write_timed(moves: Iterable[TimedMove]) -> str:
    return "".join(f"{source}-{target}@{ms} " for source, target, ms in moves)


def read_timed(text: str) -> list[TimedMove]:
    numbers = list(map(int, text.replace("-", " ").replace("@", " ").split()))
    return list(map(TimedMove, numbers[::3], numbers[1::3], numbers[2::3]))


def packed_of(moves: Iterable[TimedMove]) -> bytes:
    return pack_moves(move[:2] for move in moves)


class Submission(models.Model):
    """A log that the validator has found to solve its puzzle. Every board is built from these."""

    class Status(models.TextChoices):
        ACCEPTED = "accepted"
        HELD = "held", "Held for review"
        DISQUALIFIED = "disqualified"

    player = models.ForeignKey(Player, models.CASCADE, related_name="submissions", db_index=False)
    challenge = models.ForeignKey(Challenge, models.CASCADE, related_name="submissions")
    moves = models.PositiveIntegerField()
    log = models.BinaryField()  # Packed moves, through zlib.
    time_ms = models.PositiveIntegerField(null=True)  # None for an upload.
    times = models.JSONField(default=list)  # Of each move, in ms.
    is_live = models.BooleanField(default=False)  # Played by a person over the socket.
    is_ranked = models.BooleanField(default=True)  # False for practice.
    status = models.CharField(max_length=12, choices=Status, default=Status.ACCEPTED)
    reason = models.CharField(max_length=200, blank=True)
    private_until = models.DateTimeField(null=True)  # While rivals are still racing.
    idempotency_key = models.CharField(max_length=64, blank=True)  # Digests, of the key and of the request.
    request_digest = models.CharField(max_length=64, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            models.Index(fields=["player", "challenge"]),
            models.Index(fields=["status"], condition=~Q(status="accepted"), name="submissions_to_review"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["player", "idempotency_key"],
                condition=~Q(idempotency_key=""),
                name="one_for_each_key",
            )
        ]

    def __str__(self) -> str:
        return f"{self.moves:,} moves by {self.player}"

    def get_absolute_url(self) -> str:
        return reverse("replay", args=[self.pk])

    @property
    def packed(self) -> bytes:
        return zlib.decompress(self.log)

    @property
    def efficiency(self) -> float | None:
        par = self.challenge.puzzle.par
        return par / self.moves if par else None


class Attempt(models.Model):
    """A live run. Only the connection that holds it may add moves."""

    class Status(models.TextChoices):
        PLAYING = "playing"
        SOLVED = "solved"  # The last move is stored, and the result is not entered yet.
        FINISHED = "finished"
        ENDED = "ended"

    player = models.ForeignKey(Player, models.CASCADE, related_name="attempts")
    puzzle = models.ForeignKey(StoredPuzzle, models.PROTECT, related_name="attempts")
    # None in a race on a custom puzzle, whose page must not exist before the deal is shown.
    challenge = models.ForeignKey(Challenge, models.CASCADE, null=True, related_name="attempts")
    in_race = models.BooleanField(default=False)
    is_ranked = models.BooleanField(default=True)
    by_token = models.BooleanField(default=False)
    status = models.CharField(max_length=8, choices=Status, default=Status.PLAYING)
    end_reason = models.CharField(max_length=20, blank=True)
    starts_at = models.DateTimeField()
    deadline = models.DateTimeField()
    move_limit = models.PositiveIntegerField()
    holder = models.CharField(max_length=16, blank=True)
    move_count = models.PositiveIntegerField(default=0)
    log = models.TextField(
        blank=True
    )  # As `write_timed` spells it. Text, which both databases can append to.
    submission = models.OneToOneField(Submission, models.SET_NULL, null=True, related_name="attempt")

    class Meta:
        indexes = [models.Index(fields=["status", "deadline"])]

    def __str__(self) -> str:
        return f"Attempt {self.pk}"

    @property
    def is_over(self) -> bool:
        return self.status in (self.Status.FINISHED, self.Status.ENDED)

    def board(self, until_ms: float = float("inf")) -> Board:
        board = Board(self.puzzle.engine)
        board.replay(packed_of(move for move in read_timed(self.log) if move.ms <= until_ms))
        return board
