from itertools import islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.core.management.color import no_style
from django.db import connection, connections, transaction

from games.accounts.models import Player
from hanoi_site.data_folder import DATABASE_FILE
from hanoi_site.preparation import claim_data_folder, prepare_database

_SOURCE = "sqlite"


class Command(BaseCommand):
    help = "Copy everything from the SQLite database into the empty PostgreSQL one at DATABASE_URL."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, default=settings.HANOI_DATA_DIR / DATABASE_FILE)

    def handle(self, *args: Any, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database to copy into.")
        if not options["file"].is_file():
            raise CommandError(f"There is no SQLite database at {options['file']}.")
        source = {"ENGINE": "django.db.backends.sqlite3", "NAME": options["file"], "OPTIONS": {}}
        connections.settings[_SOURCE] = connection.settings_dict | source
        with claim_data_folder(alone=True):
            call_command("migrate", database=_SOURCE, verbosity=0)
            prepare_database(starters=False)
            if Player.objects.exists():
                raise CommandError("The PostgreSQL database has players already. Copy into an empty one.")
            self.stdout.write(f"Copied {_copy_all():,} rows. The SQLite file is kept.")


@transaction.atomic
def _copy_all() -> int:
    models = apps.get_models(include_auto_created=True)
    count = 0
    with connection.cursor() as cursor:
        for statement in connection.ops.sql_flush(no_style(), [model._meta.db_table for model in models]):
            cursor.execute(statement)
        for model in models:
            rows = model._base_manager.using(_SOURCE).order_by("pk").iterator(200)
            while batch := list(islice(rows, 200)):
                count += len(model._base_manager.bulk_create(batch))
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    return count
