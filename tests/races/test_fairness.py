"""Nobody gains by an outage, a second window or a program."""

import signal

import pytest

from tests.harness.racing import caught_up, crowded_match, quick_match, seated
from tests.harness.sockets import moves_left


def test_those_who_finish_while_the_server_is_down_share_a_place(new_server, connect):
    server = new_server()
    players = [server.client().signed_up() for _ in range(4)]
    code = crowded_match(server, connect, players)
    early, *others = (connect(player, f"/ws/race/{code}/") for player in players)
    early.finish()
    for socket in others:
        socket.move(1, *moves_left(socket.until("attempt", status="playing"))[0]), socket.until("ack")
    server.stop(signal.SIGKILL), server.start()
    for player in players[:0:-1]:
        socket = connect(player, f"/ws/race/{code}/")
        socket.finish()
    race = socket.until("room", status="finished")["race"]
    assert (race["rated"], race["unrated_because"]) == (False, "restart")
    for seats in (race["seats"], players[0].get(f"/api/v1/races/{code}").json()["results"]):
        placed = {seat["player"]: (seat["place"], seat["untimed"], seat["rating_change"]) for seat in seats}
        assert [placed[player.name] for player in players] == [(1, False, None)] + [(2, True, None)] * 3
    assert server.run("rebuild", "--check").stdout == "No differences.\n"


@pytest.mark.parametrize("is_rated", [True, False], ids=["quick", "private"])
def test_spectators_of_a_deal_see_no_moves_until_the_race_ends(server, connect, is_rated):
    players, visitor = [server.client().signed_up() for _ in range(2)], server.client()
    if is_rated:
        code = quick_match(connect, players, "scramble")
        leader, follower = (connect(player, f"/ws/race/{code}/") for player in players)
    else:
        code = players[0].open_room("disks=6&random=1")
        leader, follower = (seated(connect, player, code) for player in players)
        leader.send("start")
    path = f"/ws/race/{code}/"
    windows = [connect(visitor, path), connect(visitor, f"{path}?lean"), connect(players[1], f"{path}?watch")]
    pk = leader.finish()["submission"]
    windows.append(connect(players[1].program(), f"{path}?watch"))
    for window in windows:
        window.sees_a_move(), window.send("sync"), caught_up(window)
        assert {entry["position"] for entry in window.progress()} == {None}
    logs = [f"/replay/{pk}/{part}" for part in ("", "moves/", "analysis/")]
    logs += [f"/replay/compare/?ids={pk}", f"/api/v1/submissions/{pk}/log"]
    assert {client.get(log).status for log in logs for client in (visitor, players[1])} == {403}

    follower.send("resign")
    for window in windows:
        room = window.until("room", status="finished")
        assert [bool(entry["position"]) for entry in room["progress"]] == [True, True]
    assert {visitor.get(log).status for log in logs} == {200}


def test_replays_name_guests_and_mark_programs(server, connect):
    host = server.client().signed_up()
    code = host.open_room("classic-3")
    program = seated(connect, host.program(), code)
    guests = [seated(connect, server.client().as_guest(), code, nickname=name) for name in ("Ada", "<b>Bo")]
    program.send("start")
    guests[0].until("room", lambda room: room["race"] and room["race"]["seats"][0]["by_program"])
    ids = [socket.finish()["submission"] for socket in (program, *guests)]
    program.until("room", status="finished")
    results = host.get(f"/api/v1/races/{code}").json()["results"]
    assert [row["by_program"] for row in results] == [True, False, False]
    page = server.client().get(f"/replay/compare/?ids={','.join(map(str, ids))}").body.decode()
    assert [page.count(text) for text in ("Ada", "&lt;b&gt;Bo", ">program<", "Guest")] == [1, 1, 1, 0]
