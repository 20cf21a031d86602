import json
import zipfile
from io import BytesIO

import pytest

from games.groups.models import Group
from hanoi_site.player_changes import delete_player
from tests.factories import browser_of, new_player
from tests.groups.classes import Class, refusal_in

pytestmark = pytest.mark.django_db(transaction=True)


def organisers(group):
    return [membership.player for membership in group.memberships.filter(is_organiser=True)]


def downloaded(player):
    archive = zipfile.ZipFile(BytesIO(browser_of(player).get("/account/data/").content))
    return json.loads(archive.read("account.json"))


def test_groups_are_made_within_an_allowance(settings):
    settings.HANOI_GROUPS_PER_HOUR = 1
    browser = browser_of(new_player())
    assert "a name" in refusal_in(browser.post("/groups/", {"action": "create", "name": " \0"}))
    assert "Chess club" in browser.post("/groups/", {"name": " Chess  club"}, follow=True).text
    assert "Too many" in refusal_in(browser.post("/groups/", {"action": "create", "name": "Another"}))


def test_a_link_only_asks_and_a_changed_code_stops_working():
    year, browser = Class(), browser_of(new_player())
    link = f"/groups/join/?code={year.group.join_code.lower()}"
    assert (browser.get(link).status_code, browser.get(year.url).status_code) == (200, 404)
    year.post(action="code")
    assert "No group has" in refusal_in(browser.post(link))
    assert browser.post(f"/groups/join/?code={year.group.code}").status_code == 404


def test_the_last_organiser_stays():
    year = Class()
    for action in ("leave", "demote", "remove"):
        assert "needs an organiser" in refusal_in(year.post(action=action, member=year.teacher.pk))
    ada = year.join()
    year.post(action="promote", member=ada.pk)
    year.post(action="leave")
    assert organisers(year.group) == [ada]


def test_deleting_needs_the_name_and_no_event_on():
    year = Class("Name\nAda")
    event = year.contest()
    assert "not the group's name" in refusal_in(year.post("delete/", name="Year 8"))
    assert "is on" in refusal_in(year.post("delete/", name="year 9"))
    year.group.events.update(closes_at=event.starts_at)
    assert (year.post("delete/", name="year 9").url, Group.objects.count()) == ("/groups/", 0)


def test_a_claimed_row_tells_nothing_and_outlives_its_claimant():
    year = Class("Name,ID\nAda Lovelace,007\nBo Diddley,8")
    guesser, bo = year.join("guesser", "7"), year.join("bo", "8")
    assert year.rows() == [("Ada Lovelace", "007", "guesser"), ("Bo Diddley", "8", "bo")]
    year.post("roster/", action="confirm", claims=f"{year.group.roster.last().pk}:{bo.pk}")
    assert "Lovelace" not in browser_of(guesser).get(year.url).text + str(downloaded(guesser))
    assert downloaded(bo)["roster_rows"] == [{"group": "Year 9", "name": "Bo Diddley", "id": "8"}]
    assert downloaded(bo)["groups"][0]["code"] == year.group.code
    delete_player(guesser), delete_player(bo)
    assert year.rows() == [("Ada Lovelace", "007", None)]


def test_a_group_passes_on_without_its_secrets():
    year, pupils_only = Class("Name\nAda"), Class("Name\nBo")
    year.make_pupils(), pupils_only.make_pupils()
    heir, _ = year.join(), year.join()
    delete_player(year.teacher), delete_player(pupils_only.teacher)
    assert (organisers(year.group), year.rows(), year.group.pupils.count()) == ([heir], [], 0)
    assert list(Group.objects.all()) == [year.group]
