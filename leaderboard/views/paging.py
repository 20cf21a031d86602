from typing import NamedTuple

from django.http import HttpRequest

PAGE_SIZE = 25


class Page(NamedTuple):
    number: int
    last: int

    @classmethod
    def of(cls, request: HttpRequest, count: int) -> "Page":
        given, last = request.GET.get("page", ""), max(1, -(-count // PAGE_SIZE))
        return cls(min(max(int(given), 1), last) if given.isdecimal() and len(given) < 10 else 1, last)

    @property
    def offset(self) -> int:
        return (self.number - 1) * PAGE_SIZE
