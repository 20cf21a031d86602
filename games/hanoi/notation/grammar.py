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
_KEYED = re.compile(r"[wCG]:9(?=[,}]|$)|\(M9\)|\(S\)|A(?=[wK])")  # "time": 120; (move 3); we start by
_STRAY = re.compile(  # Beside a joined pair, which is J here.
    r"""[9A][><T] | (F:?[9A].*|[>T]:?[9A].*[,;].*)J | J.*([><FT]:?[9A]|S)  # half a move, or the next one's step
    | 99,.*J                                                 # a bare move""",
    re.VERBOSE,
)
_BARE = re.compile(
    r"""(?:[^9ADF]|F(?!:?[9A]))* (9[.:)-] [^9AD]*)? (D[^9ADFT><;]*)?  # A label, a step and a disk,
    ( (9[^9AD;]*){0,2} A[,:]?A                               # 1 A C
    | (9[Mw-]*)?99 | (9[,M(w-]*)?9[,:]9 )                   # 1 1 3
    [^9ADS]* D? [^9ADS]*                                     # and a remark.""",
    re.VERBOSE,
)


@lru_cache(maxsize=1024)
def is_one_move(sketch: str) -> bool:
    if not JOINED.search(sketch):
        return bool(_BARE.fullmatch(sketch)) and sketch.count("D") < 2
    rest = _KEYED.sub("", JOINED.sub("J", sketch, count=1))
    values = re.sub("[^9ADJS;]", "", rest).strip(";")
    return bool(re.fullmatch("[S9]?[9D]?J|[S9]?J;*D", values)) and not _STRAY.search(rest)
