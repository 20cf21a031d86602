"""Large socket messages and downloads, on both servers."""

import io
import json
import socket
import time
import zipfile
import zlib
from contextlib import suppress
from random import Random

import pytest
from django.conf import settings
from websockets.exceptions import ConnectionClosed

from games.hanoi import Puzzle, solve
from games.hanoi.moves import write_log
from tests.conftest import LENIENT, POSTGRES
from tests.harness.racing import seated
from tests.harness.server import Server
from tests.harness.services import wait_for
from tests.harness.sockets import moves_left

INCOMING_LIMIT = 4 * settings.HANOI_MAX_MESSAGE_BYTES


@pytest.fixture(scope="module", params=["daphne", "uvicorn"])
def site(request, blank_server):
    options = LENIENT | {"first_look_seconds": 0.05, "search_seconds": 1}
    with Server("--server", request.param, postgres=POSTGRES, like=blank_server, **options) as server:
        yield server
        errors = [entry for entry in server.log() if entry["level"] in ("error", "critical")]
        assert [entry for entry in errors if "/readyz" not in entry["message"]] == []


@pytest.fixture(scope="module")
def long_run(site):
    """Its player, its address and its 8 MiB of text, which is more than the system's buffers hold."""
    player, config = site.client().signed_up(), {"disks": 21}
    log = write_log(solve(Puzzle.from_config(config)).moves()).encode()
    pk = player.program().submit(custom_slug(player, json.dumps(config)), log).json()["id"]
    return player, f"/api/v1/submissions/{pk}/log", log


def custom_slug(player, puzzle):
    return player.form("/custom/", puzzle=puzzle).headers["Location"].split("/")[2]


def test_messages_over_the_incoming_limit_arrive_whole_and_in_order(site, connect):
    player = site.client().as_guest()
    slug = custom_slug(player, "disks=100&stacks=5&towers=25&antwerp=true&equal_sizes=true")
    client = connect(player, f"/ws/play/{slug}/")
    assert len(json.dumps(client.begin(), separators=(",", ":"))) > INCOMING_LIMIT
    for _ in range(3):
        client.send("sync"), client.send("ping")
    for _ in range(3):
        client.until("attempt", status="playing"), client.until("pong")


@pytest.mark.parametrize("fragments", [1, 8])
def test_the_incoming_limit_counts_every_fragment(site, connect, fragments):
    client = connect(site.client().as_guest(), "/ws/play/classic-3/")
    pieces = [" " * (INCOMING_LIMIT // fragments)] * fragments
    client.raw.send(pieces)
    assert client.until("error")["code"] == "too_large"
    with suppress(ConnectionClosed):
        client.raw.send([*pieces, " "])
    assert client.close_code() in (1009, None)


def test_a_long_log_is_streamed_plain_or_as_one_gzip_file(long_run):
    player, path, log = long_run
    plain = player.get(path)
    assert (plain.headers["Transfer-Encoding"], plain.body == log) == ("chunked", True)
    zipped = player.request("GET", path, headers={"Accept-Encoding": "gzip"})
    # This reads only the first member, as browsers do.
    assert zlib.decompress(zipped.body, wbits=31) == log


def test_a_download_waits_for_its_reader(site, long_run):
    def requests_ended():
        return sum(entry.get("path") == path for entry in site.log())

    _, path, _ = long_run
    time.sleep(0.2)  # For an earlier test's request to be logged.
    before = requests_ended()
    with socket.socket() as reader:
        reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        reader.connect(("127.0.0.1", site.port))
        reader.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        assert reader.recv(12) == b"HTTP/1.1 200"
        time.sleep(1)
        assert requests_ended() == before
    wait_for(lambda: requests_ended() == before + 1)


def test_a_large_data_download_is_streamed(site):
    player, chance = site.client().signed_up(), Random(1)
    # One disk that wanders, since a regular log would pack into too little to need streaming.
    towers = [1]
    for _ in range(400_000):
        towers.append((towers[-1] + chance.randrange(23)) % 24 + 1)
    log = write_log(zip(towers, [*towers[1:], 25], strict=True))
    pk = player.program().submit(custom_slug(player, "disks=1&towers=25"), log).json()["id"]
    response = player.request("GET", "/account/data/", headers={"Accept-Encoding": "gzip"})
    assert (response.headers["Transfer-Encoding"], response.headers["Content-Encoding"]) == ("chunked", None)
    with zipfile.ZipFile(io.BytesIO(response.body)) as archive:
        assert archive.read(f"logs/{pk}.txt").decode() == log
        assert json.loads(archive.read("account.json"))["submissions"][0]["id"] == pk


def test_a_rooms_news_that_comes_in_a_rush_all_arrives(site, connect):
    players = [site.client().signed_up() for _ in range(4)]
    code = players[0].open_room("classic-3")
    runners = [seated(connect, player, code) for player in players]
    runners[0].send("start")
    attempts = [runner.until("attempt", status="playing") for runner in runners]
    time.sleep(0.3)  # So that the feed's next tick is due at once.
    for runner, attempt in zip(runners, attempts, strict=True):
        runner.send("move", n=1, moves=moves_left(attempt))
    assert len(runners[0].until("room", status="finished")["race"]["seats"]) == 4
