import csv
import zipfile
from io import BytesIO, StringIO

import pytest
from django.utils import timezone

from tests.groups.classes import Class

pytestmark = pytest.mark.django_db(transaction=True)


def enter(event, player, score, is_solved=True, **fields):
    entry = event.entries.create(
        player=player, number=event.entries.count(), ends_at=event.ends_at, score=score, **fields
    )
    entry.trials.create(problem=event.problems.first(), solved_at=timezone.now() if is_solved else None)


def test_one_sheet_has_everyone_and_every_started_contest():
    year = Class("Name,ID\n=1+1,007\nBo,2\nCy,3\nDi,4")
    ada, bo, cy, extra = (
        year.join("ada", "007"),
        year.join("bo", "2"),
        year.join("cy", "3"),
        year.join("extra"),
    )
    first, second = year.contest(starts_in=-5), year.contest(points=[10])
    year.contest("Not yet", starts_in=1), Class().contest("Another group's")
    enter(first, ada, 100_000), enter(second, ada, 7_778), enter(first, extra, 500)
    enter(first, bo, 60_000, status="disqualified", counts=False), enter(second, bo, 0, is_solved=False)
    enter(first, cy, 60_000, status="removed", counts=False)

    text = year.browser.get(f"{year.url}grades/?format=csv").content.decode("utf-8-sig")
    headings, *rows = csv.reader(StringIO(text))
    assert headings[3:6] == ["1. Week 1 (out of 100)", "2. Week 1 (out of 10)", "Total (out of 110)"]
    assert rows == [
        ["'=1+1", "007", "ada", "100", "7.778", "107.778", "", ""],
        ["Bo", "2", "bo", "0", "", "0", "contest 2", "contest 1"],
        ["Cy", "3", "cy", "", "", "0", "contest 1, contest 2", ""],
        ["Di", "4", "", "", "", "0", "contest 1, contest 2", ""],
        ["", "", "extra", "0.5", "", "0.5", "contest 2", ""],
    ]
    book = zipfile.ZipFile(BytesIO(year.browser.get(f"{year.url}grades/?format=xlsx").content))
    cells, strings = (
        book.read("xl/worksheets/sheet1.xml").decode(),
        book.read("xl/sharedStrings.xml").decode(),
    )
    assert ("<f>" in cells, "<v>107.778</v>" in cells) == (False, True)
    assert "<t>=1+1</t></si><si><t>007</t>" in strings
    missing = year.browser.get(f"{year.url}grades/").text.split("Submitted nothing")[1]
    assert ("Di" in missing, "=1+1" in missing) == (True, False)
