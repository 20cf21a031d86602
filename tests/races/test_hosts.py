"""A private room's host, and what they may do to its members."""

import pytest

from tests.harness.racing import member_named, seated


@pytest.fixture
def classroom(server, connect):
    """The sockets of a host who sits out and of Ada and Bo, and Bo's id, after one round."""
    teacher = server.client().signed_up()
    code = teacher.open_room("classic-3")
    host = seated(connect, teacher, code, playing=False)
    ada, bo = (seated(connect, server.client().as_guest(), code, nickname=name) for name in ("Ada", "Bo"))
    host.send("start"), ada.finish(), bo.finish()
    return host, ada, bo, member_named(host.until("room", status="finished"), "Bo")["id"]


def next_runners(host, number):
    host.send("start")
    room = host.until("room", lambda room: room["race"]["round"] == number)
    host.send("stop"), host.until("room", lambda room: room["race"]["round"] == number, status="finished")
    return [seat["player"] for seat in room["race"]["seats"]]


def test_a_benched_player_sits_out_until_let_in(classroom):
    host, ada, bo, member = classroom
    assert {ada.error(order, member=member) for order in ("bench", "admit")} == {"not_host"}
    assert host.error("bench", member=10**6) == "no_such_member"
    host.send("bench", member=member)
    room = bo.until("room", lambda room: member_named(room, "Bo")["benched"])
    assert [row["name"] for row in room["standings"]] == ["Ada", "Bo"]
    assert [bo.error("join"), bo.error("ready")] == ["benched", "not_seated"]
    bo.send("leave")
    assert bo.error("join") == "benched"
    assert next_runners(host, 2) == ["Ada"]
    host.send("admit", member=member), host.send("ping"), host.until("pong")
    bo.send("join"), bo.send("ping"), bo.until("pong")
    assert next_runners(host, 3) == ["Ada", "Bo"]


def test_a_benched_player_who_becomes_the_host_can_play(classroom):
    host, ada, bo, member = classroom
    host.send("bench", member=member), ada.send("leave"), host.send("leave")
    bo.until("room", lambda room: member_named(room, "Bo")["host"] and len(room["members"]) == 1)
    bo.send("join")
    assert not bo.until("room", lambda room: room["members"][0]["playing"])["members"][0]["benched"]


def test_a_removed_player_is_told_and_leaves_the_standings_until_let_back(classroom):
    host, _, bo, member = classroom
    host.send("start"), bo.until("attempt", status="playing")
    host.send("remove", member=member), host.send("remove", member=member)
    assert bo.until("attempt", status="ended")["reason"] == "removed"
    room = bo.until("room", lambda room: room["you"]["removed"])
    assert [[row["name"] for row in room[part]] for part in ("standings", "removed")] == [["Ada"], ["Bo"]]
    assert (len(room["members"]), room["you"]["member"], bo.error("join")) == (2, None, "removed")

    host.send("stop"), host.send("admit", member=member)
    room = bo.until("room", lambda room: room["you"]["member"] and not member_named(room, "Bo")["away"])
    assert (room["you"]["removed"], room["removed"], len(room["standings"])) == (False, [], 2)
    assert next_runners(host, 3) == ["Ada", "Bo"]


def test_a_removed_players_name_is_kept_for_their_return(classroom):
    host, ada, bo, member = classroom
    host.send("remove", member=member), bo.until("room", lambda room: room["you"]["removed"])
    assert ada.error("join", nickname="Bo") == "nickname_taken"


def test_whoever_opened_the_room_gets_it_back_and_cannot_be_removed(new_server, connect):
    server = new_server(away_seconds=1)
    teacher, pupil = server.client().signed_up(), server.client().signed_up()
    code = teacher.open_room("classic-3")
    owner, stand_in = seated(connect, teacher, code), seated(connect, pupil, code)
    owner.close()
    room = stand_in.until("room", lambda room: member_named(room, pupil.name)["host"])
    away = member_named(room, teacher.name)
    assert (away["away"], away["owner"], away["host"]) == (True, True, False)
    assert {stand_in.error(order, member=away["id"]) for order in ("remove", "bench")} == {"owner"}

    owner = connect(teacher, f"/ws/race/{code}/")
    stand_in.until("room", lambda room: member_named(room, teacher.name)["host"])
    assert stand_in.error("start") == "not_host"
    owner.send("leave"), stand_in.until("room", lambda room: member_named(room, pupil.name)["host"])
    owner.send("join")
    assert stand_in.until("room", lambda room: len(room["members"]) == 2)["members"][0]["host"]


def test_a_new_puzzle_comes_with_its_own_par(classroom):
    host, ada, *_ = classroom
    host.send("choose", puzzle="classic-4")
    room = ada.until("room", has_new_puzzle=True)
    assert (room["par"], room["preview"]["disks"], room["race"]["par"]) == (15, 4, 7)
    assert room["title"] != room["race"]["title"]
