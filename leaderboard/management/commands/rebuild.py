from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from leaderboard.rebuild import rebuild


class Command(BaseCommand):
    help = "Replay every stored log and par, rebuild every leaderboard, place, rating and event, and show any difference."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--check", action="store_true", help="Change nothing; exit 1 on a difference.")

    def handle(self, *args: Any, **options: Any) -> None:
        differences = rebuild(dry_run=options["check"])
        for difference in differences:
            self.stdout.write(difference)
        if differences and options["check"]:
            raise CommandError(f"{len(differences)} differences. Run it without --check to mend them.")
        self.stdout.write(f"{len(differences)} differences mended." if differences else "No differences.")
