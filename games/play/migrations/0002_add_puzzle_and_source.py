"""In three steps, because PostgreSQL can't alter a table in the transaction that has filled it."""

from django.db import migrations, models

SOURCES = [
    ("solo", "Solo"),
    ("race", "Race"),
    ("event", "Event"),
    ("training", "Training"),
    ("upload", "Upload"),
]


class Migration(migrations.Migration):
    dependencies = [("play", "0001_initial"), ("puzzles", "0002_withholding")]

    operations = [
        migrations.AddField(
            "attempt",
            "source",
            models.CharField(choices=SOURCES, default="solo", max_length=8),
            preserve_default=False,
        ),
        migrations.AddField(
            "submission",
            "source",
            models.CharField(choices=SOURCES, default="solo", max_length=8),
            preserve_default=False,
        ),
        migrations.AddField(
            "submission",
            "puzzle",
            models.ForeignKey("puzzles.storedpuzzle", models.PROTECT, null=True, related_name="submissions"),
        ),
    ]
