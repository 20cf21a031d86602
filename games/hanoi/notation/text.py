"""From a file's bytes to plain text, a piece at a time: as one string, 64 MiB can take four times that."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from io import BytesIO, TextIOWrapper
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_PIECE = 2**18
FIRST_CHARACTERS = 8192
_BLANK_OR_COMMENTS = re.compile(r"(?>[ \t]*+(?:(?:#(?![#\d])|//).*+)?\n)*+")
_TERMINAL_CODE = re.compile(
    r"""\x1b (?: \[ [\d;:?]{,40} [mKJhl] | \[H | \(B   # Colours, and clearing the screen.
    | \] \d; [^\a\x1b\n]{,400} (?:\a|\x1b\\) )   # A window's title, or a link.""",
    re.VERBOSE,
)
_OPEN_CODE = re.compile(r"\x1b[\[(]?[\d;:?]{,40}\Z")
_NO_WIDTH = (
    "\u200b\u2060\ufeff\u200e\u200f\u202a\u202b\u202c\u2066\u2067\u2068\u2069"  # Spaces, and direction marks.
)
_UNSEEN = {"\xa0": " ", "\v": "\n", "\u2028": "\n"} | dict.fromkeys(_NO_WIDTH, "")


class UnreadableLog(ValueError):
    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.line = line


class Sample(NamedTuple):
    """Enough of a log's start to show how it is written. Comments and blank lines at the top show nothing."""

    text: str
    first_line: int


def decoded(data: bytes) -> "TextIOWrapper[BytesIO]":
    """A Windows-1252 dash or accent is replaced, which keeps a line's shape."""
    return TextIOWrapper(BytesIO(data), json.detect_encoding(data), errors="replace")


def text_pieces(data: bytes) -> Iterator[tuple[str, float]]:
    """The text as a screen shows it. Each piece comes with the share read so far."""
    stream, held = decoded(data), ""
    while read := stream.read(_PIECE) + stream.readline(_PIECE):
        piece = held + read
        open_code = _OPEN_CODE.search(piece, len(piece) - 50)  # A long line may be cut inside one.
        held = open_code[0] if open_code else ""
        yield _as_it_is_seen(piece.removesuffix(held)), stream.buffer.tell() / len(data)


def _as_it_is_seen(text: str) -> str:
    for unseen, seen in _UNSEEN.items():
        text = text.replace(unseen, seen)
    return _TERMINAL_CODE.sub("", text) if "\x1b" in text else text


def encoded(pieces: Iterable[str]) -> bytes:
    """For a log that was rewritten. A replaced byte stays one byte, or the copy could be three times the size."""
    result = BytesIO()
    result.writelines(piece.encode().replace("\ufffd".encode(), b"\x80") for piece in pieces)
    return result.getvalue()


def sample_of(data: bytes) -> Sample:
    piece, _ = next(text_pieces(data), ("", 0))
    start = above.end() if (above := _BLANK_OR_COMMENTS.match(piece)) else 0
    return Sample(piece[start : start + FIRST_CHARACTERS], 1 + piece.count("\n", 0, start))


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


def blank(found: re.Match[str]) -> str:
    """As many spaces, so that the rest of the line keeps its place."""
    return " " * len(found[0])


def quoted(text: str) -> str:
    """For a message: short, and on one line."""
    shown = text.strip()[:300]
    if not shown.isprintable():
        shown = "".join(sign if sign.isprintable() else " " for sign in shown)
    plain = " ".join(shown.split())
    return plain if len(plain) <= 100 else f"{plain[:100]}…"


def in_quotes(text: str) -> str:
    """Right-to-left text is isolated, or the sentence round it would reorder it."""
    is_right_to_left = any(unicodedata.bidirectional(sign) in ("R", "AL") for sign in text)
    return f"“\u2068{text}\u2069”" if is_right_to_left else f"“{text}”"
