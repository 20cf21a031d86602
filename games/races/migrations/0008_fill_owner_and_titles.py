from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def fill(apps: Any, schema_editor: Any) -> None:
    def rows(name: str) -> Any:
        return apps.get_model(name).objects.using(schema_editor.connection.alias)

    # Whoever opened a room was its first member.
    opener = rows("races.Member").filter(room=OuterRef("pk")).order_by("pk").values("player")[:1]
    rows("races.Room").filter(kind="private").update(owner=Subquery(opener))
    rows("races.Race").update(title=Subquery(rows("races.Room").filter(pk=OuterRef("room")).values("title")))
    rows("races.Race").filter(room__pool="scramble").update(is_dealt=True)
    rows("races.Seat").filter(submission__is_live=False).update(by_token=True)


class Migration(migrations.Migration):
    dependencies = [("races", "0007_add_owner_and_interruptions")]

    operations = [migrations.RunPython(fill)]
