"""A line's sketch is the signs of its tokens, so that a short pattern can describe a move.

Here phrases become one sign, and "2. Move disk 1 from peg A to C" is `S.MDFATA`. `signs` has the alphabet.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from .drawings import Drawing
from .glued import Glued
from .noise import without_noise
from .pairs import with_letter_pairs
from .progress import Progress
from .records import in_plain_fields
from .tokens import Token, sketch_of, tokenize, tokens_between

_PHRASES = [  # In turn, each becomes one token with its last word's text, or none.
    ("w", r"(?<=A)i[lmr] | (?<=[9A])[i:][lmr]t?(?=$|[,.;](?![lmr]))"),  # A is the start; peg 3 = goal
    ("w", r"^[lmr]t?[iO](?=t?[9A]\.?$)"),  # The goal is C.
    ("w", r"P(?=wMK?9F)"),  # towers after moving disk 1
    # the middle disk from; Middle: A to B
    ("w", r"(?: (?<=M)A | (?<![^Mw,.)-])(?<![lr]-)m ) (?=(?:-w)?K[:,]?F) | m(?=K?:[9A][>T][9A])"),
    ("A", r"(?:(?<=[lmr][FT>-]) | (?<=[lmr][twT][FT>:]))[lmr]"),  # source to target
    (
        "w",
        r"C9[-T]9(?=:|\([wK]+\):) | ^C9-9(?=[wM][wnPK]) | (?<=P)A,A,?A(?!,?A)",
    ),  # moves 1-7; pegs A, B and C
    (
        "",
        r"i | (?<=[9w)])\([wK]{1,3}\) | (?<=A)\([wK]{1,12}\) | (?<=K9)\(m\)",
    ),  # 1 3 (the largest); disk 2 (middle)
    ("", r"(?<=\)),w:\(\)\}$"),  # the key of a position that was blanked
    # ('disk', 1, 'from', 'A', 'to', 'C')
    ("", r",(?=[FT>],[9Almr]) | (?<=,[FT>]),(?=[9Almr]) | (?<=K),(?=9,F)"),
    ("w", r"K(?=:9[T>-]9(?![T>-][9A])) | (?<=w)K(?=:9,?9)"),  # Small disk: 1 -> 3
    ("P", r"9K[:>-]9M$"),  # 1 disk: 1 move
    ("D", r"K:?(?:9|n(?!K)) | K\(9\)"),  # disk 1
    ("S", r"s:?9(?!>9[,;]) | ^\(?9(?=[.)].*[^),;])"),  # step 1, or "1." before the rest
    ("w", r"(?: (?<=^-) | (?<=[S9][.:)]) ) A (?=w{1,2},w.*[9A].*[9A])"),  # 7. Y por último, mueve
    ("w", r"[tP](?=\(9,) | ^A(?=\(9,A,A,A)"),  # tower(3, A, C, B), H(3, A, C, B)
    ("w", r"^\(?t(?=9[:)].*[9A].*[9A]) | t(?=C:9)"),  # P1: A to C; peg count: 3
    ("P", r"(?<![FTt>-])9P"),  # 3 disks
    ("H", r"(?<![9AlmrnKDFTOV])t(?=w*M?F) | ^t(?=w*MT[^FT]*$)"),  # the tower has moved from
    ("O", r"(?<=[9A][>T][9A]\(D)[TO][Dlmr]"),  # A to B (disk 2 to the spare peg)
    (
        "",
        r"(?<![T>:t-])9(?=KF) | (?<=[FT])[lmr](?=[t:]*[9A]|t?\(A) | (?<=A)\([lmr]t?\) | [lmr](?=\(A\)T)",
    ),  # move (1) disk from (source) A
    ("", r"(?<=[FT]A)[lmr](?=T|$)"),  # from A source to C destination
    ("F", r"l(?=[t:]+[9A] | (?:9|A,?)r[9A] | :[lmr],?r:[lmr])"),  # source: A
    ("T", r"r(?=[t:]+[9A]) | (?:(?<=F[9A])|(?<=FA,))r(?=[9A]) | (?:(?<=F:.)|(?<=F:.,))r(?=:)"),
    ("V", r"(V[lmr]?|m(?=[t:]))[t:]*[9A] | V[lmr]"),  # via B
    ("A", r"[lmr] | (?<=[FTt])n"),  # from left to peg two
    ("w", r"n | (?<=[9A])[,(]?[OT]D | (?<=DF.T.),w{1,4}OD"),  # to C (on disk 2)
    ("", r"[st] | ^>(?![9A][,;].*>)(?=.*[9A].*[9A])"),  # A bullet is no arrow,
    ("", r"^\(?A\)(?=M?w?[KD]F|A[->T]A|9[->T]9) | ^A\.(?=w.*[9A].*[9A])"),  # and "a)" is no tower.
]
_PHRASE_PATTERNS = [(sign, re.compile(pattern, re.VERBOSE)) for sign, pattern in _PHRASES]
_MAY_BE_A_WORD = re.compile("(?:(?<=w)|(?<=w[9A]))A(?=A)")  # The "a" of "de A a C".


class Dialect(NamedTuple):
    tower_count: int
    names: frozenset[str] = frozenset()  # The words that this log uses for its towers.
    has_rows: bool = False  # Four bare numbers are step, disk, from and to, rather than two moves.
    glued: Glued = Glued()
    fields: re.Pattern[str] | None = None  # Of its records.
    drawing: Drawing | None = None
    progress: Progress | None = None
    readouts: re.Pattern[str] | None = None

    def without_noise(self, text: str) -> str:
        text = self.drawing.blanked_in(text) if self.drawing else text
        text = self.progress.as_steps(text) if self.progress else text
        text = in_plain_fields(text, self.fields) if self.fields else text
        return without_noise(text, self.tower_count, self.readouts)


@lru_cache(maxsize=1)  # A line is parsed to see whether to cut it, and at once again.
def parse(text: str, dialect: Dialect) -> tuple[list[Token], str]:
    """
    >>> parse("2. Move disk 1 from peg A to C", Dialect(3))[1]
    'S.MDFATA'
    """
    text = dialect.without_noise(text)
    alike, sketch = _parse_plain(re.sub("[2-9]", "1", text), dialect)
    tokens = [t._replace(text=text[t.start :][: len(t.text)]) if t.sign in "9DS" else t for t in alike]
    return tokens, sketch


@lru_cache(maxsize=16)  # Most lines differ only in their digits.
def _parse_plain(text: str, dialect: Dialect) -> tuple[list[Token], str]:
    tokens = list(_unglued(text, tokenize(text, dialect.names), dialect.glued))
    tokens = with_letter_pairs(tokens, dialect.tower_count)
    for letter in _MAY_BE_A_WORD.finditer(sketch_of(tokens)):
        word, tower = tokens[letter.start() : letter.end() + 1]
        if len(word.text) == len(tower.text) == 1 and word.text.islower() and tower.text.isupper():
            tokens[letter.start()] = word._replace(sign="w")
    sketch = sketch_of(tokens)
    for sign, pattern in _PHRASE_PATTERNS:
        if pattern.search(sketch):
            for start, end in reversed([phrase.span() for phrase in pattern.finditer(sketch)]):
                last = tokens[end - 1 - (sketch[end - 1] == ")")]
                tokens[start:end] = [last._replace(sign=sign, end=tokens[end - 1].end)] if sign else []
            sketch = sketch_of(tokens)
    return tokens, sketch


def _unglued(text: str, tokens: list[Token], glued: Glued) -> Iterator[Token]:
    for token in tokens:
        pieces = glued.pieces_of(token.text) if token.sign == "w" else []
        if not pieces:
            yield token
        for start, end in pieces:
            yield from tokens_between(text, token.start + start, token.start + end)
