"""The words and signs of a move log."""

import re
import unicodedata
from enum import Enum, auto
from typing import NamedTuple


class Kind(Enum):
    NUMBER = auto()
    LETTER = auto()
    PLACE = auto()  # A tower by place or role: left, spare, target.
    FROM = auto()
    TO = auto()
    ARROW = auto()
    BACK_ARROW = auto()
    DASH = auto()
    VIA = auto()
    DISK = auto()
    TOWER = auto()
    STEP = auto()
    VERB = auto()
    TOTAL = auto()
    PLURAL = auto()  # "3 disks" is a quantity, not a disk.
    TITLE = auto()
    AIM = auto()  # "Minimum: 7 moves" does not count this log's moves.
    FILLER = auto()
    WORD = auto()
    COLON = auto()
    STOP = auto()
    COMMA = auto()


class Token(NamedTuple):
    kind: Kind
    text: str
    at: int
    end: int
    value: int = 0


_VOCABULARY = {
    Kind.FROM: "from off frm",
    Kind.TO: "to onto into",
    Kind.VIA: "via using through",
    Kind.DISK: "disk disc ring plate piece size",
    Kind.TOWER: "tower peg rod pole stack pin post needle column pillar stick spindle pile position",
    Kind.STEP: "step turn",
    Kind.VERB: "move moved moving take takes put place placed shift transfer mv",
    Kind.TOTAL: "moves total steps count movements",
    Kind.PLURAL: "disks discs rings plates towers pegs rods poles stacks",
    Kind.TITLE: "hanoi solution solving solve puzzle",
    Kind.AIM: "minimum minimal optimal optimum par expected best fewest limit",
    Kind.FILLER: "the top topmost of number no nr then and next now finally is goes on it",
}
WORDS = {word: kind for kind, words in _VOCABULARY.items() for word in words.split()}
PLACES = {
    word: number
    for number, words in enumerate(
        (
            "left leftmost source src start origin",
            "middle mid center centre spare aux auxiliary helper temp temporary tmp buffer intermediate",
            "right rightmost target destination dest dst goal end",
        ),
        1,
    )
    for word in words.split()
}
SIDES = {"left", "middle", "right"}
_SPELT = {
    word: number
    for words in ("one two three four five six seven eight nine ten", "first second third fourth fifth")
    for number, word in enumerate(words.split(), 1)
}
_INITIALS = {"d": Kind.DISK, "t": Kind.TOWER, "p": Kind.TOWER, "r": Kind.TOWER}
_NOUN = "(?:tower|peg|rod|pole|stack|dis[kc])"
_TOKEN = re.compile(
    rf"""(?P<skip>\x1b\[[\d;]*m | ```\w* | \\x[0-9a-f]{{2}} | (?<=[a-z])['’](?:s|t|m|ll|ve|re|d)\b
        | \d{{4}}-\d\d-\d\dt? | \d\d?:\d\d:\d\d(?:[.,]\d+)?z? | \(?2\s?(?:\^|\*\*)\s?\w+\)?\s?[-−]\s?1\b
        | \d++\.(?!0++(?!\d))\d++(?:e-?\d+)?)
    | (?P<number>[0-9]{{1,3}}(?:,[0-9]{{3}})++(?!,?\d) | [0-9]++)(?:st|nd|rd|th|\.0++)?
    | (?P<word>(?:from|to|source|target)(?={_NOUN}) | move(?=dis[kc]) | {_NOUN}(?=[a-d]\b) | [^\W\d_]++)
    | (?P<back><[-=]++(?!>) | [←⟵⬅])
    | (?P<arrow>[-=–—]*+>++ | [→⟶⇒⟹➔➜➝➞➡↦])
    | (?P<dash>[-–—−‐‑]++)
    | (?P<colon>[:=])
    | (?P<stop>[.)\]](?!\d))
    | (?P<comma>[,;\x0b])""",
    re.VERBOSE,
)
_SIGNS = {
    "back": Kind.BACK_ARROW,
    "arrow": Kind.ARROW,
    "dash": Kind.DASH,
    "colon": Kind.COLON,
    "stop": Kind.STOP,
    "comma": Kind.COMMA,
}


def decode(line: bytes) -> str:
    try:
        text = line.decode()
    except UnicodeDecodeError:
        text = line.decode("cp1252", "replace")
    return text if text.isascii() else unicodedata.normalize("NFKC", text)


def tokenize(text: str) -> list[Token]:
    """
    >>> [token.kind.name for token in tokenize("Disk 1: A -> C")]
    ['DISK', 'NUMBER', 'COLON', 'LETTER', 'ARROW', 'LETTER']
    """
    text = text.lower()
    tokens: list[Token] = []
    for match in _TOKEN.finditer(text):
        group, value = match.lastgroup or "skip", 0
        if group == "skip":
            continue
        word = match[group]
        if group == "number":
            kind, value = Kind.NUMBER, int(word.replace(",", "").lstrip("0")[:15] or 0)
        elif group != "word":
            kind = _SIGNS[group]
        elif word in _INITIALS and text[match.end() : match.end() + 1].isdigit():
            kind = _INITIALS[word]
        elif len(word) == 1 and word.isascii():
            kind, value = Kind.LETTER, ord(word) - ord("a") + 1
        elif word in PLACES:
            kind, value = Kind.PLACE, PLACES[word]
        elif word in _SPELT and _expects_value(tokens):
            kind, value = Kind.LETTER if tokens[-1].kind is not Kind.DISK else Kind.NUMBER, _SPELT[word]
        else:
            kind = WORDS.get(word, Kind.WORD)
        tokens.append(Token(kind, word, match.start(), match.end(), value))
    return tokens


def _expects_value(tokens: list[Token]) -> bool:
    before = [token.kind for token in tokens[-2:] if token.text != "the"]
    return bool(before) and before[-1] in (Kind.FROM, Kind.TO, Kind.DISK, Kind.TOWER)
