"""Who is in a room's next round, when nobody starts it."""

import re
import subprocess
import sys
from datetime import timedelta

import pytest
from django.utils import timezone

from games.play import endings
from games.play.models import Attempt
from games.races import matchmaking, members, presence, rounds
from games.races.models import Room, Ticket
from tests.factories import new_player, play_out
from tests.harness.racing import crowded_match, member_named, quick_match, seated
from tests.harness.server import ROOT


def raced(connect, players, code):
    sockets = [connect(player, f"/ws/race/{code}/") for player in players]
    for socket in sockets:
        socket.finish()
    for socket in sockets:
        socket.until("room", status="finished")
    return sockets


def test_leaving_the_page_withdraws_an_offer(server, connect):
    ada, bo = players = [server.client().signed_up() for _ in range(2)]
    code = quick_match(connect, players)
    leaver, stayer = raced(connect, players, code)
    leaver.send("ready"), stayer.until("room", lambda room: member_named(room, ada.name)["ready"])
    leaver.close(), stayer.until("room", lambda room: not member_named(room, ada.name)["ready"])
    stayer.send("ready"), stayer.send("ping"), stayer.until("pong")
    assert bo.get(f"/api/v1/races/{code}").json()["round"] == 1

    back = connect(ada, f"/ws/race/{code}/")
    room = back.until("room", lambda room: not member_named(room, ada.name)["away"])
    assert (room["status"], member_named(room, bo.name)["ready"]) == ("finished", True)
    back.send("ready")
    assert stayer.until("room", lambda room: room["race"]["round"] == 2)["race"]["rated"]
    assert f"/race/{code}/" in ada.get("/").body.decode()
    back.send("leave"), stayer.send("leave")


def test_a_rematch_starts_when_a_third_player_goes(server, connect):
    players = [server.client().signed_up() for _ in range(3)]
    *keen, third = raced(connect, players, crowded_match(server, connect, players))
    for socket in keen:
        socket.send("ready")
    third.until("room", lambda room: sum(member["ready"] for member in room["members"]) == 2)
    third.close()
    race = keen[0].until("room", lambda room: room["race"]["round"] == 2)["race"]
    assert {seat["player"] for seat in race["seats"]} == {player.name for player in players[:2]}
    for socket in keen:
        socket.send("leave")


@pytest.mark.django_db(transaction=True)
def test_a_rematch_starts_when_an_absent_third_players_time_runs_out():
    *keen, third = players = [new_player() for _ in range(3)]
    Ticket.objects.bulk_create(Ticket(player=player, pool="classic-5", rating=1500) for player in players)
    matchmaking.match()
    room = Room.objects.get()
    presence.depart(third, room.pk)
    for player in keen:
        play_out(player.seats.get().attempt_id)
        members.set_ready(player, room.pk, True), rounds.start_if_ready(room.pk)
    Attempt.objects.update(deadline=timezone.now() - timedelta(minutes=1))
    endings.end_overdue()
    assert {seat.player for seat in room.latest_race().seats.all()} == set(keen)


def test_the_documented_bot_plays_a_second_round(server, connect, cleanup, tmp_path):
    docs = (ROOT / "docs/socket-protocol.md").read_text()
    (tmp_path / "bot.py").write_text(re.search(r"```python\n(.*?)```", docs, re.DOTALL)[1])
    program = server.client().signed_up().program()
    code = program.post("/api/v1/races", {"puzzle": "classic-3", "seats": 2}).json()["code"]
    rival = seated(connect, server.client().signed_up(), code)
    command = [sys.executable, tmp_path / "bot.py", program.socket_url(""), program.token, code]
    for number in (1, 2):
        bot = cleanup.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        cleanup.callback(bot.kill)
        rival.send("ready"), rival.finish()
        printed = bot.communicate(timeout=30)[0]
        rival.until("room", lambda room: room["race"]["round"] == number, status="finished")  # noqa: B023
        results = program.get(f"/api/v1/races/{code}").json()["results"]
        (own,) = (row for row in results if row["player"] == program.name)
        assert f"'submission': {own['submission']}," in printed
