import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.playing import PHONE

ROSTER = "Year 9\n\nStudent ID;First name;Last name\n" + "".join(
    f"{n:05};Zoë;Núñez {n}\n" for n in range(120)
)
SCORE = """
from datetime import timedelta
from django.utils import timezone
from games.groups.models import Group
group, now = Group.objects.get(code={code!r}), timezone.now()
end = now + timedelta(hours=1)
event = group.events.create(code=group.code, kind="contest", title="Week 1", starts_at=now, ends_at=end, closes_at=end)
problem = event.problems.create(number=1, title="Three", config=dict(disks=3), points=100, par=7)
entry = event.entries.create(player=group.roster.first().player, number=0, ends_at=end, score=77_778)
entry.trials.create(problem=problem, solved_at=now)
"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def assert_fits(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_from_a_roster_to_a_grade_sheet(server, new_page):
    teacher = new_page(server.client().signed_up(), **PHONE)
    teacher.goto("/groups/")
    teacher.get_by_label("Name of the class or club").fill("Year 9")
    press(teacher, "Make the group")
    expect(teacher.locator("#join-code")).to_be_visible()
    code = teacher.url.split("/")[-2]
    violations = Axe().run(teacher).response["violations"]
    assert [each["id"] for each in violations if each["impact"] in ("serious", "critical")] == []

    teacher.get_by_role("link", name="Roster").click()
    file = {"name": "class.csv", "mimeType": "text/csv", "buffer": ROSTER.encode("cp1252")}
    teacher.get_by_label("CSV file").set_input_files(file)
    press(teacher, "Preview")
    expect(teacher.locator("tbody tr")).to_have_count(120)
    assert_fits(teacher)
    press(teacher, "Save the roster")
    teacher.get_by_role("button", name="Make 120 accounts").dblclick()
    expect(teacher.locator(".sign-in-cards li")).to_have_count(120)
    assert_fits(teacher)
    card = teacher.locator(".sign-in-cards li").first
    expect(card).to_contain_text("Zoë Núñez 0")

    pupil = new_page(server)
    pupil.goto("/groups/")
    pupil.get_by_role("main").get_by_role("link", name="Sign in").click()
    pupil.get_by_label("Name").fill(card.locator(".account").inner_text())
    pupil.get_by_label("Password").fill(card.locator(".password").inner_text())
    press(pupil, "Sign in")
    pupil.get_by_role("link", name="Year 9").click()
    expect(pupil.locator(".members li")).to_have_count(121)
    expect(pupil.get_by_role("main")).not_to_contain_text("Núñez")

    server.shell(SCORE.format(code=code))
    teacher.get_by_role("link", name="Back to the roster").click()
    teacher.get_by_role("link", name="Grades").click()
    expect(teacher.locator("tbody tr").first).to_contain_text(re.compile(r"00000.*77\.778", re.S))
    expect(teacher.locator("#missing h3")).to_have_text("Week 1 119")
    assert_fits(teacher)
    with teacher.expect_download() as download:
        teacher.get_by_role("link", name="Download for Excel").click()
    assert download.value.suggested_filename == "grades-year-9.xlsx"
