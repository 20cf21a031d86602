"""Writes the facts that the promises are tested against: `python -m tests.promises.record`.

Each release adds a folder, and a file in it is never recorded again. To give an old release a new kind of file,
copy tests/harness and tests/promises into a checkout of that release, and run this there with `--add-missing`.
"""

import argparse
import json
import tomllib
from pathlib import Path

from tests.harness.server import ROOT, Server
from tests.promises import (
    deals,
    hosting,
    http_refusals,
    pages,
    python_api,
    socket_refusals,
    stored_data,
    transcript,
)


def record_the_first_files(folder):
    """These come from one server, so that its database holds the transcript's games too."""
    with Server(**stored_data.SETTINGS).prepared() as server:
        _write(folder / "openapi.json", server.client().get("/api/v1/openapi.json").json())
        _write(folder / "interface.json", hosting.observe(server))
        _write(folder / "sockets.json", transcript.record(server))
        answers = {path: server.client().get(path).body.decode() for path in stored_data.fill(server)}
        _write(folder / "answers.json", answers)
        (folder / "data.sql.gz").write_bytes(stored_data.dump(server))


def _refusals(kind):
    with Server(**kind.SETTINGS).prepared() as server:
        return kind.observe(server)


def _pages(folder):
    with stored_data.server_with(folder) as server:
        if unvisited := pages.unvisited_routes(server):
            raise SystemExit(f"Add these routes to tests/promises/pages.py: {', '.join(unvisited)}")
        return pages.observe(server, json.loads((folder / "answers.json").read_text()))


def _write(path, value):
    with path.open("x", encoding="utf-8") as file:
        file.write(json.dumps(value, indent=1, ensure_ascii=False) + "\n")


def main():
    parser = argparse.ArgumentParser(description="Record this release's promises.")
    parser.add_argument("--add-missing", action="store_true", help="Add files to a folder that exists.")
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    folder = Path(__file__).with_name(version)
    folder.mkdir(exist_ok=parser.parse_args().add_missing)
    if not (folder / "openapi.json").exists():
        record_the_first_files(folder)
    recorders = {
        "python.json": python_api.record,
        "deals.json": deals.record,
        "http_refusals.json": lambda: _refusals(http_refusals),
        "socket_refusals.json": lambda: _refusals(socket_refusals),
        "pages.json": lambda: _pages(folder),
    }
    for name, recorder in recorders.items():
        if not (folder / name).exists():
            _write(folder / name, recorder())


if __name__ == "__main__":
    main()
