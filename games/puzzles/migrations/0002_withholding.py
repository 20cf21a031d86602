from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("puzzles", "0001_initial")]

    operations = [
        migrations.RemoveField("storedpuzzle", "family"),
        migrations.AddIndex(
            "challenge",
            models.Index(
                condition=models.Q(("withhold_solutions", True)), fields=["puzzle"], name="withholding"
            ),
        ),
    ]
