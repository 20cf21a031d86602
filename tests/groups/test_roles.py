import pytest
from django.db import transaction

from games.groups import cards
from tests.factories import browser_of, new_player
from tests.groups.classes import Class
from tests.groups.routes import GROUP_FORMS, GROUP_ROUTES, ROLES

HOSTILE = "<img src=x onerror=alert(1)>"


@pytest.mark.django_db(transaction=True)
def test_who_may_use_each_route_and_see_real_names():
    year = Class(f"Name,ID\nLovelace {HOSTILE},{HOSTILE}", name=HOSTILE)
    [pupil], text = year.make_pupils(), f"Name,ID\nBo {HOSTILE},2"
    year.post("roster/", action="import", text=text), year.contest(HOSTILE, starts_in=-5)
    strangers = (
        None,
        new_player(is_guest=True),
        Class().teacher,
        new_player(is_staff=True, is_superuser=True),
    )
    people = (*strangers, pupil, year.join(student_id=HOSTILE), year.teacher)
    browsers = dict(zip(ROLES, map(browser_of, people), strict=True))
    fields = {"name": HOSTILE, "text": text, "member": pupil.pk, "key": cards.new_key()}

    def gets_through(role, route):
        method, path, *action = route.split()
        path = path.replace("<code>", year.group.code).replace("<row_id>", str(year.group.roster.first().pk))
        if method == "GET":
            response = browsers[role].get(path, {"code": year.group.join_code}, follow=True)
        else:
            response = browsers[role].post(path, fields | {"action": action}, follow=True)
        assert (response.status_code < 500, HOSTILE in response.text) == (True, False), route
        assert role == "organiser" or "Lovelace" not in response.text
        return response.status_code == 200 and "login" not in response.request["PATH_INFO"]

    found = {route: set() for route in GROUP_ROUTES | GROUP_FORMS}
    for route in found:
        for role in ROLES:
            with transaction.atomic():
                found[route] |= {role} if gets_through(role, route) else set()
                transaction.set_rollback(True)
    assert found == GROUP_ROUTES | GROUP_FORMS
