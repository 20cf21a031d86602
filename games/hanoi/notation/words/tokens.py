"""Gives each word of a line its sign. English words are only hints, and a line that repeats needs none of them."""

import re
from functools import lru_cache
from typing import NamedTuple

from .consoles import PROMPT_SIGN
from .positions import TOWER_NOUNS
from .signs import Sign
from .tidying import CELL_ERROR

_WORDS = {
    Sign.FROM: "from off frm",
    Sign.TO: "to onto into",
    Sign.ON: "on",
    Sign.VIA: "via using through",
    Sign.VERB: "move moved moving take takes put place placed shift transfer mv",
    Sign.DISK_NOUN: "disk disc ring plate piece size",
    Sign.PLURAL: "disks discs rings plates towers pegs rods poles stacks everything whole entire all",
    Sign.COUNT: "moves total steps count movements",
    Sign.OPTIMUM: "minimum minimal optimal optimum par expected best fewest limit cost",
    Sign.PUZZLE: "hanoi solution solving solve puzzle",
    Sign.MISSING: "null none nan infinity undefined",  # What a program writes where a tower should be.
    "": "the top topmost of number no nr then and next now finally goes it ok",  # These are dropped.
    Sign.LEFT: "left leftmost source src start origin",
    Sign.MIDDLE: "middle mid center centre spare aux auxiliary helper temp temporary tmp buffer intermediate",
    Sign.RIGHT: "right rightmost target destination dest dst goal end",
    Sign.SPELT: "one two three four five six seven eight nine ten first second third fourth fifth",
    Sign.IS: "is",
    Sign.STEP_NOUN: "step turn",
    Sign.TOWER_NOUN: TOWER_NOUNS.replace("|", " "),
}
PLACES = {word: tower for tower, sign in enumerate("lmr", 1) for word in _WORDS[sign].split()}
SPELT = {word: at % 10 + 1 for at, word in enumerate(_WORDS[Sign.SPELT].split())}
_USUAL_NAMES = PLACES | {letter: tower for tower, letter in enumerate("abcde", 1)}
_SIGNS = {word: sign for sign, words in _WORDS.items() for word in words.split()}

# Other scripts may have no spaces, so each of their signs is a word.
LETTER = "(?-i:[a-zA-ZÀ-ÖØ-öø-ɏḀ-ỿͰ-ϿЀ-ӿ])"
_NOUN = "(?:tower|peg|rod|pole|stack|dis[kc])"
_SPELLINGS = {  # Each has one group. The first that fits is taken.
    Sign.PROMPT: f"({PROMPT_SIGN})",
    Sign.CODE: r"""( ^\s* (?: \#\# | \w+@\S+ | [A-Z]:\\ )                   # A heading, an address or a path,
        | (?:print\w*|console\.log|def\ \w+)\ ?[("] | cout\ ?<<   # or source code.
        | \)\ (?:=>\ \{$|:-\ ) | (?<=hanoi\ )\(n-1\) | ::\ Int )
        """,
    Sign.MISSING: rf"({CELL_ERROR} | (?<![^\s\[(,:>])(?<!\d\s) -\d++ (?![-=>.]))",  # No tower or disk is negative.
    Sign.NUMBER: r"(\d{1,3}(?>,\d{3})++(?!,?\d) | \d++)(?:st|nd|rd|th|\.0++)?",
    Sign.FROM: r"(?!(?<=\d\ )out\ of\ \d) (out)\ of\b",  # But not "5 out of 7".
    Sign.COUNT: r"(?<=\d\ )(move|step)\(s\)",
    Sign.PLURAL: r"(?<=the\ )(pair)\b",
    Sign.DISK_NOUN: r"(d)(?=\d)",
    Sign.TOWER_NOUN: r"([tpr])(?=\d)",
    Sign.NAME: rf"({LETTER})(?:(?!{LETTER})|(?-i:(?<=[A-Z])(?=[A-Z][a-z]{{2}})|(?=Move)))",
    Sign.UNKNOWN: rf"""((?:from|to|source|target|move)(?={_NOUN}) | {_NOUN}(?=[a-d]\b)  # fromRod, pegb
        | (?:left|middle|cent(?:er|re)|right)(?=to\b)
        | (?-i:[A-Z]?[a-z]{{2,}}+(?=[A-Z]\b|Move)) | (?>{LETTER}+)    # TorreA
        | [ء-ٟ]++ | [^\W_])""",
    Sign.BACK_ARROW: r"(<[-=]++(?!>) | [←⟵⬅])",
    Sign.ARROW: r"([-=–—]*+>++ | [→⟶⇒⟹➔➜➝➞➡↦])",
    "-": r"([-–—−‐‑]++ | =++(?=\W?\d+\W?=+>))",  # As in "A ==1==> C".
    ":": r"([:?] | =++)",
    ".": r"([.。])",
    "(": r"([(\[]) [\s\x01]*+",
    ")": r"(?:[,\v][\s,\x01]*+)? ([)\]])",
    "{": r"(\{)",
    "}": r"(\})",
    ";": r"(; | (?<=\d,\d),(?=\ (?!dis[kc]\ \d+(?:[,;]|\ *$))))",  # As in "1,1,3, 2,1,2".
    ",": r"([,、\v]) [\s,\x01]*+",
}
_TOKEN = re.compile(rf"(?=^|[^\ ])(?:{'|'.join(_SPELLINGS.values())})", re.IGNORECASE | re.VERBOSE)
_TOKEN_SIGNS = ["", *_SPELLINGS]
_A_LETTER_FOLLOWS = re.compile(r" [A-Z]\b")  # From source A
_OPENING_LETTER = re.compile(rf"{LETTER}\b")  # "B - spare" keeps its place in the alphabet.


class Token(NamedTuple):
    sign: str
    text: str
    start: int
    end: int

    @property
    def value(self) -> int | str:
        if self.sign == "A":
            return self.text
        return SPELT.get(self.text.lower()) or int(self.text.replace(",", "").lstrip("0")[:15] or 0)


def tokenize(text: str, names: frozenset[str] = frozenset()) -> list[Token]:
    tokens, at = [], 0
    unknown = frozenset(name for name in names if not re.fullmatch(LETTER, name))
    for name in names_pattern(unknown).finditer(text) if unknown else ():
        if name[0].lower() in PLACES and _A_LETTER_FOLLOWS.match(text, name.end()):
            continue
        letter = _OPENING_LETTER.match(name[0])
        tokens += [*tokens_between(text, at, name.start()), Token("A", (letter or name)[0], *name.span())]
        at = name.end()
    return tokens + tokens_between(text, at, len(text))


@lru_cache(maxsize=16)
def names_pattern(names: frozenset[str]) -> re.Pattern[str]:
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.compile(f"(?<!{LETTER})(?:{longest_first})(?!{LETTER})", re.IGNORECASE)


def tokens_between(text: str, start: int, end: int) -> list[Token]:
    tokens = []
    for match in _TOKEN.finditer(text, start, end):
        group = match.lastindex or 0
        sign, word = _TOKEN_SIGNS[group], match[group]
        if sign := _SIGNS.get(word.lower(), "w") if sign == "w" else sign:
            tokens.append(Token(sign, word, match.start(group), match.end()))
    return tokens


def usual_number(tower: int | str) -> int:
    """Where the towers are 1, 2, 3, or A, B, C, or left, middle, right. Any other name is 0."""
    return tower if isinstance(tower, int) else _USUAL_NAMES.get(tower.lower(), 0)


def usual_route(route: tuple[int | str, ...]) -> tuple[int | str, ...]:
    """So that A to C equals 1 to 3. Other names stay as they are."""
    return tuple(usual_number(tower) or tower for tower in route)


def sketch_of(tokens: list[Token]) -> str:
    return "".join(token.sign for token in tokens)
