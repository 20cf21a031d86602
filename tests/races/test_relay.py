"""Rooms across processes, on PostgreSQL and Redis."""

import asyncio
import signal
from contextlib import closing

import pytest
from redis import Redis

from games.realtime.relay import Relay
from tests.conftest import LENIENT, POSTGRES
from tests.harness import services
from tests.harness.client import Client
from tests.harness.racing import caught_up, quick_match, seated
from tests.harness.server import Server
from tests.harness.services import wait_for
from tests.harness.sockets import moves_left

pytestmark = pytest.mark.services


def beside(server, **env):
    other = Server()
    other.env = server.env | env
    return other


@pytest.fixture(scope="module")
def pair(blank_server):
    with Server(postgres=POSTGRES, like=blank_server, **LENIENT) as one, beside(one) as other:
        yield one, other
        errors = [entry for entry in one.log() + other.log() if entry["level"] in ("error", "critical")]
        assert [entry for entry in errors if "/readyz" not in entry["message"]] == []


@pytest.fixture
def redis(pair):
    with Redis.from_url(pair[0].redis.url) as client:
        yield client


def test_only_processes_with_a_socket_in_a_room_hear_it(pair, redis, connect):
    wait_for(lambda: not redis.pubsub_channels("*:room *"))
    host = pair[0].client().signed_up()
    code = host.open_room("classic-3")
    runner = seated(connect, host, code)
    (channel,) = redis.pubsub_channels("*:room *")
    assert redis.pubsub_numsub(channel) == [(channel, 1)]
    spectator = connect(pair[1].client(), f"/ws/race/{code}/")
    spectator.until("room")
    assert redis.pubsub_numsub(channel) == [(channel, 2)]

    with redis.pubsub() as listener:
        listener.psubscribe("*"), listener.get_message(timeout=30)
        runner.finish(runner.begin()), spectator.until("room", status="finished")
        listener.ping()
        published = []
        while (message := listener.get_message(timeout=30))["type"] != "pong":
            published.append(message)
    assert {each["channel"] for each in published if b"room " in each["data"]} == {channel}
    spectator.close()
    assert wait_for(lambda: redis.pubsub_numsub(channel) == [(channel, 1)])


def test_a_race_of_70_disks_crosses_the_relay(pair, connect):
    host = pair[0].client().signed_up()
    code = host.open_room("classic-3")
    runner, spectator = seated(connect, host, code), connect(pair[1].client(), f"/ws/race/{code}/")
    spectator.until("room")
    runner.send("choose", puzzle={"disks": 70})
    assert int(spectator.until("room", lambda room: room["preview"]["disks"] == 70)["par"]) == 2**70 - 1
    runner.begin(), runner.move(1, 1, 2)
    spectator.until("progress", lambda news: int(news["progress"][0]["left"] or 0) == 2**70 - 2)
    runner.send("resign")
    assert int(spectator.until("room", status="finished")["race"]["par"]) == 2**70 - 1
    assert not [entry for server in pair for entry in server.log() if "Redis" in entry["message"]]


def test_two_sites_on_one_redis_hear_nothing_of_each_other(blank_server, cleanup, connect):
    """They are copies, so their secret keys and the ids of their rooms and seats are the same."""
    ours, theirs = (
        cleanup.enter_context(closing(Server(postgres=POSTGRES, like=blank_server, **LENIENT)))
        for _ in range(2)
    )
    ours.env["REDIS_URL"], theirs.env["REDIS_URL"] = f"{ours.redis.url}/1", f"{ours.redis.url}/2"
    runners = []
    for site in (ours, theirs):
        host = site.start().client().signed_up()
        runners.append(seated(connect, host, host.open_room("classic-3")))
        runners[-1].begin()
    with Redis.from_url(ours.redis.url) as redis:
        assert [count for _, count in redis.pubsub_numsub(*redis.pubsub_channels())] == [1] * 6
    runners[0].move(1, 1, 3), runners[0].sees_a_move()
    runners[1].move(1, 1, 2), runners[1].sees_a_move()
    for runner, tower in zip(runners, (2, 1), strict=True):
        caught_up(runner)
        assert all(entry["position"][tower] for entry in runner.progress() if entry["moves"])


def test_only_a_process_that_dies_unrates_races_and_only_its_own(pair, cleanup, connect):
    def racing(players):
        code = quick_match(connect, players)
        sockets = [connect(player, f"/ws/race/{code}/") for player in players]
        return code, [(socket, socket.until("attempt", status="playing")) for socket in sockets]

    def moved(player, server):
        client = Client(server.url)
        client.cookies = player.cookies
        return client

    players = [pair[0].client().signed_up() for _ in range(2)]
    code, steady = racing(players)
    third = cleanup.enter_context(beside(pair[0]))
    unlucky = [third.client().signed_up(), pair[1].client().signed_up()]
    other_code, cut_off = racing(unlucky)
    cut_off[0][0].move(1, *moves_left(cut_off[0][1])[0]), cut_off[0][0].until("ack")
    third.stop(signal.SIGKILL)
    connect(moved(unlucky[0], pair[0]), f"/ws/race/{other_code}/").finish()
    assert cut_off[1][0].until("room", lambda room: room["race"]["unrated_because"] == "restart")

    # Going from one living process to another is no outage.
    connect(moved(players[0], pair[1]), f"/ws/race/{code}/").finish()
    socket, attempt = steady[1]
    socket.finish(attempt)
    race = socket.until("room", status="finished")["race"]
    assert race["rated"]
    assert all(seat["rating_change"] and not seat["untimed"] for seat in race["seats"])


def test_after_an_outage_a_process_that_is_not_back_yet_counts_as_alive(settings):
    async def until(condition):
        async with asyncio.timeout(30):
            while not await condition():
                await asyncio.sleep(0.02)

    async def run(service):
        relay = Relay("one", lambda topic, news: None, lambda: None)

        async def finds_it_gone():
            return not await relay.is_alive("other")

        running = asyncio.create_task(relay.run())
        await until(finds_it_gone)
        service.close(), await until(lambda: asyncio.sleep(0, not relay.is_up))
        service.start(), await until(lambda: asyncio.sleep(0, relay.is_up))
        assert await relay.is_alive("other")
        await until(finds_it_gone)
        running.cancel()

    with closing(services.Redis()) as service:
        settings.REDIS_URL = service.url
        asyncio.run(run(service))
