"""Debian 12's Python 3.11.2 misreads `(?:ab)*+`. Later ones don't, so on them no other test would show it."""

import re
from importlib import import_module

import pytest

from tests.harness.server import ROOT

PIECE = re.compile(
    r"""\\. | \[ (?:\\.|[^\]\\])+ \] | \ \#\ .*   # An escape, a class or a comment opens no group.
    | (?P<opening> \(\?> | \( )
    | (?P<closing> \) ) (?P<possessive> (?:[*+?]|\{[\d,]+\}) \+ )?""",
    re.VERBOSE,
)


def is_portable(pattern):
    openings = []
    for piece in PIECE.finditer(pattern):
        if piece["opening"]:
            openings.append(piece["opening"])
        elif piece["closing"] and openings and openings.pop() == "(" and piece["possessive"]:
            return False
    return True


def constants():
    """Text counts as well as patterns, because some patterns are put together only when a log is read."""
    for package in ("games", "hanoi_site", "leaderboard"):
        for path in sorted((ROOT / package).rglob("*.py")):
            if "\nimport re\n" in path.read_text(encoding="utf-8"):
                module = import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
                for name, value in vars(module).items():
                    if isinstance(text := getattr(value, "pattern", value), str | bytes) and name.isupper():
                        yield f"{module.__name__}.{name}", text if isinstance(text, str) else text.decode()


@pytest.mark.parametrize("pattern", ["(?:ab)*+", r"(?:\(|[(>])++", "(a){2,3}+", "(?>c(?:ab)?+)*+"])
def test_a_plain_group_that_is_repeated_possessively_is_found(pattern):
    assert not is_portable(pattern)


def test_only_atomic_groups_are_repeated_possessively():
    patterns = dict(constants())

    assert "games.hanoi.notation.text._BLANK_OR_COMMENTS" in patterns
    assert [name for name, pattern in patterns.items() if not is_portable(pattern)] == []
