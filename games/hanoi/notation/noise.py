"""What a line holds beside its move: markup, times, formulas and positions. All else keeps its place."""

import re

TOWER_NOUNS = "tower|peg|rod|pole|stack|pin|post|needle|column|pillar|stick|spindle|pile|position"
_SIGNS = {"arrow": "→", "back": "←", "end": ";", "heading": ":", "word": "_"}
_REWRITTEN = (  # Each becomes its sign, and a tag a label.
    r"(?P<arrow> \\(?:(?:long|x)?rightarrow|to|mapsto|implies)\b )",
    r"(?P<back> \\(?:(?:long)?leftarrow|gets)\b )",
    r"(?P<end> <br\ ?/?> | </(?:li|p|div)> | \\n(?![a-z]{3}) )",
    r"(?P<word> \b(?-i:(?<!peg\ |rod\ )a(?=\ dis[kc]\b(?!\W*\d)) | I(?=\ move)) )",  # These are no towers.
    r"(?P<heading> </h\d> ) | <(?!li>|div>|span>|td>)(?P<tag>[a-z_]{2,})>",
)
_BLANKED = (
    r"<(?:p|li|div|span|td)(?:\ [^<>]{0,200})?> | <(?:[bi]|h\d)> | </\w+> | <\|\w+\|>",  # HTML
    r"\\(?:begin|end)(?:\{[\w*|]*\})+ | \\[rt](?![a-z]{3}) | (?<!:)\\[a-z]+ | \\[()\[\]]",  # LaTeX
    r"```\w* | \x1b\[[\d;]*m | (?<=\ )[:;]-?\)",  # Fences, colours and smiles.
    r"(?<=[a-z])['’](?:s|t|m|ll|ve|re|d)\b | (?-i:(?<=\b[A-Z\d])['’][a-zçğıöşü]{1,4}\b)",  # It's, A'dan
    r"\d{4}[-/]\d\d[-/]\d\dt? | \b\d\d?[/.-]\d\d?[/.-]\d{4}\b",  # Dates.
    r"\d\d?:\d\d:\d\d(?:[.,]\d+)?(?:z|\+\d\d:?\d\d|\ ?[ap]m\b)? | \d\d?:\d\d\ ?[ap]m\b",  # Times.
    r"\(\d+\.\d+\ ?m?s\) | \b0:0\d\b | \b\w++@[\w-]+:\S*\$\ *$",  # (0.5 ms), 0:03, a shell's next prompt
    r"(?<!\d)(?:\d++m)?\d++\.(?!0++(?!\d))\d++(?:e-?\d+|\ ?s\b)? | \b0x[0-9a-f]+",  # 0.5, 0m0.5s, 0x0
    r"(?<=\d)(?:/\d+(?=[)\]:]|\ (?:test|pass))|\ of\ \d+|\ out\ of\ \d+\W*$)",  # [1/7], 1 of 7
    r"\(?2\s?(?:\^|\*\*)\s?\{?\w+\}?\)?\s?[-−]\s?1\b | \b\d++(?:\s?[+×]\s?\d+)+",  # 2^n - 1, 3 + 1 + 3
    r"(?-i:\bO)\([^()]*\) | \bT\(n\)\ ?=[^.,;]* | \bn\s?=\s?\d+ | <<[^<>]+>>",  # O(2^n), T(n) = …, n = 3
    r"\[(?:info|debug)\] | \b(?:verdict|status):\ *(?-i:AC|WA|CE)$",  # [INFO], Verdict: AC
    r"\b(?:next|then|finally): | (?<=[kcg]\ )n[or]\.",  # Then:, disk no. 1
    r"\ball(?=\ done) | [-–—]\ the\ end\b(?!\ (?-i:[a-z]))",  # These speak of no disks or tower.
    r"(?<=[\[\ ]):(?=[a-z]\b|[a-z]+[,\]]) | (?<=\|)\ *+[-–—]++\ *+(?=\|)",  # [:a :c], | - |
)
_MARKUP = re.compile("|".join(_REWRITTEN + _BLANKED), re.IGNORECASE | re.VERBOSE)
_DRAWING = re.compile(
    rf"""\W*(?:[^\W\d]{{3,}}\ )?
    (?: (?:[a-z]|(?:{TOWER_NOUNS})\ ?\d+) \W{{0,2}}[:=|] [\d\s,\[\]()|]*                                # Peg A: 3 2 1
      | (?:source|spare|destination): [\d\s,]* | [a-z]\ ?(?:->\ ?)?\[[\d\s,]*(?<!\ \ )\]                # A [3, 2]
      | (?:state|position|disks|(?:{TOWER_NOUNS})s) \W{{0,2}}[:=] (?:[\d\s,\[\]()|]|\b[a-z]\b)* )  # Pegs: A, B, C""",
    re.IGNORECASE | re.VERBOSE,
)
_LIST = r"(?:[\[({][\d\s,]*+[\])}]|NIL|nil)[\s,;|]*+"
_TOWERS = (  # The ways to print one: left: [3, 2]; [3, 2]
    rf"""(?:\b[^\W\d]{{3,}}\ )?["']?\b\w++["']?\s?(?:=>|[:=])?\s*+(?:\({_LIST}\)\s*+|{_LIST})""",
    _LIST,
)
_LETTERED = r"\b(?:[A-Z]|(?i:left|middle|right))\s?[:=](?>[\d\s,;|]|empty)*+"  # A: 3 2, or A = 5


def without_noise(text: str, tower_count: int) -> str:
    r"""
    >>> without_noise(r"A \to C [[3, 2], [], [1]]", 3)
    'A   → C [               ]'
    """
    text = _MARKUP.sub(_plainly, text)
    if _DRAWING.fullmatch(text) or _is_row_of_towers(text, tower_count):
        return ""
    if "|" in text:  # A table's last cells, after a tower's letter.
        text = re.sub(
            rf"(?<=\b[A-Z]) *\|(?:[-–—\d, ]*[|/]){{{tower_count - 1}}}[\d\W]*$", _unless_moves, text
        )
    if re.search(r"[\[(:=]", text):
        for tower in _TOWERS:
            text = re.sub(f"(?:{tower}){{{tower_count}}}(?!{tower})", _unless_moves, text)
        text = re.sub(f"(?:{_LETTERED}){{{tower_count}}}", lambda towers: " " * len(towers[0]), text)
    return text


def _plainly(markup: re.Match[str]) -> str:
    sign = f" {markup['tag']}:" if markup["tag"] else _SIGNS.get(markup.lastgroup or "", "")
    return sign.rjust(len(markup[0]))


def _is_row_of_towers(text: str, tower_count: int) -> bool:
    """Such as "4 3 | 2 | 1": each disk once, and more of them than a move has numbers."""
    disks = re.findall(r"[^\s,;/|\[\]()]+", re.sub(r"^\D*|(?<!\d)-+(?!\d)", "", text))
    is_divided = text.count("|") + text.count("/") in (tower_count - 1, tower_count + 1)
    most = max(tower_count, 3 if is_divided else 4)
    return len(disks) > most and set(disks) == set(map(str, range(1, len(disks) + 1)))


def _unless_moves(towers: re.Match[str]) -> str:
    """A position has each disk once. That many moves would name some tower twice."""
    unlabelled = re.sub(r"""\d+["']?\s?[:=]?\s*[\[(]|\b0(?:,? 0\b)+""", "", towers[0])
    disks = re.findall(r"\d+", unlabelled)
    return " " * len(towers[0]) if len(disks) == len(set(disks)) else towers[0]
