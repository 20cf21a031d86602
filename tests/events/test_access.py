"""Every route of an event, as each role that an event adds. tests/site/test_access.py checks that none is left out."""

import re

import pytest
from django.db import transaction

from games.events import entering, organising, stewarding
from games.events.models import Event
from games.groups.models import Group
from tests.events.making import hand_in, new_event
from tests.events.routes import ROLES, ROUTES
from tests.factories import browser_of, new_challenge, new_player, play_out, private_race, program_of
from tests.harness.markup import HOSTILE, Markup

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.mark.parametrize("visibility", ["public", "group"])
def test_who_may_use_each_route_and_that_markup_stays_text(visibility):
    people = {role: new_player() for role in ROLES} | {"visitor": None, "guest": new_player(is_guest=True)}
    people["curator"] = new_player(is_staff=True, is_superuser=True)
    group = Group.objects.create(code="G", join_code="J", name=HOSTILE) if visibility == "group" else None
    for role in ("member", "entrant", "removed", "organiser") if group else ():
        group.memberships.create(player=people[role], is_organiser=role == "organiser")
    challenge = new_challenge(title=HOSTILE)
    event = new_event(
        puzzles=[challenge.slug],
        organiser=people["organiser"],
        mode="open",
        visibility=visibility,
        group=group,
    )
    Event.objects.update(title=HOSTILE, description=f"{HOSTILE} [x](javascript:alert(1))")
    organising.post_notice(event.pk, HOSTILE)
    entry = entering.join(people["entrant"], event.pk)
    hand_in(entry)
    guest = entering.new_entry(event, new_player(is_guest=True), 1)
    guest.nickname = "<img onerror=x>"
    guest.save()
    stewarding.set_status(entering.join(people["removed"], event.pk), "removed")
    room, attempts = private_race(challenge, people["organiser"], people["member"])
    for attempt in attempts:
        play_out(attempt)
    values = {"code": event.code, "number": 1, "n": 1, "pk": entry.pk}
    new = {"kind": "arena", "title": "A", "problems": [{"puzzle": challenge.slug}]}
    new |= {"starts_at": event.starts_at, "ends_at": event.ends_at}
    actions = {"manage": "notice", "entrants": "disqualify"}

    def gets_through(role, route):
        method, pattern = route.split()
        own = {"code": room.code} if pattern.startswith("/race/") else {}
        path, player = re.sub(r"<(\w+)>", lambda name: str((values | own)[name[1]]), pattern), people[role]
        is_api = path.startswith("/api/")
        client = program_of(player) if is_api and player and not player.is_guest else browser_of(player)
        body = {"log": "AC AB CB AC BA BC AC", "top": 2, "is_listed": "on"}
        body["action"] = next((action for word, action in actions.items() if word in path), "join")
        if method == "GET":
            response = client.get(path)
        else:
            response = (
                client.post(path, body | new, "application/json") if is_api else client.post(path, body)
            )
        assert response.status_code < 500, route
        if "html" in response["Content-Type"]:
            Markup().feed(response.text)
        return response.status_code < 300 or (
            response.status_code == 302 and method == "POST" and "login" not in response.url
        )

    found = {route: set() for route in ROUTES}
    for route in ROUTES:
        for role in ROLES:
            with transaction.atomic():
                found[route] |= {role} if gets_through(role, route) else set()
                transaction.set_rollback(True)
    outsiders = {"visitor", "guest", "player", "curator"} if group else set()
    expected = {route: who - outsiders if "<code>" in route else who for route, who in ROUTES.items()}
    assert {route: who for route, who in found.items() if who != expected[route]} == {}
