"""The play page's weight, and how soon a key press is drawn."""

from playwright.sync_api import sync_playwright

from games.hanoi import Puzzle, solve
from tests.harness.browser import launch
from tests.harness.server import Server

from .report import figure

# After the page's own listener has had the key, look at the disks in the frame that follows.
_WATCH = """() => {
  const picture = () => [...document.querySelectorAll("#board .disk")].map((disk) => disk.style.transform).join();
  window.drawn = [];
  let before;
  addEventListener("keydown", () => (before = picture()), true);
  addEventListener("keydown", () => requestAnimationFrame(() => window.drawn.push(picture() !== before)));
}"""
_BYTES = """() => ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type))
  .reduce((sum, entry) => sum + entry.transferSize, 0)"""


def page() -> None:
    with Server(countdown_seconds=0).prepared() as server, sync_playwright() as playwright:
        tab = launch(playwright).new_page()
        tab.goto(f"{server.url}/puzzles/classic-6/#play")
        tab.wait_for_selector("[data-voice]:has-text('Go.')")
        figure("play page, first visit", tab.evaluate(_BYTES) / 1000, "KB", "<", 100)
        tab.evaluate(_WATCH)
        for move in solve(Puzzle.from_config({"disks": 6})).moves():
            for tower in move:
                tab.keyboard.press(str(tower))
                tab.wait_for_timeout(50)
        drawn = tab.evaluate("window.drawn")
        figure(f"of {len(drawn)} key presses, not drawn by the next frame", drawn.count(False), "", "==", 0)
