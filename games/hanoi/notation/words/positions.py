"""Positions that are printed among the moves. A position has each disk once, which that many moves never would."""

import re
from string import ascii_uppercase, digits

from ..text import blank

TOWER_NOUNS = "tower|peg|rod|pole|stack|pin|post|needle|column|pillar|stick|spindle|pile|position"
# "Empty" in any language: a word or two where a tower's disks would be. Letters such as AC may be a move.
WORD_FOR_EMPTY = r"""\ ? [(<]? (?![A-Z]{1,2}\b|[a-z]\b) [^\W\d_]{1,20}+ (?:\ [^\W\dA-Z_]{2,20}+)? [)>]?
    (?= \ *(?:$|[|,;.)\]]) | \ \ | \t )"""

_ONE_TOWER = re.compile(
    rf"""\W* (?:[^\W\d]{{3,}}\ )?
    (?: (?:[a-mo-z] | (?:{TOWER_NOUNS})\ ?\#?\d+) \W{{0,2}}[:=|]                # Peg A: 3 2 1,
        (?: [\d\s,\[\]()|]* | (?>\W*+dis[kc]s?\ \d+(?:\ \([a-z]+\))?)++\W* )   # or disk 2, disk 1 (top)
      | a [-=_]{{2,}} b [-=_]{{2,}} c [-=_ ]*                                  # ---A---B---C---
      | (?:source|spare|destination): [\d\s,]*                             # Source: 3, 2
      | [a-z]\ ?(?:->\ ?)? \[[\d\s,]*(?<!\ \ )\]                           # A [3, 2]
      | dis[kc]\ \d+\ (?:is\ )?on\ (?:{TOWER_NOUNS})\ [a-z]\.?                 # Disk 1 on peg C
      | (?:state|position|(?:{TOWER_NOUNS})s) \W{{0,2}}[:=]
        (?:[\d\s,\[\]()|] | \b[a-z]\b)* )                                  # Pegs: A, B, C""",
    re.IGNORECASE | re.VERBOSE,
)
_DISKS = re.compile(r"\W*+(?:\w{3,} )?(?:n|disks)\W{0,2}[:=](?:[\d\s,\[\](){}|]|\b[a-z]\b)*", re.IGNORECASE)
_LIST = r"(?:[\[({](?>[\d\s,]|D(?=\d))*+[\])}]|NIL|nil)[\s,;|·]*+"
_QUOTE = r"""(?:["']|\*\*)?"""
_LISTED_TOWERS = (  # left: [3, 2], or only [3, 2]. But "AC [2]" is a move and a step.
    rf"""(?:\b[^\W\d]{{3,}}\ )?{_QUOTE}\b(?![A-E]{{2}}\ \[|to\b)\w++{_QUOTE}
    \s?(?:=>|[:=])?\s*+(?:\({_LIST}\)\s*+|{_LIST})""",
    _LIST,
)
_EMPTY = r" *+[^\W\d]{3,} *+"  # A word in a position's cell.
_LETTERED_TOWER = r"""(?x: \*{,2}\b (?:[A-Z]|(?i:left|middle|right)) \*{,2} (?:\s?[:=] | \ (?:has|holds|is)\b)  # A: 3 2
    (?> [\d\s,;|·∅_] | [-–—](?![->]) | \(empty\)
      | (?<=[:=]\ ) (?!from|to\b)[^\W\dA-Z]{3,} (?=\W*$|[,;]\ [A-Z]\ ?[:=])   # "empty", in any language
      | (?:empty|none|nothing|dis[kc]s?|and|small|medium|large)\b )*+ )"""
_BEFORE_A_TOWER = r"""\W*+ (?: [^\W\d]+ (?:\ [^\W\d]+){,2} [\ *]*[:=]  # **Initial tower:**
    | \w+\(\[ )? \W*+                                            # Stack([
    """
_MAY_LIST_TOWERS = re.compile(r"[\[({:=]| has | holds ")
_WORDS_OR_AN_EMPTY_TOWER = re.compile(r"^\D*|(?<!\d)-+(?!\d)")  # Of a row such as "State: 3 2 | - | 1".
_ITEM_OF_A_ROW = re.compile(r"[^\s,;/|\[\]()]+")
_LABEL_OR_ZEROS = re.compile(r"""\d+["']?\s?[:=]?\s*[\[(]|\b0(?:,? 0\b)+""")  # "1: [", or empty places
_CAPTION = re.compile(r"[\s|]*+ ([^\W\d]{3,20}+)\ \d (?> [\s|]++ \1\ \d )++ [\s|]*+", re.VERBOSE)
_BETWEEN_DISKS = r"""[\s,;'"]++"""


def disk_pattern(puzzle_disks: int) -> str:
    """Fewer than ten may have no spaces between them, and a zero is an empty place."""
    return "[1-9]" if puzzle_disks < 10 else r"[1-9]\d*"


def find_whole_tower(lines: list[str], disks: int) -> re.Pattern[str] | None:
    """The pattern of a line such as "Start: [3, 2, 1]", unless the moves may be as many bare numbers."""
    if disks < 3:  # "2 1" is a move.
        return None
    sizes = [str(size) for size in range(1, disks + 1)]
    either_way = "|".join(_BETWEEN_DISKS.join(order) for order in (sizes, sizes[::-1]))
    tower = re.compile(rf"(?x) {_BEFORE_A_TOWER} (?:{either_way}) (?:\ [^\W\d]{{3,}})? \W*")
    as_many = re.compile(rf"\b\d++(?:{_BETWEEN_DISKS}\d++){{{disks - 1}}}")
    others = [line for line in map(str.strip, lines) if line and not tower.fullmatch(line)]
    return tower if others and not any(map(as_many.search, others)) else None


def names_each_tower(text: str, tower_count: int) -> bool:
    """Its lone letters and digits are the towers, in their order."""
    names = "".join(re.findall(r"\b\w\b", text)).upper()
    return names in (digits[:tower_count], digits[1 : tower_count + 1], ascii_uppercase[:tower_count])


def is_a_numbered_caption(text: str, tower_count: int) -> bool:
    """Such as "Tower 1  Tower 2  Tower 3", which could be read as a move with its disk."""
    return bool(_CAPTION.fullmatch(text)) and names_each_tower(text, tower_count)


def without_positions(text: str, tower_count: int) -> str:
    if _ONE_TOWER.fullmatch(text) or _gives_the_disks(text):
        return ""
    if "|" in text or "\t" in text:  # A table's last cells, after a tower's letter.
        cell = rf"(?:[-–—\d, ]*|{_EMPTY})[|/\t]"
        cells = rf"(?<=\b[A-Z]) *[|\t](?=.*\d)(?:{cell}){{{tower_count - 1}}}(?:{_EMPTY})?[\d\W]*$"
        text = re.sub(cells, _blank_cells, text)
    if _MAY_LIST_TOWERS.search(text):
        for tower in _LISTED_TOWERS:
            text = re.sub(f"(?x)(?:{tower}){{{tower_count}}}(?!{tower})", _blank_unless_moves, text)
        towers = f"{_LETTERED_TOWER}{{{tower_count}}}"
        # It does not start at the C of "to C: A: 3 …".
        text = re.sub(f"(?![A-Z]: {towers}){towers}", _blank_lettered, text)
    return re.split(r"\d", text)[0] if _ends_in_a_row_of_towers(text, tower_count) else text


def _gives_the_disks(text: str) -> bool:
    """Their number or their tower. "Disks: 3 1 3" is a prompt, its echo and a move."""
    if not _DISKS.fullmatch(text):
        return False
    disks = re.findall(r"\d+", text)
    return len(disks) < 2 or (are_all_disks(disks) and sorted(disks, key=int) in (disks, disks[::-1]))


def _ends_in_a_row_of_towers(text: str, tower_count: int) -> bool:
    """Such as "4 3 | 2 | 1", with more disks than a move has numbers."""
    disks = _ITEM_OF_A_ROW.findall(_WORDS_OR_AN_EMPTY_TOWER.sub("", text))
    is_divided = text.count("|") + text.count("/") in (tower_count - 1, tower_count + 1)
    return len(disks) > max(tower_count, 3 if is_divided else 4) and are_all_disks(disks)


def are_all_disks(numbers: list[str]) -> bool:
    return bool(numbers) and set(numbers) == set(map(str, range(1, len(numbers) + 1)))


def _blank_cells(cells: re.Match[str]) -> str:
    """One number may be the disk, and after only one letter three may be the move."""
    follows_a_move = len(re.findall(r"\b[A-Z]\b", cells.string)) > 1
    return _blank_unless_moves(cells) if follows_a_move and re.search(r"\d\D+\d", cells[0]) else cells[0]


def _blank_lettered(towers: re.Match[str]) -> str:
    """With dashes it may hold moves, as "A: 1-3 B: 1-2 C: 3-2" and "A: 3 2 B: - C: 1, 1 2" do."""
    return _blank_unless_moves(towers) if "-" in towers[0] else blank(towers)


def _blank_unless_moves(towers: re.Match[str]) -> str:
    disks = re.findall(r"\d+", _LABEL_OR_ZEROS.sub("", towers[0]))
    return blank(towers) if len(disks) == len(set(disks)) else towers[0]
