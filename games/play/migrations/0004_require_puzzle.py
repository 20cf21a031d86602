from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("play", "0003_fill_puzzle_and_source")]

    operations = [
        migrations.RemoveField("attempt", "in_race"),
        migrations.AlterField(
            "attempt",
            "end_reason",
            models.CharField(
                blank=True,
                choices=[
                    ("resigned", "Resigned"),
                    ("restarted", "Restarted"),
                    ("time_limit", "Time Limit"),
                    ("move_limit", "Move Limit"),
                    ("left", "Left"),
                    ("removed", "Removed"),
                    ("stopped", "Stopped"),
                    ("changed", "Changed"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            "submission",
            "puzzle",
            models.ForeignKey("puzzles.storedpuzzle", models.PROTECT, related_name="submissions"),
        ),
        migrations.AlterField(
            "submission",
            "reason",
            models.CharField(
                blank=True,
                choices=[
                    ("too_fast", "Too Fast"),
                    ("too_even", "Too Even"),
                    ("at_once", "Arrived at once"),
                    ("beats_proof", "Beats a proof"),
                    ("bad_log", "Does not replay"),
                ],
                max_length=20,
            ),
        ),
    ]
