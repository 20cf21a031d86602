from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from django.http import HttpRequest

T = TypeVar("T")
PAGE_SIZE = 25


class Page(NamedTuple):
    number: int
    has_next: bool
    is_past_end: bool


def page_number(request: HttpRequest) -> int:
    given = request.GET.get("page", "")
    return max(int(given), 1) if given.isdecimal() and len(given) < 8 else 1


def paged(request: HttpRequest, fetch: Callable[[int, int], Sequence[T]]) -> tuple[list[T], Page]:
    """`fetch` takes an offset and a limit. One row too many shows whether there is more, with no count."""
    number = page_number(request)
    rows = list(fetch((number - 1) * PAGE_SIZE, PAGE_SIZE + 1))
    return rows[:PAGE_SIZE], Page(number, len(rows) > PAGE_SIZE, number > 1 and not rows)
