"""What the socket that holds an attempt is told about it."""

from msgspec import Struct

from games.realtime.hub import Topic

from .models import Attempt


class Result(Struct):
    submission: int
    moves: int
    time_ms: int | None


class TakenOver(Struct, tag=True):
    holder: str


class Over(Struct, tag=True):
    holder: str
    status: str
    reason: str | None
    moves: int  # Those that were stored.
    result: Result | None

    @classmethod
    def of(cls, attempt: Attempt) -> "Over":
        run = attempt.submission
        result = Result(run.pk, run.moves, run.time_ms) if run else None
        return cls(attempt.holder, attempt.status, attempt.end_reason or None, attempt.move_count, result)


def attempt_topic(pk: int) -> Topic[TakenOver | Over]:
    return Topic(f"attempt {pk}", TakenOver | Over)
