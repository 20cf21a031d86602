from typing import Any

from django.db import migrations

RIVALS = {
    "Slow pacer": ("pacer", "slow"),
    "Steady pacer": ("pacer", "steady"),
    "Fast pacer": ("pacer", "fast"),
    "Ghost of your best": ("ghost", "best"),
    "Ghost of the record": ("ghost", "record"),
}


def fill(apps: Any, schema_editor: Any) -> None:
    seats = apps.get_model("races.Seat").objects.using(schema_editor.connection.alias)
    for label, (kind, rival) in RIVALS.items():
        seats.filter(rival=label).update(kind=kind, rival=rival)


class Migration(migrations.Migration):
    dependencies = [("races", "0002_add_seat_kind")]

    operations = [migrations.RunPython(fill)]
