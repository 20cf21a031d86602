from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("races", "0003_fill_seat_kind")]

    operations = [migrations.AlterField("seat", "rival", models.CharField(blank=True, max_length=10))]
