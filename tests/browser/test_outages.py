import re
import signal

from playwright.sync_api import expect

from tests.browser.playing import cut_off, enter_room, press, quick_match, wait_for_go
from tests.factories import solution

THREE, FIVE = solution({"disks": 3}), solution({"disks": 5})


def test_solo_moves_made_while_reconnecting_survive_a_reload(server, new_page):
    page = new_page(server)
    page.goto("/puzzles/classic-3/#play")
    wait_for_go(page)
    press(page, THREE[:2])
    cut_off(page)
    expect(page.locator("#health")).to_contain_text("Keep playing")
    press(page, THREE[2:5])
    page.reload()
    expect(page.locator("#moves")).to_have_text("5")
    cut_off(page)
    press(page, THREE[5:])
    expect(page.locator(".board .note")).to_contain_text("The clock runs until your moves reach the server")
    page.route("**/?card", lambda route: route.abort(), times=1)
    page.reload()
    expect(page.locator(".board .note")).to_contain_text(re.compile("Solved in 7 moves.*You finished at 0:"))
    expect(page.locator("#result")).to_contain_text("Solved in 7 moves")
    page.get_by_role("button", name="Load it again").click()
    expect(page.locator("#result")).to_contain_text("Solved at par")
    assert page.evaluate("Object.keys(localStorage).filter((key) => key.startsWith('moves'))") == []


def test_a_race_finished_while_reconnecting_counts_after_a_reload(server, new_page):
    host = server.client().as_guest()
    page = enter_room(new_page, host, host.open_room("classic-3"))
    cut_off(page)
    expect(page.locator("#health")).to_have_text("Reconnecting…")  # There is nothing to play yet.
    page.reload()
    page.get_by_role("button", name="Start the race").click()
    wait_for_go(page)
    cut_off(page)
    press(page, THREE)
    page.reload()
    expect(page.locator("#results")).to_contain_text("7 (par)")


def test_the_page_says_why_a_place_is_shared_and_the_race_unrated(new_server, new_page):
    server = new_server()
    pages = [new_page(server.client().signed_up()) for _ in range(2)]
    quick_match(pages)
    expect(pages[0].locator("#phase")).to_contain_text("Round 1, rated")
    server.stop(signal.SIGKILL)
    for page in pages:
        expect(page.locator("#health")).to_contain_text("Reconnecting")
        press(page, FIVE)
    server.start()
    for page in pages:
        expect(page.locator("#results .rank")).to_have_text(["1", "1"])
        expect(page.locator("#race-notes")).to_contain_text(
            "their order can't be known and they share a place"
        )
        expect(page.locator("#race-notes")).to_contain_text("unrated, because the server restarted")
        expect(page.locator("[data-rating]")).to_have_count(0)
