from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("races", "0001_initial")]

    operations = [
        migrations.RenameField("room", "seats", "capacity"),
        migrations.RenameField("seat", "label", "rival"),
        migrations.AddField(
            "seat",
            "kind",
            models.CharField(
                choices=[("player", "Player"), ("ghost", "Ghost"), ("pacer", "Pacer")],
                default="player",
                max_length=6,
            ),
        ),
    ]
