"""`manage.py` and stock Daphne, as real processes in a copy of the checkout."""

import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from http.client import HTTPException

import psutil
import pytest

from tests.harness.client import Client
from tests.harness.server import ROOT
from tests.harness.services import free_port, is_listening, wait_for

MANAGE = [sys.executable, "checkout/manage.py"]
HANOI = [sys.executable, "-m", "hanoi_site"]
DAPHNE = [sys.executable, "-m", "daphne"]
LONG_SEARCH = {"disks": 60, "towers": 20, "restriction": "clockwise"}


class Checkout:
    """Commands run outside it, with a home of their own and no HANOI_DATA_DIR."""

    def __init__(self, folder, cleanup):
        self.outside, self.cleanup = folder, cleanup
        self.root, self.home = folder / "checkout", folder / "home"
        self.data = self.root / "data"
        for package in ("hanoi_site", "games", "leaderboard"):
            shutil.copytree(ROOT / package, self.root / package)
        for name in ("manage.py", "pyproject.toml"):
            shutil.copy(ROOT / name, self.root)
        self.env = {
            "PATH": os.environ["PATH"],
            "HOME": str(self.home),
            "PYTHONPATH": str(self.root),  # As an editable install does it.
            "HANOI_COUNTDOWN_SECONDS": "0.2",
        }
        self.port = free_port()
        self.client = Client(f"http://127.0.0.1:{self.port}")

    def run(self, *command, **settings):
        env = self.env | settings
        done = subprocess.run(command, cwd=self.outside, env=env, capture_output=True, text=True, timeout=120)
        assert done.returncode == 0, done.stderr
        return done

    def start(self, *command, **settings):
        with (self.outside / "log").open("w") as log:
            self.process = subprocess.Popen(
                command,
                cwd=self.outside,
                env=self.env | settings,
                stdout=log,
                stderr=log,
                start_new_session=True,
                # As in a terminal: a test run in the background would pass on that SIGINT is ignored.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )
        self.cleanup.callback(self._kill)
        wait_for(lambda: self.page("/healthz"), 90)

    def log(self):
        return (self.outside / "log").read_text()

    def page(self, path):
        """Empty while the server is not there."""
        assert self.process.poll() is None, self.log()
        try:
            return self.client.get(path).body.decode()
        except (OSError, HTTPException):
            return ""

    def stylesheet(self):
        return self.client.get(re.search(r'/static/[^"]+\.css', self.page("/"))[0])

    def interrupt(self):
        """Ctrl-C, which a terminal sends to the whole group. No process may outlast it."""
        family = psutil.Process(self.process.pid).children(recursive=True)
        os.killpg(self.process.pid, signal.SIGINT)
        assert self.process.wait(10) == 0
        wait_for(lambda: not any(map(is_alive, family)), 10)
        assert not is_listening(self.port)

    def _kill(self):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.fixture
def checkout(tmp_path, cleanup):
    return Checkout(tmp_path, cleanup)


@pytest.fixture
def used_checkout(checkout, blank_server):
    """With the starters in place, unless the suite's own are in PostgreSQL."""
    shutil.copytree(blank_server.folder, checkout.data)
    return checkout


def check_the_whole_game(checkout, connect):
    styles = checkout.stylesheet()
    assert (styles.status, styles.headers.get_content_type()) == (200, "text/css")
    socket = connect(checkout.client.as_guest(), "/ws/play/classic-3/")
    assert socket.finish(socket.begin())["moves"] == 7
    groups = "from django.contrib.auth.models import Group; print(*Group.objects.all())"
    assert "Curators" in checkout.run(*MANAGE, "shell", "--command", groups).stdout

    token = checkout.run(*HANOI, "token", "robot", "--bot").stdout.strip()
    assert Client(checkout.client.url, token).submit("classic-3", "AC AB CB AC BA BC AC").status == 201
    assert not checkout.home.exists()

    # Nothing but housekeeping ends an attempt that is left alone.
    socket.begin()
    assert socket.until("attempt", status="ended")["reason"] == "time_limit"

    # A worker makes the first answer, and another is still searching when Ctrl-C comes.
    answer = checkout.client.post("/api/v1/solve", {"puzzle": LONG_SEARCH, "limit": 0}).json()
    assert answer["pending"]
    claimed = "from games.puzzles.models import StoredPuzzle as P; print(P.objects.latest('pk').claimed_at)"
    wait_for(lambda: "None" not in checkout.run(*MANAGE, "shell", "--command", claimed).stdout, 90)
    checkout.interrupt()
    assert "Traceback" not in checkout.log()


def test_migrate_and_runserver_give_the_whole_game(checkout, connect):
    checkout.run(*MANAGE, "migrate")
    checkout.start(
        *MANAGE, "runserver", str(checkout.port), HANOI_DEBUG="true", HANOI_MAX_ATTEMPT_SECONDS="3"
    )
    check_the_whole_game(checkout, connect)


def test_daphne_gives_the_whole_game_from_nothing(checkout, connect):
    command = [*DAPHNE, "--port", str(checkout.port), "hanoi_site.asgi:application"]
    checkout.start(*command, HANOI_MAX_ATTEMPT_SECONDS="3")
    assert "immutable" in checkout.stylesheet().headers["Cache-Control"]
    check_the_whole_game(checkout, connect)


def test_runserver_follows_edits(used_checkout):
    checkout = used_checkout
    checkout.start(*MANAGE, "runserver", str(checkout.port))

    name = re.search(r'/static/([^"]+\.css)', checkout.page("/"))[1]
    assert checkout.stylesheet().headers["Cache-Control"] == "no-store"
    next(checkout.root.glob(f"**/static/{name}")).write_text("/* Edited. */")
    assert checkout.stylesheet().body == b"/* Edited. */"

    def edit_until(path, text, has_shown):
        """Saved again and again, since the reloader takes its first look at a file some time after a start."""

        def save():
            path.write_text(text)
            with suppress(TimeoutError):
                return wait_for(has_shown, 10)

        wait_for(save, 60)

    template = checkout.root / "hanoi_site/templates/site/base.html"
    edit_until(template, f"{template.read_text()}An edit", lambda: "An edit" in checkout.page("/"))

    # A mistake must not end the reloader, and the mend must not apply a migration that is being written.
    urls = checkout.root / "hanoi_site/urls.py"
    source = urls.read_text()
    edit_until(urls, f"{source}\nunfinished(", lambda: "SyntaxError" in checkout.log())
    checkout.run(*MANAGE, "makemigrations", "accounts", "--empty", "--name", "draft", "--skip-checks")
    edit_until(urls, source.replace('"healthz"', '"alive"'), lambda: '"ok"' in checkout.page("/alive"))
    assert "1 unapplied migration" in checkout.log()
    checkout.interrupt()


def test_runserver_gives_up_on_a_taken_port(used_checkout):
    checkout = used_checkout
    checkout.start(*MANAGE, "runserver", "--noreload", str(checkout.port))
    with pytest.raises(AssertionError, match="Try another port"):
        checkout.run(*MANAGE, "runserver", str(checkout.port))
    checkout.interrupt()


def test_which_data_folder_is_used(checkout):
    def used(**settings):
        code = "from django.conf import settings; print(settings.HANOI_DATA_DIR)"
        done = checkout.run(*HANOI, "shell", "--verbosity=0", "--command", code, **settings)
        return done.stdout.strip(), done.stderr

    checkout.run(*MANAGE, "solve", "--puzzle", "disks=3")
    assert not checkout.data.exists()
    assert used() == (str(checkout.data), "")

    # Without the checkout's own files the packages are an installed copy.
    (checkout.root / "pyproject.toml").rename(checkout.outside / "aside")
    users_folder, warning = used()
    assert (users_folder.startswith(str(checkout.home)), warning) == (True, "")
    checkout.run(*HANOI, "migrate", "contenttypes")
    (checkout.outside / "aside").rename(checkout.root / "pyproject.toml")

    # That is also what 0.1.0 left behind when it ran from a checkout.
    folder, warning = used()
    assert folder == str(checkout.data)
    assert f"not the data in {users_folder}" in warning
    assert used(HANOI_DATA_DIR=users_folder) == (users_folder, "")
