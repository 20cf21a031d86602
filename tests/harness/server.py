"""`hanoi serve` as a real process, with data of its own."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import psutil

from .client import Client
from .services import Redis, free_port, new_database, wait_for

ROOT = Path(__file__).parent.parent.parent
_SETTLE = """
from hanoi_site.preparation import prepare_database
from games.puzzles.models import StoredPuzzle
prepare_database()
StoredPuzzle.objects.update(is_pending=False)
"""


class Server:
    """Keyword arguments are settings: `countdown_seconds=0` sets HANOI_COUNTDOWN_SECONDS.

    With `postgres`, a cluster's URL, it gets a database there and a Redis of its own.
    """

    def __init__(
        self, *arguments: str, postgres: str = "", like: "Server | None" = None, **settings: Any
    ) -> None:
        self.arguments = arguments
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.folder = Path(tempfile.mkdtemp(prefix="hanoi-server-"))
        self.process: subprocess.Popen[bytes] | None = None
        self.redis = Redis() if postgres else None
        self.env: dict[str, str] = {
            name: value for name, value in os.environ.items() if not name.startswith("HANOI_")
        } | {
            "DJANGO_SETTINGS_MODULE": "tests.harness.settings",
            "PYTHONPATH": str(ROOT),
            "HANOI_DATA_DIR": str(self.folder),
            "DATABASE_URL": postgres and new_database(postgres, like.env["DATABASE_URL"] if like else ""),
            "REDIS_URL": self.redis.url if self.redis else "",
            **{f"HANOI_{name.upper()}": str(value) for name, value in settings.items()},
        }
        if like:
            shutil.copytree(like.folder, self.folder, dirs_exist_ok=True)

    def __enter__(self) -> Self:
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *error: object) -> None:
        self.close()

    def prepared(self) -> Self:
        """With the starters loaded, and no search left to compete for the processor."""
        self.shell(_SETTLE)
        return self

    def start(self) -> Self:
        command = [sys.executable, "-m", "hanoi_site", "serve", "--port", str(self.port), *self.arguments]
        with (self.folder / "log").open("ab") as log:
            self.process = subprocess.Popen(
                command, env=self.env, stdout=log, stderr=log, start_new_session=True
            )
        wait_for(self._is_ready, 90)
        return self

    def stop(self, number: int = signal.SIGTERM) -> int:
        assert self.process
        self.process.send_signal(number)
        return self.process.wait(30)

    def close(self) -> None:
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
        if self.redis:
            self.redis.close()
        shutil.rmtree(self.folder, ignore_errors=True)

    def run(self, *arguments: str, check: bool = True) -> subprocess.CompletedProcess[str]:
        command = [sys.executable, "-m", "hanoi_site", *arguments]
        done = subprocess.run(command, env=self.env, capture_output=True, text=True, timeout=300)
        if check and done.returncode:
            raise RuntimeError(done.stdout + done.stderr)
        return done

    def shell(self, code: str) -> str:
        return self.run("shell", "--verbosity=0", "--command", f"exec({code!r}, {{}})").stdout.strip()

    def client(self) -> Client:
        return Client(self.url)

    def log(self) -> list[dict[str, Any]]:
        return [
            json.loads(line)
            for line in (self.folder / "log").read_text().splitlines()
            if line.startswith("{")
        ]

    def workers(self) -> list[psutil.Process]:
        """The processes that serve sockets."""
        assert self.process
        main = psutil.Process(self.process.pid)
        if "--workers" not in self.arguments:
            return [main]
        return [child for child in main.children() if "spawn_main" in " ".join(child.cmdline())]

    def processes(self) -> list[psutil.Process]:
        """Every one of its own, job processes too."""
        assert self.process
        main = psutil.Process(self.process.pid)
        return [main, *main.children(recursive=True)]

    def _is_ready(self) -> bool:
        assert self.process
        if self.process.poll() is not None:
            raise RuntimeError((self.folder / "log").read_text())
        with suppress(OSError):
            return self.client().get("/readyz").status == 200
        return False
