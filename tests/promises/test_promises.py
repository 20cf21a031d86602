"""A program written against a release keeps working, and a release's data opens whole."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.harness.server import Server
from tests.promises.record import SETTINGS, converse, interface

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/openapi.json"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
PROSE = {"description", "summary", "title", "operationId", "tags", "example", "info"}


def load(release, name):
    return json.loads((release / f"{name}.json").read_text())


def losses(old, new, same=lambda old, new: old == new, path=""):
    """Where `new` no longer holds what `old` did. It may hold more."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [
            loss
            for key in old
            for loss in (
                losses(old[key], new[key], same, f"{path}/{key}") if key in new else [f"{path}/{key}"]
            )
        ]
    if isinstance(old, list) and isinstance(new, list) and len(new) >= len(old):
        return [
            loss
            for index, item in enumerate(old)
            for loss in losses(item, new[index], same, f"{path}/{index}")
        ]
    return [] if same(old, new) else [path]


def without_prose(value, is_fields=False):
    if isinstance(value, dict):
        kept = {key: item for key, item in value.items() if is_fields or key not in PROSE}
        return {key: without_prose(item, key == "properties" and not is_fields) for key, item in kept.items()}
    return [without_prose(item) for item in value] if isinstance(value, list) else value


def test_the_comparison_can_fail():
    assert RELEASES
    assert losses({"a": [1, {"b": 2}], "c": 3}, {"a": [1, {"b": "2"}], "d": 4}) == ["/a/1/b", "/c"]


@each_release
def test_the_api(release, server):
    old, new = load(release, "openapi"), server.client().get("/api/v1/openapi.json").json()
    assert losses(without_prose(old), without_prose(new)) == []
    for name in ("NewRace", "SolveIn"):  # A request may not come to need more.
        assert (
            new["components"]["schemas"][name]["required"] == old["components"]["schemas"][name]["required"]
        )


@each_release
def test_python_names_flags_and_settings(release, server):
    old, new = load(release, "interface"), interface(server)
    assert losses(old["python"], new["python"]) == []
    assert set(old["settings"]) <= set(new["settings"])
    assert all(set(flags) <= set(new["flags"][command]) for command, flags in old["flags"].items())


@each_release
def test_the_socket_transcript(release, server):
    old = load(release, "sockets")
    steps = {path: [step.get("send") or step["await"] for step in each] for path, each in old.items()}

    def same_kind(was, now):
        return None in (was, now) or type(was) is type(now)

    assert losses(old, converse(server.client().signed_up(), steps), same_kind) == []


@each_release
def test_stored_data_opens_whole(release):
    server = Server(**SETTINGS)
    with closing(sqlite3.connect(server.folder / "hanoi.sqlite3")) as database:
        database.executescript(gzip.decompress((release / "data.sql.gz").read_bytes()).decode())
    with server:
        for path, old in load(release, "answers").items():
            new = server.client().get(path).body.decode()
            assert old == new if path.endswith("log") else losses(json.loads(old), json.loads(new)) == []
        assert server.run("rebuild", "--check").stdout == "No differences.\n"
        assert "No changes" in server.run("makemigrations", "--check", "--dry-run").stdout
