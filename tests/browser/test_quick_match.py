import re

from playwright.sync_api import expect

from tests.browser.playing import PHONE, press, quick_match, wait_for_go
from tests.factories import solution

FIVE = solution({"disks": 5})


def resign(*pages):
    for page in pages:
        page.get_by_role("button", name="Resign").click()
    for page in pages:
        expect(page.locator("#phase")).to_contain_text("is over")


def test_a_banner_leads_back_to_a_race_and_leaving_withdraws_a_rematch_offer(server, new_page):
    clients = [server.client().signed_up() for _ in range(2)]
    leaver, stayer = pages = [new_page(clients[0]), new_page(clients[1], **PHONE)]
    quick_match(pages)
    address = leaver.url
    leaver.goto("/learn/")
    expect(leaver.locator("#own-race")).to_be_in_viewport()
    leaver.get_by_role("link", name="Go to it").click()
    wait_for_go(leaver)
    expect(leaver.locator("#own-race")).to_be_hidden()
    for page in pages:
        press(page, FIVE)

    expect(leaver.locator("#phase")).to_contain_text("is over")
    leaver.get_by_role("button", name="Rematch").dblclick()
    expect(stayer.locator("#rematch-news")).to_have_text(f"Rematch offered by {clients[0].name}.")
    expect(stayer.get_by_role("button", name="Accept the rematch")).to_be_in_viewport()
    expect(stayer).to_have_title(re.compile(r"^Rematch\?"))
    leaver.goto("/learn/")
    expect(stayer.locator("#rematch-news")).to_have_text("Nobody is left here for a rematch.")
    stayer.keyboard.press("r")
    leaver.goto(address)
    expect(stayer.get_by_role("button", name="Rematch", exact=True)).to_be_visible()
    expect(leaver.locator("#phase")).to_have_text("Round 1 is over.")

    # A tab that was opened after the offer hears that it was taken up.
    leaver.get_by_role("button", name="Rematch").click()
    expect(leaver.locator("#rematch-news")).to_contain_text("Waiting for")
    other_tab = leaver.context.new_page()
    other_tab.goto("/learn/")
    stayer.get_by_role("button", name="Accept the rematch").click()
    expect(other_tab.locator("#own-race")).to_be_visible()
    wait_for_go(leaver)
    resign(*pages)
    expect(other_tab.locator("#own-race")).to_be_hidden()


def test_guests_race_unrated_and_find_a_new_rival_in_place(server, new_page):
    first, second = pages = [new_page(server), new_page(server)]
    quick_match(pages)
    resign(*pages)
    expect(first.locator("#race-notes")).to_have_text("This race is unrated, because guests have no rating.")
    old_address = first.url

    first.get_by_role("button", name="New rival").click()
    expect(first.get_by_text("Looking for a rival…")).to_be_visible()
    expect(second.locator("#rematch-news")).to_contain_text("Nobody is left")
    other_tab = first.context.new_page()
    other_tab.goto("/races/#classic-7")
    expect(second.get_by_role("button", name="Rematch")).to_be_visible()
    expect(first.locator("#queue-note")).to_contain_text("This page has left the queue")
    other_tab.close()

    for page in pages:
        page.get_by_role("button", name="New rival").click()
    for page in pages:
        wait_for_go(page)
        expect(page.locator("#results-card")).to_be_hidden()
        expect(page.locator("#own-race")).to_be_hidden()
    assert first.url == second.url != old_address
    press(first, FIVE)
    expect(first.locator("#results")).to_contain_text("31 (par)")
    second.get_by_role("button", name="Resign").click()
    first.go_back()
    expect(first.locator("#results tr")).to_contain_text(["Resigned", "Resigned"])


def test_the_lobby_tells_a_guest_and_a_first_tab_the_truth(server, new_page):
    member = server.client().signed_up()
    first, guest = new_page(member), new_page(server, **PHONE)
    first.goto("/races/")
    expect(first.locator("#quick-match")).to_contain_text("Rated, against other signed-in players")
    first.locator("[data-pool=four-towers]").dblclick()
    guest.goto("/")
    expect(guest.locator("[data-pool=four-towers]")).to_contain_text(f"Sign in to race {member.name}")
    expect(guest.locator("#quick-match")).to_contain_text("Unrated, against other guests")
    expect(guest.locator("main")).not_to_contain_text("Rated")
    expect(first.locator("#seeking")).to_be_visible()

    second = first.context.new_page()
    second.goto("/races/#classic-7")
    expect(guest.locator("[data-pool=classic-7]")).to_contain_text(member.name)
    second.close()
    expect(first.locator("#seeking")).to_be_hidden()
    expect(first.locator("#lobby-note")).to_contain_text("This page has left the queue")
    expect(first.locator("[data-pool][aria-pressed=true]")).to_have_count(0)
    expect(first.locator("#quick-match")).not_to_contain_text(member.name)


def test_a_spectator_of_a_dealt_start_sees_no_boards_until_the_end(server, new_page):
    pages, spectator = [new_page(server.client().signed_up()) for _ in range(2)], new_page(server)
    quick_match(pages, "scramble")
    spectator.goto(pages[0].url)
    expect(spectator.locator("#phase")).to_contain_text("so that nobody can copy")
    expect(spectator.locator("[data-seat]")).to_contain_text(["to go"] * 2)
    expect(spectator.locator("main svg:visible")).to_have_count(0)
    resign(*pages)
    expect(spectator.locator("[data-seat] svg")).to_have_count(2)
