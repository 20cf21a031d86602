"""A game's prompts, or a YAML record, give a move on several lines. Here each is put on the first of its lines."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from .lines.shapes import FEWEST_LINES
from .text import UnreadableLog, encoded, in_quotes, quoted, sample_of, text_pieces

_CHOICES = re.compile(r"\ ?[(\[]\w[-/,\ ][\w\ ,/-]{1,20}[)\]]")  # From tower (1-3):
_LABEL_BESIDE = rf".{{1,100}}? [:：=?>] \**+ (?:{_CHOICES.pattern})?"
_LABEL_ABOVE = r".{1,100}+ \n"
_COMMENT = r"\ {1,40}\#\ [^\n]{,100}"
_VALUE = rf"""[\ \t]*+ [*`"']*+ ( \d{{1,8}} | [^\W\d]{{1,12}} ) [*`"']*+ (?:[,;.]|</\w+>)? (?:[\ \t]*|{_COMMENT})$"""
_FIELD = re.compile(f"(?mx) ^ ( {_LABEL_BESIDE} | {_LABEL_ABOVE} ) {_VALUE}")
_BESIDE_A_FIELD = re.compile(f"{_CHOICES.pattern}|{_COMMENT}$")
_DISK = re.compile("(?i)dis[kc]")
_MOST_FIELDS = 8
_LONGEST_RECORD = 2000  # Characters.
_NEARLY_ALL = 0.85
_INCOMPLETE = "This may be a part of a move. Give each move the same lines as the others, in the same order."


class Form(NamedTuple):
    """The patterns of a move's labels."""

    labels: list[str]
    ends: tuple[str, str]  # Those of its two towers.


def find_form(data: bytes, tower_count: int) -> Form | None:
    """Labels that follow each other again and again, each with one value. Two of the values are a route."""
    text = sample_of(data).text
    for labels in _rows_of_labels(text):
        records = [record.groups()[1::2] for record in re.finditer(_record_with(labels), text)]
        columns = dict(zip(labels, zip(*records, strict=True), strict=False))
        routes = [
            (a, b) for a, b in combinations(columns, 2) if _are_routes(columns[a], columns[b], tower_count)
        ]
        if len(routes) > 2:  # A third tower shows a trace of the calls.
            return None
        if routes:
            is_a_menu = len(set(columns[labels[0]])) == 1 and not _DISK.search(labels[0])  # Its 1 is no disk.
            return Form(labels[is_a_menu:], routes[-1])
    return None


def unfolded(data: bytes, form: Form) -> bytes:
    r"""Every other line keeps its number.

    >>> log = b"From: A\nTo: B\nFrom: A\nTo: C\nFrom: B\nTo: C"
    >>> unfolded(log, find_form(log, 3))
    b'From: A, To: B\n\nFrom: A, To: C\n\nFrom: B, To: C\n'
    """
    return encoded(_unfolded_pieces(data, form))


def _unfolded_pieces(data: bytes, form: Form) -> Iterator[str]:
    towers_label = "|".join(form.ends)
    record = re.compile(
        rf"{_record_with(form.labels)} | ^ (?P<stray> [^\w\n]{{,20}} (?i:{towers_label}) .*\w.* )"
    )
    line = 1

    def rewritten(found: re.Match[str]) -> str:
        if found["stray"]:
            number = line + found.string.count("\n", 0, found.start())
            raise UnreadableLog(f"{in_quotes(quoted(found[0]))}. {_INCOMPLETE}", number)
        return _on_one_line(found.groups()[:-1:2]) + "\n" * found[0].count("\n")

    for text in _whole_records(data, form):
        yield record.sub(rewritten, text)
        line += text.count("\n")


def _record_with(labels: Sequence[str]) -> str:
    """Each field is a group, and its value the next."""
    return "(?mx) ^" + r"\n".join(f"({label} {_VALUE})" for label in labels)


def _rows_of_labels(text: str) -> Iterator[list[str]]:
    """From each label, those that usually stand directly under it."""
    pairs = ((one, other) for one, other in pairwise(_FIELD.finditer(text)) if one.end() + 1 == other.start())
    neighbours = Counter((_pattern_of(one[1]), _pattern_of(other[1])) for one, other in pairs)
    following = {
        one: other
        for (one, other), count in neighbours.items()
        if count >= FEWEST_LINES and _is_usual(one, count, text) and _is_usual(other, count, text)
    }
    for first in following:
        row = [first]
        while (label := following.get(row[-1])) and label not in row and len(row) < _MOST_FIELDS:
            row.append(label)
        yield row


def _pattern_of(label: str) -> str:
    """A number in it may be the step."""
    return r"\d+".join(map(re.escape, re.split(r"\d+", label)))


def _is_usual(label: str, count: int, text: str) -> bool:
    """Whether these are nearly all its uses. A position's label also stands before an empty tower, or a taller one."""
    uses = len(re.findall(f"(?m)^{label}", text)) - 1  # The last prompt may have no answer.
    return count >= _NEARLY_ALL * uses


def _are_routes(sources: Sequence[str], targets: Sequence[str], tower_count: int) -> bool:
    """Both are towers, and differ as a position's fields often do not. One name may be a mistake."""
    differ = sum(source != target for source, target in zip(sources, targets, strict=True))
    towers = set(map(str.lower, (*sources, *targets)))
    are_towers = len(towers) <= tower_count + 1 and not set(sources).isdisjoint(targets)
    both_vary = len(set(sources)) > 1 and len(set(targets)) > 1
    return are_towers and both_vary and differ >= _NEARLY_ALL * len(sources)


def _on_one_line(fields: Sequence[str]) -> str:
    first, *rest = (_BESIDE_A_FIELD.sub("", field).replace("\n", " ").rstrip(" \t,;.") for field in fields)
    return ", ".join((first, *(field.lstrip(" \t-*•") for field in rest)))


def _whole_records(data: bytes, form: Form) -> Iterator[str]:
    """The text in pieces, of which none ends inside a record."""
    first_field = re.compile(_record_with(form.labels[:1]))
    rest = ""
    for piece, _ in text_pieces(data):
        text = rest + piece
        found = first_field.search(text, max(len(text) - _LONGEST_RECORD, 0))
        end = found.start() if found else max(text.rfind("\n", 0, -1) + 1, len(text) - _LONGEST_RECORD)
        yield text[:end]
        rest = text[end:]
    yield rest
