"""All time, this week and today, as leaderboards count them."""

from datetime import UTC, datetime, time, timedelta
from typing import NamedTuple

ALL_TIME = "all"


class Period(NamedTuple):
    key: str
    since: datetime


def periods_at(moment: datetime) -> dict[str, Period]:
    day = datetime.combine(moment.astimezone(UTC).date(), time(), UTC)
    return {
        "all": Period(ALL_TIME, datetime(1970, 1, 1, tzinfo=UTC)),
        "week": Period(f"{day:%G-W%V}", day - timedelta(days=day.weekday())),
        "today": Period(f"{day:%Y-%m-%d}", day),
    }
