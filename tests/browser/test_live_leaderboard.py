from playwright.sync_api import expect

from games.hanoi.moves import write_log
from tests.browser.playing import PHONE, press, wait_for_go
from tests.factories import solution

_FILL = """
from games.accounts.models import Player
from games.play.models import Submission
from tests.factories import new_challenge, new_player, run, upload
challenge = new_challenge(slug="watched")
for n in range(26):
    run(Player.objects.create_user(f"watched-{n}"), challenge, ms=10)
upload(new_player("watched-bot", is_bot=True), challenge)
Player.objects.filter(username="watched-0").update(username="<i>watched")
Submission.objects.filter(player__username="watched-1").update(is_live=False)
"""
# Markup with no regard to the space between tags or the order of attributes.
_DESCRIBE = """(ids) => {
  const describe = (node) => node instanceof Element
    ? [node.tagName, [...node.attributes].map((a) => `${a.name}=${a.value}`).sort(), children(node)]
    : node.textContent.trim();
  const children = (node) => (node.normalize(), [...node.childNodes].map(describe).filter(Boolean));
  return ids.map((id) => document.getElementById(id)).filter(Boolean).map(children);
}"""


def assert_drawn_as_served(page):
    """The script and the server each draw a leaderboard, and must agree."""
    parts = ["par", "entries", "records"]
    fresh = page.context.new_page()
    fresh.route("**/*.js", lambda route: route.abort())
    fresh.goto(page.url)
    assert page.evaluate(_DESCRIBE, parts) == fresh.evaluate(_DESCRIBE, parts)
    fresh.close()


def test_pages_follow_results_without_fetching(server, new_page):
    server.shell(_FILL)

    def hand_in(client, wasted=0):
        assert client.program().submit("watched", write_log(solution({"disks": 3}, wasted))).status == 201

    player = server.client().signed_up()
    hand_in(player, wasted=2)
    paths = ["?board=open", "leaderboard/?board=open&period=today", "leaderboard/?board=open&page=2"]
    pages, fetched = [new_page(player, **PHONE) for _ in paths], []
    for page, path in zip(pages, paths, strict=True):
        page.goto(f"/puzzles/watched/{path}")
        page.on("request", lambda request: fetched.append(request.url))
        expect(page.locator("tr.me .rank")).to_have_text("28")
    hand_in(server.client().signed_up())
    for page in pages:
        expect(page.locator("tr.me .rank")).to_have_text("29")
        assert_drawn_as_served(page)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    expect(pages[0].locator("#entries")).to_contain_text("<i>watched")
    expect(pages[0].locator("#entries .badge")).to_have_text(["program", "bot"])
    assert [url for url in fetched if "/static/" not in url] == []

    pages[0].context.set_offline(True)
    hand_in(server.client().signed_up())
    expect(pages[1].locator("tr.me .rank")).to_have_text("30")
    pages[0].context.set_offline(False)
    expect(pages[0].locator("tr.me .rank")).to_have_text("30")

    visitor = new_page(server)
    visitor.goto("/puzzles/watched/#play")
    wait_for_go(visitor)
    press(visitor, solution({"disks": 3}, wasted=1))
    expect(visitor.locator("#entries")).to_contain_text("Where you would stand")
    expect(visitor.locator("tr.me .rank")).to_have_text("27")
    assert_drawn_as_served(visitor)
