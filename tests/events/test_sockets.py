"""An event's socket: who is told what, and that an open one is an entrant's presence."""

from tests.harness.events import joined, organised


def test_a_frozen_or_hidden_table_is_sent_whole_only_to_the_organiser(server, connect):
    for secret in ({"freeze_minutes": 60}, {"hides_table": True}):
        organiser, code = organised(server, **secret)
        entrant = joined(server, code)
        own, others, organisers = (
            connect(client, f"/ws/events/{code}/?show=table")
            for client in (entrant, server.client(), organiser)
        )
        game = connect(entrant, f"/ws/events/{code}/problems/1/")
        game.send("start")
        assert game.until("attempt", status="countdown")["spec"] is None
        game.finish()
        organisers.until("table", lambda table: "<strong>100</strong>" in table["html"])
        organiser.form(f"/events/{code}/manage/", action="notice", notice="Five minutes")
        assert own.until("event", notice="Five minutes")["you"]["points"] == 100
        others.until("event", notice="Five minutes")
        tables = [
            each["html"] for socket in (own, others) for each in socket.heard if each["type"] == "table"
        ]
        assert tables
        assert not any("<strong>100" in html or "7 moves" in html for html in tables)


def test_only_entrants_play_and_a_removed_one_is_stopped(server, connect):
    organiser, code = organised(server)
    entrant, path = joined(server, code), f"/ws/events/{code}/problems/1/"
    assert [
        connect(client, path).close_code() for client in (server.client(), organiser, entrant.program())
    ] == [4401, 4403, 4403]
    assert connect(entrant, f"/ws/events/{code}/problems/2/").close_code() == 4404
    game, event = connect(entrant, path), connect(entrant, f"/ws/events/{code}/")
    game.begin()
    organiser.form(f"/events/{code}/entrants/{event.until('event')['you']['entry']}/", action="remove")
    assert game.until("attempt", status="ended")["reason"] == game.error("start") == "removed"
    event.until("event", lambda news: news["you"]["status"] == "removed")


def test_an_arena_seats_those_whose_page_is_open_and_survives_a_restart(new_server, connect):
    server = new_server()
    _, code = organised(server, kind="arena", heat_size=4)
    first, second, gone = (joined(server, code) for _ in range(3))
    leaving = connect(gone, f"/ws/events/{code}/?show=table")
    leaving.until("event"), leaving.close()

    def race():
        events = [connect(client, f"/ws/events/{code}/") for client in (first, second)]
        (room,) = {event.until("event", lambda news: news["you"]["race"])["you"]["race"] for event in events}
        runners = [connect(client, f"/ws/race/{room}/") for client in (first, second)]
        assert len(runners[0].until("room")["race"]["seats"]) == 2
        return events, runners

    _, runners = race()
    runners[0].until("attempt", status="playing"), runners[0].move(1, 1, 3), runners[0].until("ack")
    server.stop(), server.start()
    events, runners = race()
    runners[0].finish()
    assert events[0].until("event", lambda news: news["you"]["points"])["you"]["points"] == 4


def test_only_an_entrant_pauses(server, connect):
    organiser, code = organised(server, kind="arena")
    path = f"/ws/events/{code}/"
    assert [connect(client, path).error("pause") for client in (server.client(), organiser)] == [
        "no_player",
        "not_joined",
    ]
    own = connect(joined(server, code), path)
    own.send("pause"), own.until("event", lambda news: news["you"]["paused"])
