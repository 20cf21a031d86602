"""Events on a real server."""

from datetime import timedelta

from django.utils import timezone


def organised(server, organiser=None, **fields):
    organiser, now = organiser or server.client().signed_up(), timezone.now()
    body = {"kind": "contest", "title": "Live", "problems": [{"puzzle": "classic-3"}], "allows_guests": True}
    body |= {"starts_at": now.isoformat(), "ends_at": (now + timedelta(minutes=10)).isoformat()}
    return organiser, organiser.program().post("/api/v1/events", body | fields).json()["code"]


def joined(server, code):
    client = server.client().signed_up()
    assert client.form(f"/events/{code}/", action="join").status == 302
    return client
