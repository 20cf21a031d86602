"""A seeded interleaving of joins, moves, drops and restarts, checked against a model of what must be true."""

import random
import signal
from dataclasses import dataclass, field

import pytest

from games.hanoi import Board, Puzzle
from tests.factories import solution

PUZZLE = Puzzle.from_config({"disks": 4})


@dataclass
class Racer:
    client: object
    moves: list
    socket: object = None
    has_joined: bool = False
    sent: int = 0
    acknowledged: int = 0
    attempts: set = field(default_factory=set)


@pytest.mark.parametrize("seed", [1, 2])
def test_nothing_is_lost(new_server, connect, seed):
    chance, server = random.Random(seed), new_server()
    racers = [Racer(server.client().signed_up(), solution(PUZZLE, wasted=n)) for n in range(4)]
    code = (
        racers[0].client.program().post("/api/v1/races", {"puzzle": "classic-4", "seats": 4}).json()["code"]
    )
    restarts = sorted(chance.sample(range(15, 70), 2))

    def has_started():
        return all(racer.has_joined for racer in racers)

    def resume(racer):
        racer.socket = connect(racer.client, f"/ws/race/{code}/")
        state = racer.socket.until("attempt", lambda state: state["status"] != "countdown")
        assert racer.acknowledged <= state["n"] <= racer.sent
        board = Board(PUZZLE)
        for move in racer.moves[: state["n"]]:
            board.move(*move)
        assert state["position"] == [[list(disk) for disk in tower] for tower in board.towers]
        racer.attempts.add(state["id"])
        racer.sent = racer.acknowledged = state["n"]

    for step in range(10_000):
        unfinished = [racer for racer in racers if racer.acknowledged < len(racer.moves)]
        if not unfinished:
            break
        racer, dice = chance.choice(unfinished), chance.random()
        if step in restarts:
            server.stop(signal.SIGKILL), server.start()
            for each in racers:
                each.socket = None
        elif not has_started():
            lobby = connect(racer.client, f"/ws/race/{code}/")
            lobby.send("join"), lobby.send("ready"), lobby.send("ping"), lobby.until("pong"), lobby.close()
            racer.has_joined = True
        elif racer.socket is None or dice < 0.1:
            resume(racer)  # With a socket still open, this is a second tab.
        elif dice < 0.2:
            racer.socket.close()
            racer.socket = None
        elif dice < 0.75 and racer.sent < len(racer.moves):
            first = chance.randint(max(racer.sent - 2, 0), racer.sent)  # Some are repeats.
            racer.sent = min(racer.sent + chance.randint(1, 3), len(racer.moves))
            racer.socket.send("move", n=first + 1, moves=racer.moves[first : racer.sent])
        elif racer.sent > racer.acknowledged:
            racer.acknowledged = racer.socket.until("ack", n=racer.sent)["n"]

    connect(server.client(), f"/ws/race/{code}/").until("room", status="finished")
    results = server.client().get(f"/api/v1/races/{code}").json()["results"]
    assert {row["player"]: row["moves"] for row in results} == {r.client.name: len(r.moves) for r in racers}
    by_time = sorted(results, key=lambda row: row["time_ms"])
    for place, row in enumerate(by_time, 1):
        # A finish during an outage may have come at any moment since it began.
        assert 1 <= row["place"] <= place if row["untimed"] else row["place"] == place
    assert all(len(racer.attempts) == 1 for racer in racers)
    assert server.run("rebuild", "--check").stdout == "No differences.\n"
