"""Throwaway PostgreSQL and Redis. `python -m tests.harness.services COMMAND…` runs one with DATABASE_URL set."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")


def free_port() -> int:
    """Below the range that the system gives to outgoing connections, which could take it during a restart."""
    while True:
        port = 15_000 + secrets.randbelow(15_000)
        if not is_listening(port):
            return port


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_for(condition: Callable[[], T | None], seconds: float = 30) -> T:
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Not true after {seconds} s: {condition}")
        time.sleep(0.03)
    return result


class Redis:
    def __init__(self) -> None:
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.start()

    def start(self) -> None:
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self._process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_for(lambda: is_listening(self.port))

    def close(self) -> None:
        self._process.kill()
        self._process.wait()


class Postgres:
    def __init__(self) -> None:
        self.port = free_port()
        self.url = f"postgres://hanoi@127.0.0.1:{self.port}/postgres"
        self._folder = Path(tempfile.mkdtemp(prefix="hanoi-postgres-"))
        self._user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run("initdb", "--username=hanoi", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        self.start()

    def start(self) -> None:
        options = f"-h 127.0.0.1 -p {self.port} -k {self._folder} -N 200"
        self._run("pg_ctl", "start", "--wait", "--options", options, "--log", str(self._folder / "log"))

    def crash(self) -> None:
        self._run("pg_ctl", "stop", "--mode=immediate")

    def close(self) -> None:
        self.crash()
        shutil.rmtree(self._folder)

    def _run(self, program: str, *arguments: str) -> None:
        path = shutil.which(program) or max(Path("/usr/lib/postgresql").glob(f"*/bin/{program}"))
        command = [str(path), "-D", str(self._folder), *arguments]
        subprocess.run(command, user=self._user, cwd=self._folder, check=True, stdout=subprocess.DEVNULL)


def new_database(cluster_url: str, template_url: str = "") -> str:
    import psycopg

    name, template = f"hanoi_{secrets.token_hex(6)}", template_url.rpartition("/")[2] or "template0"
    with psycopg.connect(cluster_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return f"{cluster_url.rpartition('/')[0]}/{name}"


if __name__ == "__main__":
    with closing(Postgres()) as postgres:
        sys.exit(subprocess.call(sys.argv[1:], env={**os.environ, "DATABASE_URL": postgres.url}))
