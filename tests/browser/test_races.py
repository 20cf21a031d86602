import re

from playwright.sync_api import expect

from tests.browser.playing import PHONE, press, wait_for_go
from tests.factories import solution

THREE, FIVE = solution({"disks": 3}), solution({"disks": 5})


def test_a_teacher_runs_a_race_for_three_browsers(server, new_page):
    teacher = new_page(server)
    teacher.goto("/races/")
    teacher.locator("#friends select").select_option("classic-3")
    opened = []
    teacher.on("request", lambda request: request.method == "POST" and opened.append(request.url))
    teacher.get_by_role("button", name="Open a room").dblclick()
    teacher.get_by_label("Watch without playing").check()
    expect(teacher.locator("#members")).to_contain_text("watching")
    assert len(opened) == 1
    projector = teacher.context.new_page()
    projector.goto(teacher.get_by_role("link", name="Projector view").evaluate("(link) => link.href"))
    assert projector.locator(".invite img").evaluate(
        "async (image) => (await image.decode(), image.complete)"
    )
    pupils = [new_page(server), new_page(server, **PHONE), new_page(server)]
    for pupil, name in zip(pupils, ("Ada", "<b>Bo</b>", "Cy"), strict=True):
        pupil.goto("/races/")
        pupil.get_by_label("Room or event code").fill(projector.locator(".code").text_content().lower())
        pupil.keyboard.press("Enter")
        pupil.get_by_label("Your nickname").fill(name)
        pupil.get_by_role("button", name="Join the race").click()
        expect(teacher.locator("#members")).to_contain_text(f"{name} guest")
    projector.keyboard.press("r")
    for pupil in pupils:
        wait_for_go(pupil)

    press(pupils[0], THREE[:3])
    expect(teacher.locator("[data-seat]").first).to_contain_text("4 to go")
    expect(projector.locator(".lane").first).to_have_text("Ada4 to go")
    expect(pupils[1].locator("[data-seat] svg").first).to_have_attribute(
        "aria-label", re.compile("Tower 2: 2, 1")
    )
    pupils[0].reload()
    wait_for_go(pupils[0])
    pupils[1].context.set_offline(True)
    expect(pupils[1].locator("#health")).to_contain_text("Reconnecting")
    press(pupils[1], THREE), press(pupils[0], THREE[3:])
    expect(pupils[0].locator("#results")).to_contain_text("7 (par)")
    pupils[1].context.set_offline(False)
    pupils[2].get_by_role("button", name="Resign").click()
    expect(teacher.locator("#results tr")).to_contain_text(["1Ada", "2<b>Bo</b>", "Resigned"])
    expect(teacher.locator("#standings tr").first).to_have_text("1Ada guest3")

    teacher.get_by_role("link", name="Replay side by side").click()
    expect(teacher.locator("#count-1")).to_have_text("Move 0 of 7")
    teacher.get_by_label("Speed").select_option("16")
    teacher.get_by_role("button", name="Play").click()
    expect(teacher.locator("[id^=count-]")).to_have_text(["Move 7 of 7"] * 2)
    expect(projector.locator("#heading")).to_contain_text("Standings after round 1")


def test_quick_match_a_rating_and_a_one_key_rematch(server, new_page):
    clients = [server.client().signed_up() for _ in range(2)]
    pages, visitor = [new_page(client) for client in clients], new_page(server)
    visitor.goto("/")
    for page in pages:
        page.goto("/")
        page.locator("[data-pool=classic-5]").click()
        if page is pages[0]:
            expect(visitor.locator("[data-pool=classic-5]")).to_contain_text(clients[0].name)
    expect(visitor.locator("#race-list")).to_contain_text(clients[1].name)
    for page in pages:
        wait_for_go(page)
    expect(pages[0].locator("[data-seat] svg")).to_have_count(0)
    press(pages[0], FIVE)
    expect(pages[0].locator("[data-seat] svg")).to_have_count(1)
    press(pages[1], FIVE)
    expect(pages[0].locator("tr.me [data-rating]")).to_contain_text("(+")
    for page in pages:
        expect(page.locator("#ready")).to_be_visible()
        page.keyboard.press("r")
    expect(pages[1].locator("#phase")).to_contain_text("Round 2, rated")
    expect(pages[1].locator("#moves")).to_have_text("0")


def test_someone_waiting_alone_can_race_a_pacer(server, new_page):
    page = new_page(server)
    page.goto("/")
    page.locator("[data-pool=scramble]").click()
    expect(page.locator("[data-pool=scramble]")).to_contain_text("Waiting: Guest")
    page.get_by_role("button", name="Race a computer pacer instead").click()
    expect(page.locator("[data-seat]")).to_contain_text("Steady pacer computer")
    wait_for_go(page)
