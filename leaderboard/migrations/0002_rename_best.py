from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("leaderboard", "0001_initial")]

    # Only Python's names change.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameModel("Standing", "Best"),
                migrations.AlterModelTable("best", "leaderboard_standing"),
                migrations.AlterField(
                    "best",
                    "challenge",
                    models.ForeignKey(
                        "puzzles.challenge", models.CASCADE, db_index=False, related_name="bests"
                    ),
                ),
                migrations.AlterField(
                    "best",
                    "player",
                    models.ForeignKey(
                        "accounts.player", models.CASCADE, db_index=False, related_name="bests"
                    ),
                ),
                migrations.AlterField(
                    "best",
                    "submission",
                    models.ForeignKey("play.submission", models.CASCADE, related_name="bests"),
                ),
            ]
        )
    ]
