"""The quick-match queue, as its pages hear of it."""

from tests.harness.racing import quick_match


def seeking(connect, client, pool):
    lobby = connect(client, "/ws/lobby/")
    lobby.send("seek", pool=pool), lobby.until("lobby", lambda state: state["you"]["pool"] == pool)
    return lobby


def test_guests_meet_only_guests(server, connect):
    waiting = seeking(connect, server.client().signed_up(), "classic-7")
    guests = quick_match(connect, [server.client().as_guest() for _ in range(2)], "classic-7")
    connect(server.client().signed_up(), "/ws/lobby/").send("seek", pool="classic-7")
    accounts = waiting.until("lobby", lambda state: state["you"]["race"])["you"]["race"]
    races = [
        connect(server.client(), f"/ws/race/{code}/").until("room")["race"] for code in (guests, accounts)
    ]
    assert [
        (race["rated"], race["unrated_because"], [seat["kind"] for seat in race["seats"]]) for race in races
    ] == [
        (False, "guest", ["guest", "guest"]),
        (True, None, ["player", "player"]),
    ]


def test_a_first_tab_is_told_when_a_second_takes_its_place(server, connect):
    player = server.client().signed_up()
    first, second = seeking(connect, player, "classic-7"), connect(player, "/ws/lobby/")
    second.send("seek", pool="classic-7"), second.send("ping"), second.until("pong"), second.close()
    first.until("unqueued"), first.until("lobby", lambda state: state["you"]["pool"] is None)
    assert first.error("cancel") == "not_waiting"


def test_closing_a_tab_that_lost_its_place_leaves_the_other_queued(server, connect):
    player = server.client().signed_up()
    first, second = seeking(connect, player, "scramble"), seeking(connect, player, "classic-7")
    first.close()
    connect(server.client().signed_up(), "/ws/lobby/").send("seek", pool="classic-7")
    assert second.until("lobby", lambda state: state["you"]["race"])
    assert "unqueued" not in [message["type"] for message in second.heard]
