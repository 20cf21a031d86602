from datetime import datetime
from typing import Any, Literal

from ninja import Field, Schema
from pydantic import AliasChoices

from games.play.schemas import VerdictOut
from games.puzzles.schemas import Par

PuzzleGiven = str | dict[str, Any]


class SubmissionOut(VerdictOut):
    id: int
    puzzle: str = Field(description="Its slug. Empty for a run of the trainer or of Rush.")
    player: str
    time_ms: int | None
    board: Literal["live", "open"]
    rank: int | None = Field(description="The player's rank on that board now; null for practice.")
    review: Literal["accepted", "held", "disqualified"]
    submitted_at: datetime
    is_servers_own: bool = Field(description="Whether it is what `solve` gives, for a hunt or unproven par.")


class SolveIn(Schema):
    puzzle: PuzzleGiven = Field(
        description="A slug, a config or a share URL.", validation_alias=AliasChoices("puzzle", "config")
    )
    offset: int | str = Field(0, description="Moves to skip. A string of digits, past 2^53.")
    limit: int = Field(1024, ge=0, le=65_536)


class SolutionOut(Par):
    status: Literal["solved", "unsolvable", "unknown", "pending"]
    method: str
    pending: bool = Field(description="A search is still running, and may improve on this.")
    config: dict[str, Any] = Field(description="With its dealt start, if it was random.")
    moves: list[list[int]] = Field(description="Pairs of towers, counted from 1.")
    record: int | None = Field(
        None, description="The true par, where a player's private log is shorter than these moves."
    )


class PuzzleOut(Par):
    slug: str
    title: str
    description: str
    config: dict[str, Any] | None = Field(description="Null while the start is hidden from you.")
    rules: list[str]
    method: str
    par_holder: str | None
    state: str
    difficulty: int
    tags: list[str]
    points: int
    move_limit: int | None
    time_limit: int | None
    attempt_limit: int | None
    opens_at: datetime | None
    closes_at: datetime | None


class PuzzleList(Schema):
    count: int
    puzzles: list[PuzzleOut]


class CollectionOut(Schema):
    slug: str
    title: str
    description: str
    puzzles: list[str]


class BestOut(Schema):
    puzzle: str
    title: str
    board: str
    moves: int
    efficiency: float | None
    time_ms: int | None
    average_of_five_ms: int | None
    times_ms: list[int]
    submission: int


class ProfileOut(Schema):
    name: str
    is_bot: bool
    joined: datetime
    points: dict[str, float]
    streak: int
    bests: list[BestOut]
    collections: list[dict[str, Any]]
    ratings: list[dict[str, Any]]
    races: list[dict[str, Any]]
