"""An organiser's pages, series, seeded knockouts, and entrants whose accounts change."""

import io
import json
import zipfile
from datetime import UTC, datetime, timedelta

import pytest

from games.events import clockwork, entering, organising, showing
from games.events.models import Event
from games.races.models import Rating
from hanoi_site import player_changes
from leaderboard.rebuild import rebuild
from tests.events.making import (
    SCRAMBLE,
    entered,
    fresh,
    hand_in,
    new_event,
    pass_time,
    races_under_way,
    table,
    tick,
)
from tests.factories import browser_of, new_challenge, new_player, play_out, private_race, shown

pytestmark = pytest.mark.django_db(transaction=True)

FORM = {
    "title": "Week 1",
    "starts_at": "2100-07-01T09:00",
    "ends_at": "2100-07-08T09:00",
    "zone": "Asia/Tokyo",
    "audience": "unlisted",
    "mode": "open",
    "entrants": "30",
    "choice": ["disks=5&random=true", ""],
    "link": ["", '{"disks": 4, "towers": 4}'],
    "points": ["10", "20"],
}


def test_the_form_makes_edits_and_copies_an_event():
    page = browser_of(new_player())
    refused = page.post("/events/new/", FORM | {"entrants": "120"})
    assert (refused.status_code, "30, for 120 entrants" in refused.text, "Week 1" in refused.text) == (
        422,
        True,
        True,
    )
    assert page.post("/events/new/", FORM | {"zone": "../x"}).status_code == 422
    address = page.post("/events/new/", FORM).url
    event = Event.objects.get()
    assert event.starts_at == datetime(2100, 7, 1, tzinfo=UTC)
    assert list(event.problems.values_list("par", "points", "start_count")) == [(31, 10, 30), (9, 20, 0)]
    entered(event)
    one_problem = FORM | {"choice": ["disks=6&random=true"], "link": [""], "points": ["5"]}
    assert page.post(f"{address}edit/", one_problem).status_code == 302
    assert "par 63, 5 points" in page.get(f"{address}manage/").text
    copy = page.get(f"/events/new/?copy={event.code}").context["form"]
    assert (copy.initial["title"], copy.rows[0]["choice"], copy.event.pk) == (
        "Week 1",
        "disks=6&random=true",
        None,
    )


def test_a_form_left_open_past_the_start_changes_no_problem():
    event = new_event(mode="open")
    ends_at = f"{event.ends_at:%Y-%m-%dT%H:%M}"
    page, address = browser_of(event.organiser), f"/events/{event.code}/edit/"
    assert (
        "puzzles and rules are fixed" in page.post(address, FORM | {"ends_at": ends_at, "zone": "UTC"}).text
    )
    page.post(address, {"title": "Renamed", "audience": "public", "ends_at": ends_at, "zone": "UTC"})
    assert (fresh(event).title, fresh(event).ends_at, event.problems.count()) == ("Renamed", event.ends_at, 1)
    assert "Renamed" in browser_of(None).get("/events/").text


def test_a_series_announces_its_next_event_once_and_skips_what_it_missed():
    event = new_event("arena", [SCRAMBLE], starts_in=5, visibility="public")
    curator = browser_of(new_player(is_staff=True, is_superuser=True))
    curator.post(
        f"/events/{event.code}/curate/", {"is_listed": "on", "is_featured": "on", "repeats": "daily"}
    )
    clockwork.keep_times()
    assert Event.objects.count() == 1
    pass_time(event, days=3, minutes=10)
    clockwork.keep_times(), clockwork.keep_times()
    curator.post(
        f"/events/{event.code}/curate/", {"is_listed": "on", "is_featured": "on", "repeats": "daily"}
    )
    clockwork.keep_times()
    first, second = Event.objects.order_by("pk")
    assert second.starts_at - first.starts_at == timedelta(days=4)
    assert (first.repeats, second.repeats, second.is_featured, second.problems.count()) == (
        "",
        "daily",
        True,
        1,
    )


def test_a_knockout_is_seeded_by_rating_or_from_a_contest_or_a_room():
    knockout = new_event("knockout")
    weak, unrated, strong = entered(knockout, 3)
    for entry, mu in ((weak, 10), (strong, 40)):
        Rating.objects.create(player=entry.player, pool="scramble", mu=mu, sigma=1, races=1)
    tick(knockout)
    assert list(knockout.entries.order_by("seed")) == [strong, unrated, weak]
    assert browser_of(new_player()).post(knockout.get_absolute_url(), {"action": "join"}).status_code == 403

    event = new_event(mode="open")
    entries = entered(event, 3)
    for wasted, entry in enumerate(reversed(entries)):
        hand_in(entry, wasted=wasted)
    page, asked = browser_of(event.organiser), {"action": "knockout", "top": 2}
    assert page.post(f"/events/{event.code}/manage/", asked).status_code == 409
    organising.end_now(event.pk)
    assert len({page.post(f"/events/{event.code}/manage/", asked).url for _ in range(2)}) == 1
    sequel = event.sequels.get()
    organising.start_now(sequel.pk), tick(sequel)
    assert [entry.player for entry in sequel.entries.order_by("seed")] == [
        entries[2].player,
        entries[1].player,
    ]

    players = [new_player() for _ in range(3)]
    room, attempts = private_race(new_challenge(), *players)
    for n, attempt in enumerate(reversed(attempts)):
        play_out(attempt, ms=9000 + n)
    assert browser_of(players[1]).post(f"/race/{room.code}/knockout/", {"top": 2}).status_code == 403
    browser_of(players[0]).post(f"/race/{room.code}/knockout/", {"top": 2})
    seeded = Event.objects.get(code=shown(room.pk)["sequel"])
    assert [entry.player for entry in seeded.entries.order_by("number")] == [players[2], players[1]]


def test_nobody_forfeits_just_after_an_outage_and_a_no_show_does_later():
    event = new_event("knockout", no_show_seconds=30)
    here, missing = entered(event, 2)
    event.entries.filter(pk=missing.pk).update(seen_at=None)
    tick(event, seconds=20)
    assert "Waiting for" in browser_of(None).get(event.get_absolute_url()).text
    pass_time(event, seconds=20), clockwork.tick(may_forfeit=False), clockwork.tick(may_forfeit=False)
    assert fresh(event).state == "on"
    tick(event)
    assert (table(event), races_under_way(event)) == ({here.pk: (1, 1), missing.pk: (2, 0)}, [])


def test_a_guest_keeps_their_entry_on_signing_in_and_a_nickname_is_theirs_alone():
    event, guest, player = (
        new_event(mode="open", allows_guests=True),
        new_player(is_guest=True),
        new_player("ada"),
    )
    entry = entering.join(guest, event.pk, "=Gus")
    assert (
        "has that name"
        in browser_of(None).post(event.get_absolute_url(), {"action": "join", "nickname": "=gus"}).text
    )
    hand_in(entry), player_changes.merge_guest(guest, player)
    assert (str(event.entries.get()), table(event)) == ("ada", {entry.pk: (1, 100)})


def test_a_ban_a_download_and_a_deletion_cover_events():
    event = new_event(puzzles=[SCRAMBLE], mode="open")
    first, second = entered(event, 2)
    hand_in(first), hand_in(second), organising.end_now(event.pk)
    player = first.player
    for is_active, ranks in ((False, [None, 1]), (True, [1, 2])):
        player.is_active = is_active
        player_changes.save_player(player)
        assert [table(event)[entry.pk][0] for entry in (first, second)] == ranks
    archive = zipfile.ZipFile(io.BytesIO(browser_of(player).get("/account/data/").getvalue()))
    (own,) = json.loads(archive.read("account.json"))["entries"]
    assert (own["event"], own["points"], len(own["deals"])) == (event.code, 100, 1)
    before = table(event)
    player_changes.delete_player(player), player_changes.delete_player(event.organiser)
    page = browser_of(None).get(event.get_absolute_url()).text
    assert (player.username in page, "Anonymous" in page, table(event)) == (False, True, before)
    assert rebuild(dry_run=True) == []


def test_open_pages_load_again_when_a_rule_changes():
    event = new_event(starts_in=10)
    before = showing.stamp_of(event, None)
    event.attempt_limit = 2
    assert showing.stamp_of(event, None) != before


def test_a_hidden_table_stays_off_the_organisers_projector():
    event = new_event(hides_table=True)
    name, page = entered(event)[0].player.username, browser_of(event.organiser)
    assert name in page.get(event.get_absolute_url()).text
    assert name not in page.get(f"{event.get_absolute_url()}projector/").text


def test_the_projector_lists_only_the_called_heats_of_a_large_bracket():
    event = new_event("knockout")
    entered(event, 18)
    tick(event)
    context = showing.projector_context(fresh(event))
    assert context["is_crowded"]
    assert [len(each.heats) for each in context["rounds"]] == [2, 6]


def test_a_contest_for_a_few_is_edited_and_copied_without_a_shortage_of_starts():
    event = new_event(puzzles=[SCRAMBLE], starts_in=10)
    page = browser_of(event.organiser)
    for address in (f"{event.get_absolute_url()}edit/", f"/events/new/?copy={event.code}"):
        assert 'name="entrants" value="14"' in page.get(address).text


def test_the_projector_drops_its_invitation_when_the_bracket_is_drawn():
    event = new_event("knockout")
    entered(event, 2)
    before = showing.stamp_of(event, None)
    clockwork.tick()
    assert showing.stamp_of(fresh(event), None) != before


def test_the_projector_stays_full_while_a_long_table_is_revealed():
    event = new_event(mode="open", freeze_minutes=600)
    entries = entered(event, 36)
    organising.end_now(event.pk)
    for lifted, last in ((0, 36), (5, 34)):
        for _ in range(lifted):
            organising.lift_freeze(event.pk, whole=False)
        rows = showing.projector_context(fresh(event))["rows"]
        assert [row.entry for row in rows] == entries[last - 30 : last]
