"""A game may space out the letters of a banner. They then look like a flat list of towers."""

import re
from string import ascii_lowercase

from ..words.tokens import usual_number

_SPACED_OUT = re.compile(r"[\W_]*+ (?: [^\W\d_] (?:[ ._-]++|\b) ){3,60}+ [\W_]*+", re.VERBOSE)
_LONE_LETTER = re.compile(r"\b[^\W\d_]\b")


class Banners:
    def __init__(self, lines: list[str], tower_count: int) -> None:
        others = "\n".join(line for line in lines if not _SPACED_OUT.fullmatch(line))
        self._may_be_towers = {*ascii_lowercase[:tower_count], *_LONE_LETTER.findall(others.lower())}
        self._tower_count = tower_count

    def __contains__(self, text: str) -> bool:
        """Such as "G A M E  O V E R". A flat list of moves repeats its letters, and has few that name no tower."""
        letters = _LONE_LETTER.findall(text.lower().replace("_", " ")) if _SPACED_OUT.fullmatch(text) else []
        own = set(letters)
        is_varied = 2 * len(own) > len(letters) or len(own) > self._tower_count + 1
        is_a_word = not own.isdisjoint("eiou") and not all(map(usual_number, own))
        return is_varied and is_a_word and len(own - self._may_be_towers) > 1
