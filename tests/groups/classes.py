"""A class for tests, made through its pages."""

import html
import re
from datetime import timedelta

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from games.accounts.models import Player
from games.common.codes import new_code
from games.groups import cards, groups
from tests.factories import browser_of, new_player


class Class:
    def __init__(self, roster="", name="Year 9"):
        self.teacher = new_player()
        self.group = groups.create(self.teacher, name)
        self.browser, self.url = browser_of(self.teacher), self.group.get_absolute_url()
        if roster:
            assert self.post("roster/", action="import", text=roster).status_code == 302

    def post(self, page="", **fields):
        return self.browser.post(self.url + page, fields)

    def preview(self, data):
        return self.post("roster/", action="preview", file=SimpleUploadedFile("class.csv", data))

    def join(self, name="", student_id=""):
        player = Player.objects.filter(username=name).first() or new_player(name)
        response = browser_of(player).post(f"/groups/join/?code={self.group.join_code}", {"id": student_id})
        assert response.url == self.url
        return player

    def make_pupils(self):
        made = cards_in(self.post("roster/", action="make", key=cards.new_key()))
        return [Player.objects.get(username=name) for name in made]

    def rows(self):
        return list(self.group.roster.values_list("name", "student_id", "player__username"))

    def contest(self, title="Week 1", starts_in=-1, points=(60, 40)):
        start = timezone.now() + timedelta(hours=starts_in)
        end = start + timedelta(hours=2)
        event = self.group.events.create(
            code=new_code(6), kind="contest", title=title, starts_at=start, ends_at=end, closes_at=end
        )
        for number, worth in enumerate(points, 1):
            event.problems.create(number=number, title="P", config={"disks": 3}, points=worth, par=7)
        return event


def cards_in(response):
    """Passwords, by name."""
    return dict(re.findall(r'class="account">(.*?)<.*?class="password">(.*?)<', response.text))


def refusal_in(response):
    return html.unescape(re.search(r'role="alert"[^>]*>(.*?)</p>', response.text, re.S)[1])
