"""Races over real sockets."""

import json
import re
import subprocess
import sys
from pathlib import Path

from tests.harness.client import Client
from tests.harness.racing import seated
from tests.harness.sockets import moves_left


def test_a_class_races_two_rounds(server, connect):
    teacher, ada, guest = server.client().signed_up(), server.client().signed_up(), server.client().as_guest()
    code = teacher.open_room("classic-3")
    host, first = seated(connect, teacher, code, playing=False), seated(connect, ada, code.lower())
    second, spectator = connect(guest, f"/ws/race/{code}/"), connect(server.client(), f"/ws/race/{code}/")
    assert [second.error("join"), second.error("join", nickname=ada.name.upper())] == [
        "bad_nickname",
        "nickname_taken",
    ]
    second.send("join", nickname="<b>Bo</b>")
    members = host.until("room", lambda room: len(room["members"]) == 3)["members"]
    assert [(m["name"], m["kind"], m["playing"]) for m in members[::2]] == [
        (teacher.name, "player", False),
        ("<b>Bo</b>", "guest", True),
    ]
    assert {
        first.error(order, member=members[2]["id"], puzzle="classic-4")
        for order in ("start", "stop", "remove", "choose")
    } == {"not_host"}

    host.send("start")
    attempt = first.until("attempt", status="playing")
    assert spectator.error("move", n=1, moves=[[1, 3]]) == "not_playing"
    first.move(1, 1, 3)
    seen = spectator.sees_a_move()
    assert (seen["left"], seen["position"][2]) == (6, [[1, 1, 1]])
    first.finish(attempt), second.finish()
    host.until("room", status="finished")
    assert [row["player"] for row in ada.get(f"/api/v1/races/{code}").json()["results"]] == [
        ada.name,
        "<b>Bo</b>",
    ]
    assert ada.name in ada.get(f"/api/v1/puzzles/classic-3/leaderboard?around={ada.name}").body.decode()

    host.send("choose", puzzle={"disks": 2}), host.send("start")
    second.finish(), first.until("attempt", status="playing"), first.send("resign")
    room = host.until("room", lambda room: room["race"]["round"] == 2, status="finished")
    assert [(row["name"], row["points"]) for row in room["standings"]] == [("<b>Bo</b>", 3), (ada.name, 2)]

    host.send("remove", member=members[2]["id"]), host.send("leave")
    assert first.until("room", lambda room: len(room["members"]) == 1)["members"][0]["host"]
    assert second.error("join", nickname="Back") == "removed"


def test_nobody_learns_a_scramble_before_the_start(server, connect):
    host = server.client().signed_up()
    code = host.open_room("disks=6&random=1")
    sockets = [seated(connect, host, code), connect(server.client(), f"/ws/race/{code}/")]
    sockets[0].send("start")
    for socket in sockets:
        start = socket.until("room", status="running")["race"]
        early = [message for message in socket.heard if message.get("now", 1e20) < start["starts_at"]]
        assert early
        assert not re.search(r'"(start|position)": \[|"par": \d', json.dumps(early))
    assert start["spec"]["start"] == sockets[0].until("attempt", status="playing")["position"]


def test_a_rated_race_shows_nothing_to_copy_or_steer_by(server, connect):
    players = [server.client().signed_up() for _ in range(2)]
    lobbies = [connect(player, "/ws/lobby/") for player in players]
    lobbies[0].send("seek", pool="four-towers")
    waiting = lobbies[1].until("lobby", lambda lobby: lobby["pools"][3]["waiting"])["pools"][3]["waiting"]
    assert waiting == [{"name": players[0].name, "rating": 1500}]
    lobbies[0].send("cancel")
    lobbies[1].until("lobby", lambda lobby: not lobby["pools"][3]["waiting"])
    assert connect(players[0].program(), "/ws/lobby/").error("seek", pool="four-towers") == "no_bots"
    for lobby in lobbies:
        lobby.send("seek", pool="four-towers")
    listing = lobbies[0].until("lobby", lambda lobby: lobby["you"]["race"])
    path = f"/ws/race/{listing['you']['race']}/"
    assert listing["you"]["race"] in [race["code"] for race in listing["races"]]

    leader, follower, spectator = (
        *(connect(player, path) for player in players),
        connect(server.client(), path),
    )
    attempt = leader.until("attempt", status="playing")
    leader.move(1, *moves_left(attempt)[0])
    rival = follower.sees_a_move()
    assert (rival["left"], rival["position"]) == (32, None)
    late = spectator.until("room", lambda room: any(entry["moves"] for entry in room["progress"]))
    assert late["now"] - attempt["starts_at"] >= 1000
    assert all(entry["position"] is None and entry["seat"] != rival["seat"] for entry in leader.progress())
    assert connect(server.client().signed_up(), path).error("join") == "not_private"

    leader.finish(attempt)
    assert all(
        entry["position"]
        for entry in leader.until("room", lambda room: room["you"]["view"] == "full" and room["progress"])[
            "progress"
        ]
    )
    follower.finish()
    seats = sorted(follower.until("room", status="finished")["race"]["seats"], key=lambda seat: seat["place"])
    assert seats[0]["rating_change"] == -seats[1]["rating_change"] > 0
    leader.send("ready"), follower.send("ready")
    assert leader.until("room", status="countdown", where=lambda room: room["race"]["round"] == 2)["race"][
        "rated"
    ]
    leader.send("leave"), follower.send("leave")


def test_pacers_and_ghosts(server, connect):
    player = server.client().signed_up()
    assert player.form("/races/new/", puzzle="classic-3", rival="best").status == 409
    socket = connect(player, f"/ws/race/{player.open_room('classic-3', rival='fast')}/")
    pacer = socket.until("room", lambda room: room["race"]["seats"][0]["outcome"])["race"]["seats"][0]
    assert pacer.items() >= {"player": "Fast pacer", "kind": "computer", "time_ms": 2333}.items()
    assert len({entry["moves"] for entry in socket.progress()}) > 3
    own = socket.finish()
    assert socket.until("room", status="finished")["race"]["seats"][1]["place"] == 2
    socket = connect(player, f"/ws/race/{player.open_room('classic-3', rival='best')}/")
    socket.finish()
    race = socket.until("room", status="finished")["race"]
    assert [(seat["kind"], seat["place"]) for seat in race["seats"]] == [("ghost", 2), ("player", 1)]
    assert (race["seats"][0]["time_ms"], race["rated"]) == (own["time_ms"], False)


def test_the_reference_bot_races_the_one_in_the_docs(server, connect, cleanup, tmp_path):
    tokens = [server.run("token", name, "--bot").stdout.strip() for name in ("reference", "documented")]
    api = Client(server.url, tokens[0])
    made = api.post("/api/v1/races", {"puzzle": "classic-8", "seats": 2})
    code = made.json()["code"]
    assert (made.status, made.json()["status"]) == (201, "lobby")
    docs = (Path(__file__).parents[2] / "docs/socket-protocol.md").read_text()
    (tmp_path / "bot.py").write_text(re.search(r"```python\n(.*?)```", docs, re.DOTALL)[1])
    command = [sys.executable, tmp_path / "bot.py", api.socket_url(""), tokens[1], code]
    documented = subprocess.Popen(command)
    cleanup.callback(documented.kill)
    assert "255 moves" in server.run("bot", "--url", server.url, "--token", tokens[0], "--race", code).stdout
    assert documented.wait(30) == 0
    race = api.get(f"/api/v1/races/{code}").json()
    assert (race["status"], [(row["place"], row["moves"]) for row in race["results"]]) == (
        "finished",
        [(1, 255), (2, 255)],
    )
    boards = [
        api.get(f"/api/v1/puzzles/classic-8/leaderboard?board={name}").json()["count"]
        for name in ("live", "open")
    ]
    assert boards == [0, 2]
    assert connect(server.client().signed_up(), f"/ws/race/{code}/").error("join") == "full"
    assert (
        "no race"
        in server.run("bot", "--url", server.url, "--token", tokens[0], "--race", "NOPE", check=False).stderr
    )


def test_spectators_see_no_withheld_or_sealed_board(server, connect, tmp_path):
    rows = [
        {"slug": "withheld", "title": "W", "config": {"disks": 2, "towers": 7}, "withhold_solutions": True},
        {"slug": "sealed", "title": "S", "config": {"disks": 3, "random": True}, "attempt_limit": 1},
    ]
    (tmp_path / "rows.json").write_text(json.dumps(rows))
    server.run("challenges", "import", str(tmp_path / "rows.json"))
    for row in rows:
        host = server.client().signed_up()
        code = host.open_room(row["slug"])
        player, spectator = seated(connect, host, code), connect(server.client(), f"/ws/race/{code}/")
        player.send("start"), player.finish()
        room = spectator.until("room", status="finished")
        assert (spectator.progress(), room["race"]["spec"]) == ([], None)
    assert room["preview"]["start"] is None
