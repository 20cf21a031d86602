import io
import json
import zipfile

import pytest

from games.play.models import Submission
from leaderboard.rankings import Leaderboard
from tests.factories import browser_of, new_challenge, new_player, run

pytestmark = pytest.mark.django_db(transaction=True)
QUEUE = "/admin/play/submission/?queue=waiting"


@pytest.fixture
def result():
    return run(new_player("ada"), new_challenge())


@pytest.fixture
def admin():
    return browser_of(new_player(is_staff=True, is_superuser=True))


def report(client, result, note="Too smooth"):
    return client.post(f"/replay/{result.pk}/report/", {"note": note}, follow=True)


def queued(admin):
    return list(admin.get(QUEUE).context["cl"].result_list)


def test_a_report_reaches_the_queue_once_and_takes_nothing_off_the_board(result, admin):
    held, bo = run(new_player(), result.challenge, ms=50), browser_of(new_player("bo"))
    for path in (f"/replay/{result.pk}/", f"/results/{result.pk}/"):
        assert f"/replay/{result.pk}/report/" in bo.get(path).text
    assert queued(admin) == [held]
    report(bo, result, "<b>Too smooth</b>")
    assert "You have reported this run" in report(bo, result, "Again").text
    report(browser_of(new_player()), result, "")
    assert (queued(admin), result.reports.count()) == ([held, result], 2)
    assert "&lt;b&gt;Too smooth" in admin.get(f"/admin/play/submission/{result.pk}/change/").text
    assert Leaderboard(result.challenge).count() == 1
    with zipfile.ZipFile(io.BytesIO(bo.get("/account/data/").content)) as archive:
        assert json.loads(archive.read("account.json"))["reports"][0]["note"] == "<b>Too smooth</b>"


@pytest.mark.parametrize(("action", "status"), [("approve", "accepted"), ("disqualify", "disqualified")])
def test_a_decision_takes_it_out_of_the_queue_and_the_reporter_can_see_that(result, admin, action, status):
    bo = browser_of(new_player())
    report(bo, result)
    admin.post(QUEUE, {"action": action, "_selected_action": [result.pk]})
    assert (queued(admin), Submission.objects.get().status) == ([], status)
    assert "An admin has looked at it" in report(bo, result).text
    assert queued(admin) == []


def test_who_may_report_and_how_much(result, settings):
    settings.HANOI_REPORTS_PER_HOUR = 1
    for nobody in (None, new_player(is_guest=True)):
        assert report(browser_of(nobody), result).request["PATH_INFO"] == "/account/login/"
    assert report(browser_of(result.player), result).status_code == 403
    bo = browser_of(new_player())
    assert report(bo, result, "x" * 501).context["form"].errors
    assert not result.reports.exists()
    report(bo, result)
    refused = report(bo, run(new_player(), result.challenge), "Kept text")
    assert (refused.status_code, "Kept text</textarea>" in refused.text) == (429, True)
