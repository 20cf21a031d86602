from datetime import UTC, date, datetime, time
from typing import Any

from django.db import migrations
from django.db.models import F, OuterRef, Subquery
from django.db.models.functions import Coalesce


def fill(apps: Any, schema_editor: Any) -> None:
    def rows(name: str) -> Any:
        return apps.get_model(name).objects.using(schema_editor.connection.alias)

    bests = rows("leaderboard.Best")
    # On the open board a best is the earliest of its length already.
    bests.update(scored_by=F("submission"))
    for period in set(bests.values_list("period", flat=True)):
        as_short = rows("play.Submission").filter(
            player=OuterRef("player"),
            challenge=OuterRef("challenge"),
            moves=OuterRef("moves"),
            is_ranked=True,
            is_live=True,
            status="accepted",
            created_at__gte=datetime.combine(first_day(period), time(), UTC),
        )
        first = Subquery(as_short.order_by("pk").values("pk")[:1])
        bests.filter(board="live", period=period).update(scored_by=Coalesce(first, F("scored_by")))
    scoring = bests.filter(player=OuterRef("player"), board=OuterRef("board"), period="all", score__gt=0)
    last = Subquery(scoring.order_by("-scored_by").values("scored_by")[:1])
    rows("leaderboard.Total").update(reached_by=Coalesce(last, F("reached_by")))


def first_day(period: str) -> date:
    """A period is `all`, an ISO week or an ISO date."""
    return date(1970, 1, 1) if period == "all" else date.fromisoformat(period)


class Migration(migrations.Migration):
    dependencies = [("leaderboard", "0003_add_tie_breaks")]

    operations = [migrations.RunPython(fill)]
