"""Cuts a line that holds several moves into parts of one each. The parts always add up to the line."""

import re
import string
from collections.abc import Iterator
from itertools import accumulate, pairwise

from .grammar import JOINED
from .pauses import likeliest_parts
from .shapes import CALL
from .sketch import LETTER, PLACES, Dialect, Token, parse

WINDOW = 2048  # The most text that is parsed at once.
_WORD = f"(?i:{LETTER}++)"
_PROMPT = re.compile(
    r"""(?=[^:]*[wCHP(]) (?! .:[9A][^9A]*[wCFGKT]: | .:9AAA$ )    # Not "von: 1, nach: 3" or "Input: 3 A C B",
    (?> (?> [wCHKMP,.] | (?<=[wCHKMP])\([-9wCGHKMP,.:>]*\) )*+              # but "Output" or "Enter disks (1-10)",
        (?: : | (?<!:)> ) )++                                  # then a colon or a prompt's sign,
    (?= (?<=\):)M | .*[9AD].*[9A] )                            # before a move.""",
    re.VERBOSE,
)
_COLUMN = re.compile(r"F:\([9A],[9A],[9A]")  # "from": [1, 1, 3] is no list of moves.
_ROW = re.compile("(?:[9S][,:.)]?){3}9[,;)}]*")  # Step, disk, from and to.
_EDGE_OF_A_LIST = re.compile(r"[9AD][)}]\)(?=.)|9,w:(?=\(\{)")  # After "[2, 3]]", or before "[{" in a record.
_FLAT_LIST = re.compile(r"[^9ADFT>]*([9A],?)\1{4,}[9A]?[,;.)]*")
_REPEATED = re.compile(
    r"""(?:[^9ADFT]*:)?? ,? \(??                         # Perhaps after a label, or in a list,
    (?P<unit> (?:[^9AD]*+[9AD]){2,8}? [^9AD]{0,40}? )  # a few values among any words
    (?:[,;.]*(?P=unit)){2,} [,;.)]*                   # come three times or more.""",
    re.VERBOSE,
)
_PLAN = re.compile("P(?!:.)")  # "2 disks from A to B", but not "For 3 disks: A to C"
_PROSE = re.compile(rf"{_PLAN.pattern} | w[^:(>] | DAAAA$", re.VERBOSE)  # Round bare values.
_INTRO = re.compile(r"([^9AD]*[wCHP][^.9AD]*\.)?")  # Sentences before the first move of a line,
_REMARK = re.compile(  # and after the last.
    r"(?<=[9A]) (\)?\.(?=[wCGHP])(?!wD[^9A]*$) | (?=[wC][wC()]*:9$)) (?!.*[9A].{0,3}[9A]) | $", re.VERBOSE
)


def cut(text: str, dialect: Dialect) -> list[str]:
    """Each part may need cutting again.

    >>> cut("1 1 3; 2 1 2", Dialect(3))
    ['1 1 3;', ' 2 1 2']
    """
    tokens, sketch = parse(text, dialect)
    sketch = sketch.replace("0", "9")
    ends = _plain_ends(sketch, dialect)
    if ends is None:
        ends = _likely_ends(text, tokens, sketch)
    edges = {0, *(tokens[end - 1].end for end in ends if 0 < end < len(tokens)), len(text)}
    return [text[start:end] for start, end in pairwise(sorted(edges))]


def _plain_ends(sketch: str, dialect: Dialect) -> list[int] | None:
    """The tokens before which a part ends, where a prompt, a list or a template shows them."""
    numbered = re.sub("S(?=[.)])", "9", sketch)
    run = _REPEATED.fullmatch(numbered)
    if len(sketch) > 200 and (long := _REPEATED.match(numbered)) and long.end() + 2 * len(long["unit"]) > len(sketch):
        run = long
    if _COLUMN.search(sketch):
        return []
    if (prompt := _PROMPT.match(sketch)) and not (run and run["unit"].startswith(prompt[0])):
        return [prompt.end()]
    if dialect.has_rows and _ROW.search(sketch):
        return [row.end() for row in _ROW.finditer(sketch) if "9" in sketch[row.end() :]]
    if lists := [end.end() for end in _EDGE_OF_A_LIST.finditer(sketch)]:
        return lists
    if "$" in sketch:
        return []
    if _FLAT_LIST.fullmatch(sketch):
        return [pair.end() for pair in re.finditer("[9A],?[9A],?(?=[9A])", sketch)]
    return _units(run)[:-1] if run else None


def _likely_ends(text: str, tokens: list[Token], sketch: str) -> list[int]:
    parts, are_moves = zip(*likeliest_parts(text, tokens, sketch), strict=True)
    moves, is_joined = sum(are_moves), JOINED.search(sketch)
    run = moves < len(parts) and not is_joined and _REPEATED.match(re.sub("S(?=[.)])", "9", sketch))
    if run and 2 * run.end() > len(sketch):  # A template, and something after it.
        return _units(run)[:-1]
    start, end = _INTRO.match(sketch).end(), _REMARK.search(sketch).end()
    is_prose = (_PLAN if is_joined or moves == len(parts) > 2 else _PROSE).search(sketch[start:end] if moves > 2 else sketch)
    if not moves or (moves < 4 and (is_prose or CALL.search(sketch))):
        return []
    if moves == 1 or moves == 2 < len(parts):
        return [end]
    return [start, *accumulate(map(len, parts)), end]


def _units(run: re.Match[str]) -> list[int]:
    units = re.compile(f"{re.escape(run['unit'])}[,;.]*").finditer(run[0], run.start("unit"))
    return [unit.end() for unit in units]


def cut_long(text: str, dialect: Dialect) -> Iterator[list[str]]:
    """The parts of all but the last window. Once a part's shape is known, those like it are cut out in bulk."""
    at = 0
    while len(text) - at > WINDOW:
        window = text[at : at + WINDOW]
        # The end of a word that is cut in two could be taken for a tower, and a tag would be lost.
        parts = cut(window.rstrip(string.ascii_letters + string.digits + "</") or window, dialect)
        parts = parts[:-3] or parts[:1]  # The last few may be cut short.
        at += sum(map(len, parts))
        if len(parts) > 3:
            alike = "".join(map(_pattern_of, re.findall(rf"\d+|{_WORD}|[^ ]", parts[-1])))
            run = re.compile(f"(?>{alike})*+").match(text, at, len(text) - WINDOW // 2)
            found = re.compile(alike).findall(text, at, run.end() if run else at)[:-1]
            parts += found
            at += sum(map(len, found))
        yield parts


def _pattern_of(word: str) -> str:
    is_name = re.fullmatch(_WORD, word) and (len(word) < 3 or word.lower() in PLACES)
    return " *+" + (r"\d++" if word.isdigit() else _WORD if is_name else re.escape(word))
