"""What a sketch must be to hold one move and nothing else, when no other line helps to read it."""

import re
from functools import lru_cache

JOINED = re.compile(  # Two towers, and what says which is the source.
    r"""F [^9AFT;.]{0,8} [9A] [^9AF]{0,12}? [TO>-] [^9AF;.]{0,8} [9A]      # from A to C
    | T [^9AFT;.]{0,8} [9A] [^9AT>;]{0,12}? F [^9AT;.]{0,8} [9A]           # to C from A
      (?! [T>][9A](?!,?F) )                                                #   but not "back to 1, from A to C"
    | (?P<tower>[9A]) [wM)}]{0,8} (?:[T><]|(?P<dash>-)(?!w.T)) [w:({T>]{0,8} (?P=tower)   # A to C
      (?(dash) (?! (?<=9) (?:[T>-]9(?!,?F)|9(?!,?F|[T><.:-])) ))           #   but not "1 - 1 -> 3", "1 - 1 3"
      (?! (?<=T.),?F[9A] (?![^9AD,;{]*[TO>-](?!.,F)[w:(]*[9A]) )           #   or "1 to 3 from 2"
    """,
    re.VERBOSE,
)
_BARE = re.compile("(A[,:]?A|9[,:]?9(?!C))(?=[^9A]*$)")  # The 7 of "7 moves" is no tower.
_EXPLAINED = re.compile(
    r"""([wCGM]:9|S) (?=[^{J]*\}) | [wCG]:9(?=,|$)   # "time": 120, "step": 3
    | \(M9\) | \(S\) | (?<=J)\(9\)                # (move 3), (step 3), (3)
    | (?<![FT>:-]) A (?=[wCGHK]) (?!w*[T>])       # Here is a solution; we start by""",
    re.VERBOSE,
)

# Of a sketch that has J for its two towers.
_NO_VALUE = re.compile("[^9ADJS;]")
_VALUES = re.compile("[S9]?[9D]?J|[S9]?J;*D")  # A step and a disk.
_STRAY = re.compile(r"[9A][><T] | F:?[9A].*J | [>T]:?[9A].*[,;].*J", re.VERBOSE)
_TWO_BARE_MOVES = re.compile(r"9,?9,?9,?9 | (M:?9,?9){2} | \(9,9\).*\(9,9", re.VERBOSE)


@lru_cache(maxsize=1024)
def is_one_move(sketch: str) -> bool:
    """
    >>> [is_one_move(sketch) for sketch in ("S.MDFATA", "9:99", "9>,9>9", "9999")]
    [True, True, False, False]
    """
    is_joined = JOINED.search(sketch)
    if not is_joined and _TWO_BARE_MOVES.search(sketch):
        return False
    rest = _EXPLAINED.sub("", (JOINED if is_joined else _BARE).sub("J", sketch, count=1))
    values = _NO_VALUE.sub("", rest).strip(";")
    return bool(_VALUES.fullmatch(values)) and not _STRAY.search(rest)
