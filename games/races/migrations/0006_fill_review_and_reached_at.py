"""Places and ratings are left as they were. `hanoi rebuild` puts held and disqualified runs last."""

from typing import Any

from django.db import migrations
from django.db.models import F, OuterRef, Subquery
from django.db.models.functions import Coalesce


def fill(apps: Any, schema_editor: Any) -> None:
    def rows(name: str) -> Any:
        return apps.get_model(name).objects.using(schema_editor.connection.alias)

    for status in ("held", "disqualified"):
        rows("races.Seat").filter(submission__status=status).update(review=status)
    rated = rows("races.Seat").filter(
        rated_as=OuterRef("player"), race__room__pool=OuterRef("pool"), rating_after__isnull=False
    )
    latest = rated.order_by("-race__finished_at").values("race__finished_at")[:1]
    rows("races.Rating").update(reached_at=Coalesce(Subquery(latest), F("reached_at")))


class Migration(migrations.Migration):
    dependencies = [("races", "0005_add_review_and_reached_at")]

    operations = [migrations.RunPython(fill)]
