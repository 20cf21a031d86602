from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Q, Subquery
from django.db.models.functions import Coalesce

# How each sentence that 0.1.0 stored as a reason begins.
REASONS = {
    "It averaged": "too_fast",
    "Its moves came": "too_even",
    "It is shorter": "beats_proof",
    "Its stored log": "bad_log",
}


def fill(apps: Any, schema_editor: Any) -> None:
    def rows(name: str) -> Any:
        return apps.get_model(name).objects.using(schema_editor.connection.alias)

    attempts, submissions = rows("play.Attempt"), rows("play.Submission")
    attempts.filter(in_race=True).update(source="race")
    # The attempt and the race know what was played. The challenge may have been edited since.
    played = attempts.filter(submission=OuterRef("pk")).values("puzzle")
    raced = rows("races.Seat").filter(submission=OuterRef("pk")).values("race__puzzle")
    listed = rows("puzzles.Challenge").filter(pk=OuterRef("challenge")).order_by().values("puzzle")
    submissions.update(puzzle=Coalesce(Subquery(played), Subquery(raced), Subquery(listed)))
    submissions.filter(time_ms=None).update(source="upload")
    submissions.filter(Q(attempt__in_race=True) | Q(seat__isnull=False)).update(source="race")
    for beginning, code in REASONS.items():
        submissions.filter(reason__startswith=beginning).update(reason=code)


class Migration(migrations.Migration):
    dependencies = [("play", "0002_add_puzzle_and_source"), ("races", "0001_initial")]

    operations = [migrations.RunPython(fill)]
