"""The leaderboard socket's `show` form, on a real server."""

import json
import secrets

import pytest

from games.hanoi.moves import write_log
from tests.factories import solution
from tests.harness.client import PASSWORD

_FILL = """
from games.accounts.models import Player
from tests.factories import new_challenge, run
challenge = new_challenge({config!r}, {slug!r})
for n in range({size}):
    run(Player.objects.create_user(f"{slug}-{{n}}"), challenge, wasted=1)
"""


def new_leaderboard(server, size):
    """Its slug. Everyone on it took 9 moves, where par is 7."""
    slug = f"w{secrets.token_hex(4)}"
    server.shell(_FILL.format(config={"disks": 3}, slug=slug, size=size))
    return slug


def hand_in(client, slug, wasted):
    response = client.program().submit(slug, write_log(solution({"disks": 3}, wasted)))
    assert response.status == 201
    return response.json()["id"]


def own_rank(you):
    return next(entry["rank"] for entry in you["around"] if entry["submission"] == you["submission"])


def types_heard(socket):
    """All that the server has sent so far."""
    socket.send("ping")
    socket.until("pong")
    return [message["type"] for message in socket.heard[:-1]]


def test_each_watcher_is_sent_what_changed_for_them_and_no_more(server, connect):
    slug, last = new_leaderboard(server, 26), server.client().signed_up()
    hand_in(last, slug, wasted=3)
    path, api = f"/ws/boards/{slug}/?board=open", f"/api/v1/puzzles/{slug}/leaderboard?board=open"
    old, own = connect(server.client(), path), connect(last, f"{path}&show=top")
    visitor = connect(server.client(), f"{path}&show=top")
    second_page = connect(server.client(), f"{path}&show=page&page=2&period=week")
    live = connect(server.client(), f"/ws/boards/{slug}/?show=page")
    assert visitor.until("leaderboard")["entries"] == server.client().get(f"{api}&limit=10").json()["entries"]
    assert own.until("you")["around"] == server.client().get(f"{api}&around={last.name}").json()["entries"]
    assert [entry["rank"] for entry in second_page.until("leaderboard")["entries"]] == [26, 27]
    assert live.until("leaderboard")["has_next"]
    old.until("watching")

    hand_in(server.client().signed_up(), slug, wasted=2)
    assert own_rank(own.until("you")) == 28
    assert len(second_page.until("leaderboard")["entries"]) == 3
    old.until("changed")

    record = hand_in(server.client().signed_up(), slug, wasted=0)
    assert own_rank(own.until("you")) == 29
    assert visitor.until("leaderboard")["entries"][0]["submission"] == record
    page = second_page.until("leaderboard")
    assert ([entry["moves"] for entry in page["records"]], page["has_next"]) == ([7, 9], False)
    assert types_heard(visitor) == ["you", "leaderboard", "leaderboard"]
    assert types_heard(own) == ["you", "leaderboard", "you", "you", "leaderboard"]
    assert types_heard(live) == ["you", "leaderboard"]
    assert set(types_heard(old)) == {"watching", "changed"}


def test_a_guest_sees_where_they_would_stand_until_they_sign_up(server, connect):
    slug, guest = new_leaderboard(server, 1), server.client().as_guest()
    game = connect(guest, f"/ws/play/{slug}/")
    result = game.finish(game.begin())
    watcher = connect(guest, f"/ws/boards/{slug}/?show=top")
    you = watcher.until("you")
    assert (you["submission"], own_rank(you), you["is_listed"]) == (result["submission"], 1, False)
    assert [entry["player"] for entry in watcher.until("leaderboard")["entries"]] == [f"{slug}-0"]
    guest.signed_up()
    assert watcher.close_code() == 4401
    watcher = connect(guest, f"/ws/boards/{slug}/?show=top")
    assert watcher.until("you")["is_listed"]
    assert [entry["player"] for entry in watcher.until("leaderboard")["entries"]] == [guest.name, f"{slug}-0"]


def test_a_withheld_par_is_not_sent_and_a_withdrawn_challenge_closes_its_sockets(new_server, connect):
    server = new_server()
    made = server.client().form("/custom/", puzzle=json.dumps({"disks": 4, "random": True, "seed": 1}))
    custom = made.headers["Location"].split("/")[2]
    path = f"/ws/boards/{custom}/?show=top"
    assert connect(server.client(), path).until("leaderboard")["par"]["status"] == "solved"
    challenges = "from games.puzzles.models import Challenge\nChallenge.objects"
    server.shell(f"{challenges}.filter(slug='classic-4').update(withhold_solutions=True)")
    watcher = connect(server.client(), path)
    par = watcher.until("leaderboard")["par"]
    assert (par["status"], par["par"], par["par_text"]) == ("withheld", None, None)

    player = server.client().signed_up()
    game = connect(player, f"/ws/play/{custom}/")
    game.finish(game.begin())
    assert watcher.until("leaderboard")["entries"][0]["efficiency"] is None
    server.shell(f"{challenges}.filter(slug={custom!r}).update(published=False)")
    # The shell can't announce anything, but deleting an account does.
    player.form("/account/delete/", password=PASSWORD)
    assert watcher.close_code() == 4404


@pytest.mark.parametrize(
    "query", ["show=all", "show=top&board=x", "show=top&period=x", "show=page&page=0", "show=page&page=1e9"]
)
def test_a_bad_query_closes_the_socket(server, connect, query):
    assert connect(server.client(), f"/ws/boards/classic-3/?{query}").close_code() == 4400
