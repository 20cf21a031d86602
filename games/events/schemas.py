from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from ninja import Field, Schema
from pydantic import AfterValidator

from games.hanoi.config import is_storable
from games.play.schemas import VerdictOut

from .models import MAX_MINUTES, MAX_POINTS, MAX_PROBLEMS


def _storable(text: str) -> str:
    if not is_storable(text):
        raise ValueError("It holds something that is not a character")
    return text.strip()


def _in_utc(moment: datetime) -> datetime:
    if not 2000 <= moment.year < 3000:
        raise ValueError("The year is out of range")
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


Text = Annotated[str, AfterValidator(_storable)]
Moment = Annotated[datetime, AfterValidator(_in_utc)]


class ProblemIn(Schema):
    puzzle: Text | dict[str, Any] = Field(description="A slug, a config or a share URL.")
    points: int = Field(100, ge=1, le=MAX_POINTS)


class EventIn(Schema):
    kind: Literal["contest", "arena", "knockout"]
    title: Text = Field(pattern=r"\S", max_length=100)
    description: Text = Field("", max_length=5000, description="Markdown.")
    starts_at: Moment = Field(description="UTC, unless it has an offset.")
    ends_at: Moment
    problems: list[ProblemIn] = Field(min_length=1, max_length=MAX_PROBLEMS, description="Or the playlist.")
    visibility: Literal["public", "unlisted", "group"] | None = Field(
        None, description="Unlisted, or with `group`, group."
    )
    group: Text | None = Field(None, description="The code in a group's address.")
    allows_guests: bool = False
    mode: Literal["live", "open"] = "live"
    entrants: int = Field(
        5, ge=1, le=10**6, description="How many are expected. Each needs a start of their own."
    )
    attempt_limit: int | None = Field(None, ge=1, le=1000)
    window_minutes: int | None = Field(None, ge=1, le=MAX_MINUTES)
    hides_table: bool = False
    freeze_minutes: int | None = Field(None, ge=1, le=MAX_MINUTES)
    heat_size: int = Field(2, ge=2, le=4)
    best_of: Literal[1, 3, 5] = 1
    no_show_seconds: int = Field(60, ge=5, le=3600)


class EventSummary(Schema):
    code: str
    url: str
    kind: str
    title: str
    state: Literal["coming", "on", "over"]
    starts_at: datetime
    ends_at: datetime
    visibility: str
    mode: str
    is_featured: bool


class EventList(Schema):
    count: int
    events: list[EventSummary]


class ProblemSummary(Schema):
    number: int
    points: int
    title: str | None = Field(description="Null until you may see the problems, as is `par`.")
    par: int | None
    starts: int | None = Field(description="For the organiser: how many starts a random problem has.")


class EntrantOut(Schema):
    player: str
    status: Literal["entered", "removed", "disqualified"]
    points: float
    began_at: datetime | None
    ends_at: datetime = Field(description="Your own end, with your window and any extra time.")


class EventOut(EventSummary):
    description: str
    notice: str
    allows_guests: bool
    attempt_limit: int | None
    window_minutes: int | None
    hides_table: bool
    freeze_minutes: int | None
    heat_size: int
    best_of: int
    entrants: int
    problems: list[ProblemSummary]
    you: EntrantOut | None
    warnings: list[str] = Field(description="For the organiser.")


class ProblemOut(Schema):
    number: int
    title: str
    points: int
    par: int
    rules: list[str]
    config: dict[str, Any] | None = Field(description="With your own start. Null while a live contest is on.")
    attempts_left: int | None


class TrialOut(VerdictOut):
    id: int
    points: float = Field(description="Your total in the contest now.")
    submitted_at: datetime


class Cell(Schema):
    points: float
    moves: int | None
    time_ms: int | None
    held: bool
    frozen: bool = Field(description="The freeze keeps a later run back.")


class Standing(Schema):
    rank: int | None = Field(description="Null if disqualified.")
    player: str
    points: float
    is_guest: bool
    disqualified: bool
    time_ms: int | None = Field(description="In a live contest, the total that breaks a tie.")
    wins: int | None = Field(description="In an arena.")
    problems: list[Cell]


class StandingsOut(Schema):
    count: int
    state: Literal["coming", "on", "over"]
    frozen: bool
    entries: list[Standing]
