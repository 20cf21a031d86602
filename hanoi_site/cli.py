"""The `hanoi` command: Django's manage.py, and three commands that need no database."""

import atexit
import gc
import io
import os
import sys

_NEED_TABLES = {"token", "challenges", "createsuperuser", "changepassword", "rebuild"}
_USAGE = """Usage: hanoi COMMAND [--help]

  serve             Run the server
  runserver         Run it for development, reloading when a file changes
  verify            Replay a move log against a puzzle
  solve             Print a puzzle's par and solution
  bot               Play a race over the socket
  token             Print an API token for a player
  challenges        Import or export challenges
  createsuperuser   Make an admin
  changepassword    Set a player's password
  rebuild           Rebuild boards and ratings from the stored logs
  backup, restore   Copy the data out, and back
  copy_from_sqlite  Move to PostgreSQL

`hanoi help` lists Django's own commands too."""


def main() -> None:
    _spare_the_processor()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # As on standard error: a terminal may be ASCII.
    command, arguments = sys.argv[1] if sys.argv[1:] else "--help", sys.argv[2:]
    if command in ("-h", "--help"):
        print(_USAGE)
    elif command in ("verify", "solve"):
        from .engine_commands import run

        sys.exit(run(command, arguments))
    elif command == "bot":
        from games.races.bot import main as run_bot

        sys.exit(run_bot(arguments))
    else:
        _run_django(command)


def _spare_the_processor() -> None:
    # NumPy's threads for linear algebra, which nothing here uses, spin as they start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Loading code makes many objects and little garbage. A server sets its own threshold once it has loaded.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)  # Or Python would search them all for garbage as it ends.


def _run_django(command: str) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hanoi_site.settings")
    import django
    from django.core.management import CommandError, execute_from_command_line

    from .data_folder import warn_of_unused_data

    warn_of_unused_data()
    if command in _NEED_TABLES:
        django.setup()
        from .preparation import prepare_database
        from .time_zone import require_servers_time_zone

        try:
            prepare_database(starters=command == "challenges")
            if command == "rebuild" or sys.argv[1:3] == ["challenges", "import"]:
                require_servers_time_zone()
        except CommandError as error:
            sys.exit(str(error))
    execute_from_command_line(["hanoi", *sys.argv[1:]])
