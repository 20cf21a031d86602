from datetime import datetime

from ninja import Schema

from games.puzzles.schemas import Par


class Ranked(Schema):
    rank: int
    player: str
    is_bot: bool


class EntryOut(Ranked):
    moves: int
    time_ms: int | None
    efficiency: float | None
    submission: int
    submitted_at: datetime
    by_program: bool
    is_servers_own: bool


class BoardOut(Par):
    count: int
    entries: list[EntryOut]


class PointsOut(Ranked):
    points: float


class RatingOut(Ranked):
    rating: int
    provisional: bool
    races: int


class StreakOut(Ranked):
    days: int


class PointsTable(Schema):
    count: int
    entries: list[PointsOut]


class RatingTable(Schema):
    count: int
    entries: list[RatingOut]


class StreakTable(Schema):
    count: int
    entries: list[StreakOut]
