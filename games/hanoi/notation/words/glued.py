"""A program that prints no spaces hides its towers inside words, such as "deAversC"."""

import re
from collections import Counter
from typing import NamedTuple

_USUAL_LETTERS = "ABCDXYZ"
_FEWEST_WORDS = 3  # "Can" and "Ban" may differ in such a letter by chance.
_NOT_GLUED = re.compile("[A-E]+|[A-Z][a-z]")  # "AC" is read without other lines, and "Do" is only a word.


class Glued(NamedTuple):
    letters: str = _USUAL_LETTERS
    frames: frozenset[str] = frozenset()  # The words, with a blank for each of those letters.

    def frame_of(self, word: str) -> str:
        return re.sub(f"[{self.letters}]", "_", word)

    def pieces_of(self, word: str) -> list[tuple[int, int]]:
        """The places of its towers and of the text between them. An ordinary word has none."""
        if self.frames and (frame := self.frame_of(word)) in self.frames:
            return [piece.span() for piece in re.finditer("_|[^_]+", frame)]
        return []


def find_glued(words: set[str]) -> Glued:
    """
    >>> sorted(find_glued({"Carry", "deAversB", "deAversC", "deBversC"}).frames)
    ['de_vers_']
    """
    in_pairs = Counter("".join(word for word in words if re.fullmatch("[A-Z]{2}", word)))  # SD, SA, DA
    others = sorted(letter for letter, count in in_pairs.items() if count >= _FEWEST_WORDS)
    glued = Glued(_USUAL_LETTERS + "".join(others))
    frames = Counter(glued.frame_of(word) for word in words if not _NOT_GLUED.fullmatch(word))
    return glued._replace(frames=frozenset(frame for frame in frames if frames[frame] >= _FEWEST_WORDS))
