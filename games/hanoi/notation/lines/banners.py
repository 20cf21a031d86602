"""A game may space out the letters of a banner. They then look like a flat list of towers."""

import re
from collections import Counter
from string import ascii_lowercase

from ..words.tokens import usual_number

_SPACED_OUT = re.compile(r"[\W_]*+ (?> [^\W\d_] (?:[ ._-]++|\b) ){3,60}+ [\W_]*+", re.VERBOSE)
_ROUTE = re.compile("[A-Z][a-z]+[A-Z]")  # A t-o C
_LONE_LETTER = re.compile(r"\b[^\W\d_]\b")


class Banners:
    """A tower's letter comes in different lines, which may be spaced out too, as "O a D" is in Spanish."""

    def __init__(self, lines: list[str], tower_count: int) -> None:
        self._most_names = tower_count + 1  # One may be wrong.
        of_each = (set(_letters_in(line)) for line in set(lines))
        uses = Counter(letter for own in of_each if len(own) <= self._most_names for letter in own)
        board = ascii_lowercase[:tower_count]
        self._may_be_towers = {*board, *board.upper(), *(name for name in uses if uses[name] > 1)}

    def __contains__(self, text: str) -> bool:
        """Such as "G A M E  O V E R". A flat list of moves repeats its letters, and has few that name no tower."""
        letters = _letters_in(text) if _SPACED_OUT.fullmatch(text) else []
        own = set(letters)
        is_varied = 2 * len(own) > len(letters) or len(own) > self._most_names
        is_a_word = not own.isdisjoint("EIOUeiou") and not all(map(usual_number, own))
        may_be_a_move = _ROUTE.fullmatch("".join(letters))
        return is_varied and is_a_word and not may_be_a_move and len(own - self._may_be_towers) > 1


def _letters_in(text: str) -> list[str]:
    return _LONE_LETTER.findall(text.replace("_", " "))
