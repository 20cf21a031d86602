"""Cuts a line that holds several moves into parts of one each. The parts always add up to the line."""

import re
import string
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, pairwise

from ..words.grammar import JOINED
from ..words.signs import Sign, has_any
from ..words.sketch import Dialect, parse
from ..words.tokens import LETTER, PLACES, Token
from .pauses import likeliest_parts
from .shapes import CALL, TOWER_OR_DISK

WINDOW = 2048  # The most text that is parsed at once.
_WORD = f"(?>{LETTER}+)"
_PROMPT = re.compile(
    r"""(?=[^:]*[wCHP(]) (?! .:[9A][^9A]*[wCFGKT]: | .:9AAA$ )  # Not "von: 1, nach: 3" or "Input: 3 A C B",
    (?> (?> [wCHKMP,.] | (?<=\w)\((?!9>9\),)[-9wCGHKMP,.:>]*\) )*+ # but "Output" or "Enter disks (1-10)",
        (?: : | (?<!:)> ) )++                                   # then a colon or a prompt's sign,
    (?= (?<=\):)M | .*[9AD].*[9A] )                             # before a move.""",
    re.VERBOSE,
)
_ONE_RECORD = re.compile(
    r"""^\(?\{ [^{}F]* F: [^{}F]* \}[,)]*$   # With one "from", it is one move at most,
    | F:\([9A],[9A],[9A]                  # and "from": [1, 1, 3] is no list of moves.""",
    re.VERBOSE,
)
_ROW = re.compile("(?:[9S][,:.)]?){3}9[,;)}]*")  # Step, disk, from and to.
_EDGE_OF_A_LIST = re.compile(
    r"""[9ADS][)}]\),?+(?=.)                        # After "[2, 3]]",
    | \}[,;]?(?=\{)                              # between two records,
    | 9,w:(?=\(\{)                               # before "[{" in a record,
    | ^[^{}]*? [9Aw]\), (?=[^{()]*[:D][^{]*\}$)  # or before a field: "A->C"], "time": 3}""",
    re.VERBOSE,
)
_FLAT_LIST = re.compile(r"[^9ADFT>]*([9A],?)\1{4,}[9A]?[,;.)]*")
_FLAT_PAIR = re.compile("(?:H|[9A],?[9A],?)(?=[9A])")  # Or the puzzle's name before the list.
_BARE_STEP = re.compile("S(?=[.)])")  # Only the first "1." of a line is known for a step.
_REPEATED = re.compile(
    r"""(?:[^9ADFT]*:)?? [,;]? \(??                     # Perhaps after a label, or in a list,
    (?P<unit> (?:[^9AD]*+[9AD]){2,8}? [^9AD]{0,40}? )  # a few values among any words
    (?<!>) (?:[,;.]*(?P=unit)){2,} [,;.)]*             # come three times or more.""",
    re.VERBOSE,
)
_CLAUSE = re.compile(r"(?:\([^()]*\)|[^,;.])+[,;.]*")
_PLAN = re.compile("P(?!:.)")  # "2 disks from A to B", but not "For 3 disks: A to C"
_PROSE = re.compile(rf"{_PLAN.pattern} | w[^:(>] | DAAAA$", re.VERBOSE)  # Round bare values.
_INTRO = re.compile(  # Words before the first move of a line,
    r"[^9AD]* ([wCHP][^.9AD]*\. | [HP][^9AD]*[,;]) | [^9ADM]*[HP](?=[9A][->T][9A])", re.VERBOSE
)
_REMARK = re.compile(  # and after the last.
    r"(?<=[9A]) (\)?\.(?=[wCGHP])(?!wD[^9A]*$) | \)?(?=[wC][wC()]*:9$ | \(9C\)$)) (?!.*[9A].{0,3}[9A])",
    re.VERBOSE,
)


def cut(text: str, dialect: Dialect, is_cut_short: bool = False) -> list[str]:
    """Each part may need cutting again.

    >>> cut("1 1 3; 2 1 2", Dialect(3))
    ['1 1 3;', ' 2 1 2']
    """
    tokens, sketch = parse(text, dialect)
    sketch = sketch.replace("0", "9")
    if _ONE_RECORD.search(sketch):
        return [text]
    ends = _plain_ends(sketch, dialect, is_cut_short) or _likely_ends(text, tokens, sketch, is_cut_short)
    edges = {0, *(tokens[end - 1].end for end in ends if 0 < end < len(tokens)), len(text)}
    return [text[start:end] for start, end in pairwise(sorted(edges))]


@lru_cache(maxsize=16)  # Most lines of a log share a sketch.
def _plain_ends(sketch: str, dialect: Dialect, is_cut_short: bool) -> list[int]:
    """The tokens before which a part ends, if a prompt, a list or a template shows them."""
    repeats = _repeats(sketch, share=0.9 if is_cut_short else 1)
    if (prompt := _PROMPT.match(sketch)) and not (repeats and repeats[0].start() == 0):
        return [prompt.end()]
    if dialect.has_rows and (rows := list(_ROW.finditer(sketch))):
        return [row.end() for row in rows if "9" in sketch[row.end() :]] or [len(sketch)]
    if edges := [edge.end() for edge in _EDGE_OF_A_LIST.finditer(sketch)]:
        return edges
    if has_any(sketch, Sign.PROMPT, Sign.CODE):
        return [len(sketch)]
    if _FLAT_LIST.fullmatch(sketch):
        return [pair.end() for pair in _FLAT_PAIR.finditer(sketch)]
    return [move.end() for move in repeats[:-1]]


def _repeats(sketch: str, share: float) -> list[re.Match[str]]:
    """Each use of a template that fills this share of the line."""
    sketch = _BARE_STEP.sub("9", sketch)
    run = _REPEATED.fullmatch(sketch) or _REPEATED.match(sketch)
    if not run or run.end() < share * len(sketch):
        return []
    return list(re.compile(f"{re.escape(run['unit'])}[,;.]*").finditer(run[0], run.start("unit")))


def _likely_ends(text: str, tokens: list[Token], sketch: str, is_cut_short: bool) -> list[int]:
    parts, are_moves = zip(*likeliest_parts(text, tokens, sketch, is_cut_short), strict=True)
    moves, has_others, is_joined = sum(are_moves), not all(are_moves), JOINED.search(sketch)
    if has_others and not is_joined and (ends := _ends_in_any_language(sketch)):
        return ends
    intro, remark = _INTRO.match(sketch), _REMARK.search(sketch)
    start, end = intro.end() if intro else 0, remark.end() if remark else len(sketch)
    if not are_moves[0] and parts[0].endswith(":"):  # Move 2 disks to B:
        start = len(parts[0])
    # A few moves among other words may be prose, which is judged whole.
    prose = _PLAN if is_joined or (moves > 2 and not has_others) else _PROSE
    is_prose = prose.search(sketch[start:end] if moves > 2 else sketch) or (
        CALL.search(sketch) and not is_joined
    )
    if not moves or (moves < 4 and is_prose):
        return []
    if moves == 1 or (moves == 2 and has_others):
        return [end]
    return [start, *accumulate(map(len, parts)), end]


def _ends_in_any_language(sketch: str) -> list[int]:
    """Where most clauses have the same values among their words, or a template is followed by a remark."""
    clauses = list(_CLAUSE.finditer(sketch))
    slots = Counter(filter(None, ("".join(TOWER_OR_DISK.findall(clause[0])) for clause in clauses)))
    if any(len(values) > 1 and count >= max(3, slots.total() - 2) for values, count in slots.items()):
        return [clause.end() for clause in clauses]
    repeats = _repeats(sketch, share=0.5)
    return [move.end() for move in repeats if move is not repeats[-1] or move[0][-1] in ",;."]


def cut_long(text: str, dialect: Dialect) -> Iterator[list[str]]:
    """The parts of all but the last window. Once a part's shape is known, those like it are cut out in bulk."""
    at = 0
    while len(text) - at > WINDOW:
        window = text[at : at + WINDOW]
        # The end of a word that is cut in two could be taken for a tower, and a tag would be lost.
        whole_words = window.rstrip(string.ascii_letters + string.digits + "</") or window
        parts = cut(whole_words, dialect, is_cut_short=True)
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
