import time
from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client

from games.accounts.models import Player
from games.groups import cards
from games.groups.models import Pupil
from games.puzzles.catalogue import todays_daily
from games.puzzles.models import StoredPuzzle
from games.races import matchmaking
from games.races.lobby import read_lobby
from leaderboard.rebuild import rebuild
from tests.factories import browser_of, matched, new_challenge, new_player, play_out, program_of, run, upload
from tests.groups.classes import Class, cards_in, refusal_in

pytestmark = pytest.mark.django_db(transaction=True)
TABLES = ("puzzles/three/leaderboard", "puzzles/three/records", "standings", "ratings/classic-5", "streaks")


def signs_in(name, password):
    return Client().post("/account/login/", {"username": name, "password": password}).status_code == 302


def names_in(client, table, query=""):
    return [entry["player"] for entry in client.get(f"/api/v1/{table}?{query}").json()["entries"]]


def test_a_class_gets_its_cards_quickly_and_once(settings):
    settings.PASSWORD_HASHERS = [
        "django.contrib.auth.hashers.PBKDF2PasswordHasher",
        *settings.PASSWORD_HASHERS,
    ]
    year, key = Class("Name\n" + "\n".join(f"Pupil {n}" for n in range(120))), cards.new_key()
    began = time.process_time()
    first = year.post("roster/", action="make", key=key)
    assert time.process_time() - began < 5
    assert "no-store" in first["Cache-Control"]
    assert cards_in(year.post("roster/", action="make", key=key)) == cards_in(first)
    assert len(set(cards_in(first).values())) == Player.objects.filter(is_hidden=True).count() == 120
    assert signs_in(*cards_in(first).popitem())
    Pupil.objects.update(issued_at=F("issued_at") - timedelta(minutes=3))
    assert "can't be shown again" in refusal_in(year.post("roster/", action="make", key=key))


def test_only_the_groups_own_accounts_are_reset():
    year, other = Class("Name\nAda\nBo"), Class("Name\nCy")
    (ada, promoted), [visiting] = year.make_pupils(), other.make_pupils()
    Player.objects.filter(pk=promoted.pk).update(is_staff=True)
    for player in (year.join(), year.join(visiting.username), promoted, year.teacher):
        assert year.post("roster/", action="reset", key=cards.new_key(), member=player.pk).status_code == 403
        assert year.post("hiding/", action="hide", member=player.pk).status_code == 403
    browser, program = browser_of(ada), program_of(ada)
    [(name, password)] = cards_in(year.post("roster/", action="reset", key=cards.new_key())).items()
    assert (name, signs_in(name, password)) == (ada.username, True)
    assert (browser.get("/account/").status_code, program.get("/api/v1/puzzles").status_code) == (302, 401)


def test_a_pupil_neither_organises_nor_leaves():
    year = Class("Name\nAda")
    [ada] = year.make_pupils()
    year.post("hiding/", action="show")
    assert browser_of(ada).post("/groups/", {"name": "Ours"}).status_code == 403
    assert "can't organise" in refusal_in(year.post(action="promote", member=ada.pk))
    assert "Ask its organiser" in refusal_in(browser_of(ada).post(year.url, {"action": "leave"}))


def test_a_hidden_pupil_is_named_only_inside_the_group():
    year, stranger, challenge = Class("Name\nAda"), new_player("stranger"), new_challenge(slug="three")
    new_challenge({"disks": 5}, "classic-5")
    [ada], name = year.make_pupils(), year.group.roster.get().player.username
    result = run(ada, challenge)
    run(ada, todays_daily())
    StoredPuzzle.objects.update(par_holder=ada)
    matchmaking.seek(ada, "classic-5", by_token=False)
    assert '"Pupil"' in read_lobby().shared
    attempts = matched(ada, stranger)
    assert '"Pupil"' in read_lobby().shared
    raced, _ = [play_out(attempt) for attempt in attempts]
    pages = f"""/results/{result.pk}/ /replay/{raced.pk}/ /api/v1/submissions/{result.pk} /puzzles/three/
        /api/v1/puzzles/three /api/v1/races/{ada.seats.get().race.room.code} /puzzles/three/leaderboard/""".split()
    for path in (*pages, *(f"/api/v1/{table}" for table in TABLES)):
        response = browser_of(stranger).get(path)
        assert (response.status_code, name in response.text) == (200, False), path
    for path in (f"/players/{name}/", f"/api/v1/players/{name}", f"/api/v1/{TABLES[0]}?around={name}"):
        assert browser_of(stranger).get(path).status_code == 404
    assert name in year.browser.get(f"/results/{result.pk}/").text
    assert browser_of(ada).get(f"/players/{name}/").status_code == 200
    teacher = program_of(year.teacher)
    assert [names_in(teacher, table, f"group={year.group.code}") for table in TABLES] == [[name]] * 5
    hidden_profile = program_of(ada).get(f"/api/v1/players/{name}").json()
    assert rebuild(dry_run=True) == []

    year.post("hiding/", action="show")
    assert all(name in names_in(Client(), table) for table in TABLES)
    shown_profile = Client().get(f"/api/v1/players/{name}").json()
    for profile in (hidden_profile, shown_profile):
        profile["bests"].sort(key=lambda best: (best["puzzle"], best["board"]))
    assert (hidden_profile, rebuild(dry_run=True)) == (shown_profile, [])
    year.post("hiding/", action="hide")
    assert not any(name in names_in(Client(), table) for table in TABLES)
    assert rebuild(dry_run=True) == []


def test_a_narrowed_table_is_the_public_one_without_outsiders():
    year, challenges = Class(), [new_challenge(slug="three"), new_challenge({"disks": 4})]
    players = [year.join() for _ in range(4)]
    for n in range(20):
        player, challenge = players[n % 4], challenges[n % 3 % 2]
        run(player, challenge, wasted=n % 3, ms=9000 + n * 37 % 11) if n % 5 else upload(player, challenge)
    member, narrowed = program_of(players[0]), f"group={year.group.code}"
    paths = [f"/api/v1/{table}?board={board}" for table in TABLES for board in ("live", "open")]
    paths += [f"/api/v1/{TABLES[0]}?period=today&around={players[1]}"]
    public = [member.get(path).json() for path in paths]
    outsider = new_player("outsider")
    run(outsider, challenges[0], ms=5000)
    assert [member.get(f"{path}&{narrowed}").json() for path in paths] == public
    assert {program_of(outsider).get(f"{path}&{narrowed}").status_code for path in paths} == {404}
    for path in ("/leaderboard/", "/puzzles/three/leaderboard/"):
        page = year.browser.get(f"{path}?{narrowed}").text
        assert (players[0].username in page, "outsider" in page, "live_board" in page) == (True, False, False)
        assert browser_of(outsider).get(f"{path}?{narrowed}").status_code == 404
