import json
import re
import signal

from playwright.sync_api import expect

from games.hanoi import Puzzle
from games.hanoi.describe import spec_of
from games.hanoi.moves import write_log
from tests.browser.playing import PHONE, note, press, tower, wait_for_go
from tests.cases import cases
from tests.factories import solution
from tests.harness.client import PASSWORD

FIVE, THREE = solution({"disks": 5}), solution({"disks": 3})


def test_from_the_front_page_to_a_million_moves_and_through_a_kill(new_server, new_page, tmp_path):
    server = new_server()
    page = new_page(server)
    page.goto("/")
    page.get_by_role("link", name="Go straight to five disks").click()
    wait_for_go(page)
    press(page, [FIVE[0], FIVE[0]])
    expect(note(page)).to_have_text("Disk 2 can't go on the smaller disk 1.")
    press(page, FIVE[1:10])
    expect(page.locator("#moves")).to_have_text("10")
    page.wait_for_timeout(300)
    page.reload()
    expect(page.locator("#moves")).to_have_text("10")

    server.stop(signal.SIGKILL)
    expect(page.locator("#health")).to_contain_text("Reconnecting")
    press(page, FIVE[10:])
    server.start()
    expect(page.locator("#result")).to_contain_text(
        re.compile(r"Solved at par.*Time0:\d\d.*Moves31 par 31.*#1", re.DOTALL)
    )

    page.get_by_role("link", name="Sign up to keep it").click()
    page.get_by_label("Name").fill("ada")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    (tmp_path / "moves.txt").write_text(write_log(solution({"disks": 20})))
    page.goto("/puzzles/classic-20/submit/")
    page.set_input_files("[name=file]", tmp_path / "moves.txt")
    page.get_by_role("button", name="Replay and rank it").click()
    expect(page.locator("main")).to_contain_text("Open rank#1")

    server.stop(signal.SIGKILL), server.start()
    page.goto("/puzzles/classic-5/")
    expect(page.locator("tr.me")).to_contain_text("ada")
    page.goto("/puzzles/classic-20/")
    page.get_by_role("link", name="1,048,575").click()
    expect(page.locator("#count-0")).to_have_text("Move 0 of 1,048,575")
    page.locator("#scrub").fill(str(2**19))
    expect(page.locator("#board-0 svg")).to_have_attribute(
        "aria-label", re.compile(r"Tower 1: empty.*Tower 3: 20\.$")
    )


def test_mouse_drag_touch_and_arrow_keys_each_finish_a_game(server, new_page):
    def by_arrows(page, source, target):
        for number in (source, target):
            while page.evaluate("document.activeElement.dataset.tower") != str(number):
                page.keyboard.press("ArrowRight")
            page.keyboard.press("Enter")

    ways = [
        ({}, lambda page, source, target: (tower(page, source).click(), tower(page, target).click())),
        ({}, lambda page, source, target: tower(page, source).drag_to(tower(page, target))),
        (PHONE, lambda page, source, target: (tower(page, source).tap(), tower(page, target).tap())),
        ({}, by_arrows),
    ]
    for options, move in ways:
        page = new_page(server, **options)
        page.goto("/puzzles/classic-3/#play")
        wait_for_go(page)
        for source, target in THREE:
            move(page, source, target)
        expect(page.locator("#result")).to_contain_text("Solved at par")
    page.keyboard.press("r")
    expect(page.locator("#moves")).to_have_text("0")


def test_a_game_can_be_finished_from_the_announcements_alone(server, new_page):
    page = new_page(server)
    page.goto("/puzzles/scramble-5/")
    page.get_by_role("button", name="Start", exact=True).press("Enter")
    voice = page.locator("[data-voice]")
    expect(voice).to_contain_text("Go.")
    goal = int(re.search(r"on tower (\d)", voice.text_content())[1])
    while towers := re.findall(r"Tower \d: ([^.]*)\.", voice.text_content()):
        start = [[int(size) for size in re.findall(r"\d+", tower)] for tower in towers]
        if len(start[goal - 1]) == 5:
            break
        press(page, solution({"disks": 5, "start": start})[:1])
    expect(voice).to_contain_text("Solved at par")


def test_the_browsers_rules_pass_the_walks(server, new_page):
    page, rows = new_page(server), cases("walks")
    page.goto("/sandbox/")
    walked = page.evaluate(
        """async (text) => {
          const rules = await import(new URL("../play/rules.js", document.querySelector("script[type=module]").src));
          return JSON.stringify(JSON.parse(text).map(({ spec, log }) => {
            const [position, found] = [spec.start, {}];
            for (const move of log.split(" ").filter(Boolean).map((move) => move.split("-").map(Number))) {
              if (rules.refusal(spec, position, ...move)) return null;
              rules.applyMove(spec, position, ...move);
            }
            for (let from = 1; from <= spec.towers; from++) for (let to = 1; to <= spec.towers; to++) {
              const code = rules.refusal(spec, position, from, to)?.code ?? "legal";
              if (from !== to) (found[code] ??= []).push(`${from}-${to}`);
            }
            return [position, found];
          }));
        }""",
        json.dumps([{"spec": spec_of(Puzzle.from_config(row["config"])), "log": row["log"]} for row in rows]),
    )
    for row, (position, found) in zip(rows, json.loads(walked), strict=True):
        expected = {
            code: set(moves.split())
            for code, moves in {"legal": row["legal"], **row["illegal"]}.items()
            if moves
        }
        assert (position, {code: set(moves) for code, moves in found.items()}) == (
            row["position"],
            expected,
        ), row


def test_a_curator_makes_a_challenge_with_a_start_placed_by_hand(server, new_page):
    admin = server.client()
    admin.form("/account/login/", username="admin", password=PASSWORD)
    page = new_page(admin)
    page.goto("/sandbox/?disks=4")
    page.get_by_role("link", name="Make it a challenge").click()
    expect(page.locator("#preview-par")).to_contain_text("Par 15, proven")
    page.get_by_label("Title").press_sequentially("By hand")
    page.get_by_label("Preset").select_option("Linear")
    expect(page.locator("#preview-par")).to_contain_text("Par 26, proven")
    tower(page, 1).click(), tower(page, 3).click()
    expect(page.locator("#preview-par")).to_contain_text("Par 24, proven")
    page.get_by_label("Published").check()
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".messagelist")).to_contain_text("was added")
    assert admin.get("/api/v1/puzzles/by-hand").json()["config"] == {
        "disks": 3,
        "restriction": "linear",
        "start": [[3, 2], [], [1]],
    }


def test_an_edit_in_mid_run_ends_it_and_leads_to_the_new_version(server, new_page):
    admin = server.client()
    admin.form("/account/login/", username="admin", password=PASSWORD)
    form = {"title": "Shifting", "slug": "shifting", "difficulty": 2, "points": 10, "published": "on"}
    admin.form("/admin/puzzles/challenge/add/", **form, disks=3)
    address = re.search(
        r"/admin/puzzles/challenge/\d+/change/",
        admin.get("/admin/puzzles/challenge/?q=shifting").body.decode(),
    )[0]
    playing, waiting = new_page(server), new_page(server)
    playing.goto("/puzzles/shifting/#play"), waiting.goto("/puzzles/shifting/")
    wait_for_go(playing)
    press(playing, THREE[:3])
    assert admin.form(address, **form, disks=4, towers=4).status == 302
    playing.get_by_role("button", name="See the new version").click()
    waiting.get_by_role("button", name="Start", exact=True).click()
    for page in (playing, waiting):
        expect(page.locator("main")).to_contain_text("Move the stack to tower 4.")
    wait_for_go(waiting)
    press(waiting, solution({"disks": 4, "towers": 4}))
    expect(waiting.locator("#result")).to_contain_text("Solved at par")
