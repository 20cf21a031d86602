import re

from playwright.sync_api import expect

from tests.browser.playing import PHONE, enter_room, press, seat_guest, tower, wait_for_go
from tests.factories import solution

THREE = solution({"disks": 3})


def row(host, name):
    return host.locator("#members li", has_text=name)


def test_the_host_removes_one_player_benches_another_and_lets_them_back(server, new_page, connect):
    teacher = server.client().as_guest()
    code = teacher.open_room("classic-3")
    host = enter_room(new_page, teacher, code)
    ada = enter_room(new_page, server, code, "Ada", **PHONE)
    bo = seat_guest(server, connect, code, "Bo")
    expect(row(host, "Bo")).to_be_visible()
    host.keyboard.press("r")
    wait_for_go(ada), wait_for_go(host)
    press(ada, THREE), bo.finish(), press(host, THREE)
    expect(host.locator("#standings")).to_contain_text("Ada")
    expect(host.locator("#prompt")).to_be_in_viewport()  # The invitation is back, and has not pushed it away.

    # Slow enough for the list to be redrawn between the two clicks.
    host.get_by_role("button", name="Remove Ada").dblclick(delay=150)
    expect(ada.get_by_text("The host has removed you")).to_be_in_viewport()
    expect(host.locator("#members-heading")).to_have_text("Players: 2 of 50")
    expect(host.locator("#standings tr")).to_have_count(2)
    expect(host.locator("#standings")).not_to_contain_text("Ada")
    ada.reload()
    expect(ada.get_by_text("The host has removed you")).to_be_visible()
    expect(ada.locator("#join")).to_be_hidden()
    host.get_by_role("button", name="Let back in: Ada").click()
    expect(ada.get_by_text("The host has removed you")).to_be_hidden()
    expect(host.locator("#standings")).to_contain_text("Ada")

    # The room changes between the press and the release.
    host.get_by_role("button", name="Bench Ada").hover()
    host.mouse.down()
    bo.send("ready", ready=True)
    expect(row(host, "Bo")).to_contain_text("ready")
    host.mouse.up()
    expect(ada.get_by_text("sitting out")).to_be_visible()
    host.get_by_role("button", name="Start the next round").click()
    expect(ada.locator("#watched [data-seat]")).to_have_count(2)
    expect(ada.locator("#board")).to_be_hidden()
    host.get_by_role("button", name="Let play: Ada").click()
    expect(ada.get_by_text("You play from the next round.")).to_be_visible()
    host.get_by_role("button", name="End the race now").click()
    host.get_by_role("button", name="Start the next round").click()
    wait_for_go(ada)
    expect(ada.locator("#moves")).to_have_text("0")


def test_a_new_puzzle_brings_its_title_par_and_board_and_replays_keep_nicknames(server, new_page):
    teacher = server.client().as_guest()
    code = teacher.open_room("classic-3")
    host = enter_room(new_page, teacher, code, **PHONE)
    pupil = enter_room(new_page, server, code, "<i>Ada</i>")
    host.get_by_role("button", name="Start the race").click()
    for page in (pupil, host):
        wait_for_go(page)
        press(page, THREE)
        expect(page.locator("tr.me")).to_contain_text("7 (par)")

    def shows_five_disks(page):
        expect(page.locator("#title")).to_have_text("Classic 5")
        expect(page.locator("#par")).to_have_text("31")
        expect(tower(page, 1)).to_have_attribute("aria-label", re.compile("5, 4, 3, 2, 1"))
        expect(page.locator("#results-heading")).to_have_text("Round 1: Classic 3")

    host.locator("#puzzle").select_option("classic-5")
    shows_five_disks(host), shows_five_disks(pupil)
    pupil.reload()
    shows_five_disks(pupil)

    pupil.get_by_role("link", name="Replay side by side").click()
    expect(pupil.locator(".halves h2")).to_have_text(["<i>Ada</i>", "Host"])
