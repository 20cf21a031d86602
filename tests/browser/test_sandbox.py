import re

import pytest
from playwright.sync_api import expect

from games.hanoi import Puzzle
from tests.browser.playing import note, press, tower
from tests.cases import cases
from tests.factories import solution


@pytest.fixture
def page(server, new_page):
    return new_page(server)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_play_undo_redo_hint_and_export(page):
    page.goto("/sandbox/?disks=2")
    expect(page.locator("#minimum")).to_have_text("3")
    page.keyboard.type("13uyu")
    expect(page.locator("#moves")).to_have_text("0")
    page.keyboard.type("13h")
    expect(note(page)).to_have_text("Move from tower 3 to tower 2. 3 to go.")
    press(page, [(3, 2), (1, 3), (2, 3)])
    expect(note(page)).to_have_text("Solved in 4 moves, 1 more than the minimum.")
    page.get_by_text("Move log").click()
    expect(page.locator("#log")).to_have_text("1-3, 3-2, 1-3, 2-3")
    with page.expect_download() as download:
        button(page, "Download").click()
    assert download.value.path().read_text() == "1-3\n3-2\n1-3\n2-3\n"


def test_settings_redraw_refuse_mend_and_reach_the_url(page):
    page.goto("/sandbox/")
    page.get_by_text("Every setting").click()
    expect(page.get_by_label("Top shade")).to_be_hidden()
    button(page, "Magnetic").click()
    expect(page.get_by_label("Top shade")).to_be_visible()
    page.get_by_label("Stacks share all towers").check()
    expect(page.locator("#refusal")).to_contain_text("Set stacks to 2 or more")
    page.get_by_role("button", name="Mend it").click()
    expect(page).to_have_url(re.compile("stacks=2&antwerp=true"))
    button(page, "Scramble").click()
    expect(page).to_have_url(re.compile(r"\?disks=5&start="))
    button(page, "Classic").click()
    page.get_by_label("Disks", exact=True).fill("100")
    page.get_by_label("Towers", exact=True).fill("25")
    expect(page.locator(".tower")).to_have_count(25)
    button(page, "Choose star towers").click()
    tower(page, 12).click()
    expect(page).to_have_url(re.compile(r"disks=100&towers=25&stars=\[12\]"))
    page.reload()
    page.keyboard.press("1")
    for key in ["ArrowRight"] * 12 + ["Enter"]:
        page.keyboard.press(key)
    expect(tower(page, 12)).to_have_attribute("aria-label", "Tower 12: 1.")


def test_an_impasse_and_an_unsolvable_start(page):
    page.goto("/sandbox/?disks=3&shades=2&change=1&restriction=no_different_shade&start=[[3],[2],[1]]")
    expect(note(page)).to_contain_text("Impasse")
    expect(page.locator("#basis")).to_have_text("unsolvable")


def test_links_of_the_2011_page(page):
    first, second = cases("urls-2011")[-2:]
    page.goto("/sandbox/?" + first["url"].partition("?")[2])
    expect(page).to_have_url(re.compile(re.escape(Puzzle.from_config(first["config"]).to_query()) + "$"))
    page.get_by_label("Open a link").fill(second["url"])
    expect(page).to_have_url(re.compile(re.escape(Puzzle.from_config(second["config"]).to_query()) + "$"))
    button(page, "Play it ranked").click()
    expect(page).to_have_url(re.compile("/puzzles/custom-"))


def test_watching_steps_goes_on_from_here_and_follows_the_mode(page):
    page.goto("/sandbox/?disks=2")
    page.keyboard.type("13")
    button(page, "Step").click()
    expect(tower(page, 2)).to_have_attribute("aria-label", "Tower 2: 1.")
    page.get_by_label("Delay").fill("0")
    button(page, "Start").click()
    expect(note(page)).to_contain_text("Solved in 4 moves")
    page.get_by_label("At the end").select_option("Increase")
    button(page, "Start").click()
    expect(page.locator("#name")).to_have_text("Classic, 4 disks")
    button(page, "Stop").click()
    page.goto("/sandbox/?disks=64")
    page.get_by_label("Delay").fill("0")
    button(page, "Start").click()
    expect(page.locator("#minimum")).to_have_text(f"{2**64 - 1:,}")
    expect(page.locator("#moves")).to_have_text(re.compile(r"\d\d,\d{3}"))


def test_imported_moves_run_and_stop_at_an_illegal_one(page):
    page.goto("/sandbox/?disks=3")
    page.get_by_label("Delay").fill("10")
    page.get_by_text("Import moves").click()
    for log, place, words in (
        ("A to C\nA to", "#import-problem", "Line 2"),
        ("AC AB AB", ".note", "Move 3 (line 1) is illegal"),
    ):
        page.get_by_label("Paste moves").fill(log)
        button(page, "Run them").click()
        expect(page.locator(place)).to_contain_text(words)
    expect(page.locator("#moves")).to_have_text("2")


def test_the_hand_method_is_the_recursive_solution(page):
    page.goto("/learn/by-hand/")
    by_hand = page.evaluate(
        """async () => {
          const here = document.querySelector("script[src*=by-hand]").src;
          const { handMove } = await import(new URL("hand_method.js", here));
          const { applyMove, isSolved } = await import(new URL("../play/rules.js", here));
          return Object.values(JSON.parse(document.getElementById("lesson").textContent).games).map(({ spec }) => {
            const moves = [];
            while (!isSolved(spec, spec.start) && moves.length < 99) {
              moves.push(handMove(spec, spec.start, moves.length));
              applyMove(spec, spec.start, ...moves.at(-1));
            }
            return moves;
          });
        }"""
    )
    assert [list(map(tuple, moves)) for moves in by_hand] == [solution({"disks": n}) for n in (3, 4, 5, 6)]
    press(page, [(1, 3)])
    expect(note(page)).to_contain_text("always goes right")
    press(page, solution({"disks": 4}))
    expect(page.locator("#guide")).to_contain_text("Solved in 15")


def test_the_other_lessons(page):
    page.goto("/learn/rules/")
    press(page, [(1, 2), *solution({"disks": 3})])
    expect(page.locator("#guide")).to_contain_text("Solved in 7")
    page.goto("/learn/recursion/")
    button(page, "Next move").click(click_count=3)
    expect(page.locator("#call")).to_have_text("move(3, 1→3) › move(2, 1→2) › move(1, 3→2) carries disk 1.")
    page.goto("/learn/counting/")
    expect(page.locator("#answer")).to_contain_text("585 billion years")
    page.goto("/learn/more-towers/")
    page.locator("#parked").fill("4")
    expect(page.locator("#sum")).to_contain_text("33 moves. No split does better")
