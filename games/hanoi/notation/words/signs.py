"""The alphabet of a sketch, in which each word of a line is one sign.

Punctuation has the signs - : . , ; ( ) { and }, of which `tokens` gives the spellings. Any other is dropped.
"""

from enum import StrEnum


class Sign(StrEnum):
    # Values.
    NUMBER = "9"
    NAME = "A"  # A letter, or a tower's name.
    DISK = "D"  # disk 1
    STEP = "S"  # step 1, or "1." before the rest
    MISSING = "0"  # null, or a negative number

    # What joins them.
    FROM = "F"
    TO = "T"
    ON = "O"
    VIA = "V"
    ARROW = ">"
    BACK_ARROW = "<"

    # Other words.
    VERB = "M"  # move, put
    DISK_NOUN = "K"  # disk, with no number
    PLURAL = "P"  # disks, towers
    COUNT = "C"  # moves, total
    OPTIMUM = "G"  # minimum, par: these count no log's moves
    PUZZLE = "H"  # hanoi, solution
    UNKNOWN = "w"
    PROMPT = "$"  # A console's.
    CODE = "#"

    # Only tokens have these. A sketch makes them into the signs above, or drops them.
    LEFT = "l"  # Or source.
    MIDDLE = "m"  # Or spare.
    RIGHT = "r"  # Or target.
    SPELT = "n"  # two, second
    IS = "i"
    STEP_NOUN = "s"
    TOWER_NOUN = "t"


def has_any(sketch: str, *signs: Sign) -> bool:
    return any(map(sketch.__contains__, signs))


def count_of(sketch: str, *signs: Sign) -> int:
    return sum(map(sketch.count, signs))
