"""Whatever is sent twice happens once."""

import http.client
import re
import time
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from datetime import timedelta
from urllib.parse import urlencode

import pytest
from django.utils import timezone

from tests.factories import browser_of, new_player
from tests.harness.client import PASSWORD
from tests.harness.events import organised

SEVEN = "AC AB CB AC BA BC AC"


def form_on(client, path, **fields):
    page = client.get(path).body.decode()
    return {"csrfmiddlewaretoken": re.search(r'csrfmiddlewaretoken" value="(\w+)', page)[1], **fields}


def send_twice(client, path, fields):
    """At once, and each with the cookies from before either. Gives the two browsers, and where both were led."""
    twins = [deepcopy(client), deepcopy(client)]
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(lambda twin: twin.form(path, **fields), twins))
    ((status, location),) = {(answer.status, answer.headers["Location"]) for answer in answers}
    assert status == 302
    return twins, location


def is_signed_in(client):
    return client.get("/account/").status == 200


@pytest.mark.parametrize("name", ["visitor", "guest"])
def test_signing_up_twice_leaves_both_requests_signed_in(server, name):
    client = server.client().as_guest() if name == "guest" else server.client()
    fields = form_on(client, "/account/signup/", username=f"twice-{name}", password=PASSWORD)
    twins, _ = send_twice(client, "/account/signup/", fields)
    assert [is_signed_in(twin) for twin in twins] == [True, True]
    assert twins[0].form("/account/signup/", **fields).status == 302  # With its new cookies.
    stranger = server.client()
    assert (stranger.form("/account/signup/", **fields).status, is_signed_in(stranger)) == (403, False)


def test_a_request_that_the_browser_drops_is_carried_through(server):
    client = server.client()
    fields = form_on(client, "/account/signup/", username="dropped", password=PASSWORD)
    connection = http.client.HTTPConnection(server.url.partition("//")[2])
    headers = client.headers | {"Content-Type": "application/x-www-form-urlencoded"}
    connection.request("POST", "/account/signup/", urlencode(fields), headers)
    time.sleep(0.01)
    connection.close()
    assert (client.form("/account/signup/", **fields).status, is_signed_in(client)) == (302, True)


def test_a_log_a_room_a_group_and_added_time_each_happen_once(server):
    client = server.client().signed_up()
    path = "/puzzles/classic-3/submit/"
    _, first = send_twice(client, path, form_on(client, path, log=SEVEN))
    assert client.form(path, **form_on(client, path, log=SEVEN)).headers["Location"] != first
    send_twice(client, "/races/new/", form_on(client, "/races/", puzzle="classic-3"))
    send_twice(client, "/groups/", form_on(client, "/groups/", name="Twice"))
    _, code = organised(server, client)
    before, path = client.get(f"/api/v1/events/{code}").json(), f"/events/{code}/manage/"
    send_twice(client, path, form_on(client, path, action="add time", minutes=7))
    minutes = [
        int(event["ends_at"][14:16]) for event in (before, client.get(f"/api/v1/events/{code}").json())
    ]
    assert (minutes[1] - minutes[0]) % 60 == 7


def test_starting_twice_spends_one_attempt(server, connect):
    slug = server.client().get("/api/v1/daily").json()["slug"]
    client = server.client().signed_up()
    socket = connect(client, f"/ws/play/{slug}/")
    socket.send("start"), socket.send("start")
    attempt = socket.until("attempt", status="playing")
    again = socket.begin()
    assert (again["id"], again["starts_at"], again["ranked"]) == (attempt["id"], attempt["starts_at"], True)
    assert "under way" in client.get(f"/puzzles/{slug}/").body.decode()
    socket.finish(again)
    assert "You have used" in client.get(f"/puzzles/{slug}/?attempts").body.decode()


@pytest.mark.django_db(transaction=True)
def test_reloading_after_making_a_token_makes_no_other():
    player = new_player()
    client, fields = browser_of(player), {"label": "solver", "csrfmiddlewaretoken": "x" * 64}
    first, again = (client.post("/account/", fields).context["secret"] for _ in range(2))
    assert (first == again, player.tokens.count()) == (True, 1)
    client.post(f"/account/tokens/{player.tokens.get().pk}/revoke/")
    assert client.post("/account/", fields).context["secret"] != first


@pytest.mark.django_db(transaction=True)
def test_a_token_is_not_shown_again_later(monkeypatch):
    player = new_player()
    client, fields = browser_of(player), {"label": "solver", "csrfmiddlewaretoken": "x" * 64}
    secret = client.post("/account/", fields).context["secret"]
    later = timezone.now() + timedelta(minutes=3)
    monkeypatch.setattr(timezone, "now", lambda: later)
    page = client.post("/account/", fields).text
    assert (secret in page, "is made already" in page, player.tokens.count()) == (False, True, 1)
