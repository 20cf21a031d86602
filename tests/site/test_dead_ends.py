"""A refusal keeps the form, says why, and offers a way on."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.factories import browser_of, new_challenge, new_player, run

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.mark.parametrize("path", ["/races/?code=ZZZZZZ", "/races/?code=ZZZZZZZ", "/events/?code=ZZZZZZZ"])
def test_a_mistyped_code_stays_in_its_box(client, path):
    response = client.get(path, follow=True)
    assert (response.status_code, 'name="code" value="ZZZZZZ' in response.text) == (404, True)
    assert "with this code" in response.text


def test_a_ghost_that_does_not_exist_is_not_offered_and_is_explained():
    challenge, guest = new_challenge(slug="three"), new_player(is_guest=True)
    client = browser_of(guest)
    assert client.get("/puzzles/three/").context["ghosts"] == []
    run(guest, challenge)
    assert client.get("/puzzles/three/").context["ghosts"] == ["best"]
    page = client.post("/races/new/", {"puzzle": "three", "rival": "record"}).text
    assert ("first signed-in player" in page, 'value="three" selected' in page) == (True, True)


def test_a_forgotten_password_with_no_mail_says_whom_to_ask(client):
    page = client.get("/account/reset/").text
    assert ("ask your teacher" in page, "Back to signing in" in page) == (True, True)


def test_signing_in_leads_back_from_wherever_it_began(client):
    assert "/account/login/?next=/leaderboard/%3Ftable%3Dopen" in client.get("/leaderboard/?table=open").text
    page = client.get("/account/signup/?next=/results/7/").text
    assert page.count('href="/account/login/?next=/results/7/"') == page.count('href="/account/login/') == 2


@pytest.mark.parametrize(
    "path", ["/puzzles/three/leaderboard/", "/leaderboard/", "/rush/", "/daily/", "/events/"]
)
def test_a_page_past_the_end_says_so(client, path):
    run(new_player(), new_challenge(slug="three"))
    page = client.get(f"{path}?page=9").text
    assert ("ends before page 9" in page, "Nobody is here" in page) == (True, False)


def test_with_both_text_and_a_file_the_page_says_which_was_judged(client):
    new_challenge(slug="three")
    for log in (b"AC AB CB AC BA BC AC", b"AC AC"):
        fields = {"log": "AB", "file": SimpleUploadedFile("<mine>.txt", log)}
        page = client.post("/puzzles/three/submit/", fields, follow=True).text
        assert "The file “&lt;mine&gt;.txt” was judged, and not the pasted text." in page


def test_a_browsers_oversized_form_gets_a_page(server):
    path = "/puzzles/classic-20/submit/"
    headers = {"Accept": "text/html", "Referer": server.url + path, "Content-Type": "text/plain"}
    response = server.client().request("POST", path, b"x" * (2**20 + 1), headers)
    assert (response.status, response.headers.get_content_type()) == (413, "text/html")
    assert f"/account/login/?next={path}" in response.body.decode()


def test_the_content_policy_names_the_sites_own_sockets(client):
    assert "ws://testserver wss://testserver" in client.get("/learn/")["Content-Security-Policy"]
