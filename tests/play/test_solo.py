"""Live solo play, over real sockets."""

import json
import re
import signal
import time

import pytest
from websockets.exceptions import InvalidStatus

from tests.harness.client import PASSWORD

THREE = "/ws/play/classic-3/"


def board_row(client, board, slug="classic-3"):
    entries = client.get(f"/api/v1/puzzles/{slug}/leaderboard?board={board}&around={client.name}").json()[
        "entries"
    ]
    return next((entry for entry in entries if entry["player"] == client.name), None)


def test_a_liar_gains_nothing(server, connect):
    liar, victim = server.client().signed_up(), server.client().signed_up()
    socket = connect(liar, THREE)
    lies = {"player": victim.name, "time_ms": 1, "ms": 1, "count": 7, "solved": True}
    socket.send("start", **lies)
    socket.until("attempt", status="countdown")
    socket.move(1, 1, 3)
    assert socket.until("error")["code"] == "too_early"
    socket.until("attempt", status="playing")
    assert socket.error("finish", **lies) == "bad_message"
    socket.move(7, 1, 3)
    assert socket.until("error")["code"] == "out_of_order"
    socket.move(1, 1, 2, **lies), socket.move(2, 1, 2, **lies)
    assert socket.until("error")["code"] == "larger_on_smaller"
    time.sleep(0.3)
    result = socket.finish(socket.until("attempt", n=1))
    assert (result["moves"], result["time_ms"] >= 300) == (8, True)
    assert board_row(liar, "live")["submission"] == result["submission"]
    assert board_row(victim, "live") is None


def test_repeats_are_ignored_and_a_second_connection_takes_over(server, connect):
    player = server.client().as_guest()
    first = connect(player, THREE)
    begun = first.begin()
    first.send("move", n=1, moves=[[1, 3], [1, 2]])
    first.send("move", n=1, moves=[[1, 3], [1, 2], [3, 2]])
    first.until("ack", n=3)
    second = connect(player, THREE)
    resumed = second.until("attempt")
    assert (resumed["id"], resumed["n"], resumed["starts_at"]) == (begun["id"], 3, begun["starts_at"])
    assert first.close_code() == 4409
    assert second.finish(resumed)["moves"] == 7


def test_a_run_that_a_token_has_touched_is_for_the_open_board(server, connect):
    player = server.client().signed_up()
    connect(player, THREE).begin()
    connect(player.program(), THREE).until("attempt")
    connect(player, THREE).finish()
    assert (board_row(player, "live"), board_row(player, "open")["moves"]) == (None, 7)


def test_restarting_begins_a_new_attempt(server, connect):
    socket = connect(server.client().as_guest(), THREE)
    first = socket.begin()
    socket.move(1, 1, 3)
    second = socket.begin()
    assert (second["id"] != first["id"], second["n"]) == (True, 0)


@pytest.mark.parametrize(
    "junk",
    ["", "{", "[]", "[" * 5000, b"\0", '{"type":7}', '{"type":"move"}', '{"type":"move","n":true,"from":1,"to":2}',
     '{"type":"move","n":1,"moves":[[1]]}', '{"type":"move","n":1,"from":-1,"to":2}', '{"type":"sync"}' + " " * 9000],
    ids=lambda junk: repr(junk[:30]),
)  # fmt: skip
def test_junk_gets_an_error_and_play_goes_on(server, connect, junk):
    socket = connect(server.client().as_guest(), THREE)
    attempt = socket.begin()
    socket.raw.send(junk)
    assert socket.until("error")["message"]
    assert socket.finish(attempt)["moves"] == 7


def test_an_acknowledged_move_survives_a_kill_and_a_clean_stop(new_server, connect):
    server = new_server()
    player = server.client().signed_up()
    socket = connect(player, THREE)
    socket.begin()
    socket.move(1, 1, 3)
    socket.until("ack", n=1)
    server.stop(signal.SIGKILL)
    server.start()
    socket = connect(player, THREE)
    assert socket.until("attempt")["n"] == 1
    socket.move(2, 1, 2), socket.send("ping"), socket.until("pong")
    assert server.stop(signal.SIGTERM) == 0
    assert (socket.until("ack")["n"], socket.close_code()) == (2, 4503)
    server.start()
    assert connect(player, THREE).finish()["moves"] == 7


def test_move_and_time_limits_end_an_attempt(server, connect, tmp_path):
    rows = [{"slug": "tight", "title": "Tight", "config": {"disks": 2}, "move_limit": 3, "time_limit": 1}]
    (tmp_path / "rows.json").write_text(json.dumps(rows))
    server.run("challenges", "import", str(tmp_path / "rows.json"))
    socket = connect(server.client().as_guest(), "/ws/play/tight/")
    assert socket.finish(socket.begin())["moves"] == 3
    socket.begin()
    socket.send("move", n=1, moves=[[1, 2], [2, 1], [1, 2], [2, 1]])
    assert socket.until("attempt", status="ended").items() >= {"reason": "move_limit", "n": 3}.items()
    socket.begin()
    assert socket.until("attempt", status="ended")["reason"] == "time_limit"


def test_a_cookie_socket_must_come_from_this_site(server, connect):
    player = server.client().signed_up()
    for origin in ("https://example.com", f"http://127.0.0.1:{server.port + 1}", "null"):
        with pytest.raises(InvalidStatus):
            connect(player, THREE, headers={"Origin": origin})
    assert connect(player.program(), THREE).until("idle")
    assert connect(server.client(), THREE).close_code() == 4401
    assert connect(player, "/ws/play/missing/").close_code() == 4404


def test_revoking_signing_out_and_banning_close_sockets(server, connect):
    player, admin = server.client().signed_up(), server.client()
    by_token, by_cookie = connect(player.program(), THREE), connect(player, "/ws/lobby/")
    by_token.until("idle")
    player.form(re.search(r"/account/tokens/\d+/revoke/", player.get("/account/").body.decode())[0])
    assert by_token.close_code() == 4401
    by_cookie.send("ping"), by_cookie.until("pong")
    second_token = connect(player.program(), THREE)
    second_token.until("idle")
    player.form("/account/logout/")
    assert by_cookie.close_code() == 4401
    admin.form("/account/login/", username="admin", password=PASSWORD)
    pk = re.search(
        r"player/(\d+)/change", admin.get(f"/admin/accounts/player/?q={player.name}").body.decode()
    )[1]
    admin.form("/admin/accounts/player/", action="ban", _selected_action=pk)
    assert second_token.close_code() == 4401


def test_a_board_socket_hears_of_a_new_result(server, connect):
    watcher = connect(server.client(), "/ws/boards/classic-3/")
    watcher.until("watching")
    assert server.client().signed_up().program().submit("classic-3", "AC AB CB AC BA BC AC").status == 201
    assert watcher.until("changed")


def signed_in_twice(server):
    first, second = server.client().signed_up(), server.client()
    second.form("/account/login/", username=first.name, password=PASSWORD)
    return first, second


def test_changing_a_password_closes_the_other_devices_sockets(server, connect):
    here, elsewhere = signed_in_twice(server)
    left_open, program = connect(elsewhere, THREE), connect(here.program(), "/ws/play/classic-4/")
    left_open.begin(), program.until("idle")
    fields = {"old_password": PASSWORD, "new_password1": "four pegs now", "new_password2": "four pegs now"}
    assert here.form("/account/password/", **fields).status == 302
    assert left_open.close_code() == 4401
    assert connect(here, THREE).finish()["moves"] == 7
    assert program.begin()


def test_a_password_changed_by_another_process_starts_nothing_more(server, connect):
    player = server.client().signed_up()
    host = server.client().signed_up()
    path = f"/ws/race/{host.open_room('classic-3')}/"
    solo, lobby, room = (connect(player, each) for each in (THREE, "/ws/lobby/", path))
    room.send("join"), room.until("room", lambda state: state["you"]["member"])
    server.shell(
        f"from games.accounts.models import Player\nplayer = Player.objects.get(username={player.name!r})\n"
        "player.set_password('four pegs now')\nplayer.save()"
    )
    solo.send("start"), lobby.send("seek", pool="classic-7"), connect(host, path).send("start")
    assert [socket.close_code() for socket in (solo, lobby, room)] == [4401] * 3
    assert not [
        message for socket in (solo, room) for message in socket.heard if message["type"] == "attempt"
    ]
