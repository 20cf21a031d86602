from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from hanoi_site.backups import restore


class Command(BaseCommand):
    help = "Put a backup in place. Stop the server first; the data that it replaces is kept."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            kept = restore(options["file"])
        except OSError as error:
            raise CommandError(f"{error.filename}: {error.strerror}.") from None
        self.stdout.write("Restored." + (f" The data that it replaced is in {kept}." if kept else ""))
