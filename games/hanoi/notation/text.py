"""From a file's bytes to plain text, a piece at a time: as one string, 64 MiB can take four times that."""

import html
import json
import re
import unicodedata
from collections.abc import Iterator
from io import BytesIO, TextIOWrapper

import numpy as np
from numpy.typing import NDArray

SOFT_BREAK = "\v"  # A line end inside a bracket: it counts as a line, and ends no statement.
_COLOUR = r"\x1b\[[\d;]*m"
_COMMENTED = "\x01"  # Stands for a comment, so that its line is not taken for a blank one.
CELL_ERROR = r"\#(?:ref!|n/a|div/0!?|value!|name\?|num!|null!) | err:\d{3}"  # As a spreadsheet writes one.
_PIECE = 2**18

_HASH_OF_NO_COMMENT = rf"""{CELL_ERROR}
    | (?<![^\n]) \#\d+[:.)]                                  # "#3:" at the start of a line
    | (?: (?<=[^\W\d]) | (?<=[^\W\d]{{2}}\ ) )               # "Disk #3",
      (?! (?<=case\ ) \#\d+:\ \d+\ *(?m:$) ) \#\d             #   but not "Case #1: 7"
    | (?<=\d) \# (?=\ .{{,40}}\d\#)                          # From 1# to 3#
    | (?: (?<=\|\ ) | (?<=move\ |step\ |disk\ ) ) \#\ \|  # | Move # |
    | (?: \#{{2,6}} | (?<=\#)\# )                            # A heading that may hold its move,
      \ (?: (?:step|move)\ \d | answer[*:\ ]*(?m:$) )        # or that marks the answer.
    | [#* ]{{1,10}} final\ answer"""
_COMMENT = re.compile(f"(?=[#/]) (?: // | (?!{_HASH_OF_NO_COMMENT}\n) [#] ) .*", re.IGNORECASE | re.VERBOSE)
_HASHED_STEPS = re.compile(r"#(?<![^\n]#)\d+[:.)].*#\d+[:.)]")  # "#1: A to C, #2: A to B"
_WRAPPED_GROUP = re.compile(
    r"""[\[(] [\w \t\v\x01,"']*+ \n [\w\s\x01,"']*+ (?:[\])]|\Z)
    | \{ [^{}\[\]\n]{0,400}+ \n [^{}\[\]]{0,400}+ (?:\}|\Z)""",
    re.VERBOSE,
)
# The two digits of "1️⃣2️⃣ A → C". With no move after them, they may be one.
_EMOJI_STEP = re.compile(r"(?m)^(\d)\ufe0f\u20e3(\d)\ufe0f\u20e3(?= .{,200}(\w\W{,5}[→>]|[A-Z]\b))")
_POWER = re.compile("[²³⁰-ⁿ]+")


class UnreadableLog(ValueError):
    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.line = line


def text_pieces(data: bytes) -> Iterator[tuple[str, float]]:
    """Each with the share read so far. A Windows-1252 dash or accent is replaced, which keeps a line's shape."""
    stream = TextIOWrapper(BytesIO(data), json.detect_encoding(data), errors="replace")
    while piece := stream.read(_PIECE) + stream.readline(_PIECE):
        yield piece, stream.buffer.tell() / len(data)


def lines_at(data: bytes, numbers: NDArray[np.uint32]) -> Iterator[tuple[int, str]]:
    """The lines with these numbers, which are in order, as they were written. Long ones are left out."""
    first = 1
    for piece, _ in text_pieces(data):
        if not len(numbers) or first > numbers[-1]:
            return
        last = first + piece.count("\n")
        start, end = numbers.searchsorted([first, last + 1])
        lines = piece.split("\n") if start < end else []
        for number in numbers[start:end].tolist():
            if len(line := lines[number - first].strip()) < 200:
                yield number, line
        first = last


def tidied(text: str) -> str:
    """Without comments, and with each bracketed group on one line. It may end in the middle of a line."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", _POWER.sub(r"^\g<0>", text))
        text = _EMOJI_STEP.sub(r"\1\2 ", text).replace("🔟", "10 ")
    if "&" in text:
        text = re.sub(r"&[a-z]{2,6};", lambda entity: html.unescape(entity[0]), text)
    if "#" in text or "/" in text:
        text = _HASHED_STEPS.sub(lambda line: re.sub(r"#(?=\d+[:.)])", " ", line[0]), text)
        ends_in_comment = _COMMENT.search(text, text.rfind("\n") + 1)
        text = _COMMENT.sub(_COMMENTED, text) + ("//" if ends_in_comment else "")
    if "[" in text or "(" in text or "{" in text:
        text = _WRAPPED_GROUP.sub(lambda group: group[0].replace("\n", SOFT_BREAK), text)
    return text


def quoted(text: str) -> str:
    """For a message: short, on one line, and without a terminal's colours."""
    shown = re.sub(_COLOUR, "", text).strip()[:300]
    if not shown.isprintable():
        shown = "".join(sign if sign.isprintable() else " " for sign in shown)
    plain = " ".join(shown.split())
    return plain if len(plain) <= 100 else f"{plain[:100]}…"


def in_quotes(text: str) -> str:
    """Right-to-left text is isolated, or the sentence round it would reorder it."""
    is_right_to_left = any(unicodedata.bidirectional(sign) in ("R", "AL") for sign in text)
    return f"“\u2068{text}\u2069”" if is_right_to_left else f"“{text}”"
