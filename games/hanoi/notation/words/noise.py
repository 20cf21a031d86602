"""What a line holds beside its move: markup, times, formulas and positions. All else keeps its place."""

import re
from functools import lru_cache

from ..text import blank
from .consoles import without_prompts
from .positions import TOWER_NOUNS, without_positions
from .times import TIMES_AND_MEASURES

_ARROW = r"(?i:\\(?:(?:long|x)?rightarrow|to|mapsto|implies)\b)"
_SIGNS = {"arrow": "→", "back": "←", "end": ";", "heading": ":", "task": "to:", "test": "test:", "word": "_"}
TASK_WORDS = "goal|task|objective|aim|problem|format"
_NOUN = rf"(?:(?:{TOWER_NOUNS})\ )?"
_REWRITTEN = (  # Each becomes its sign, and a tag a label.
    f"(?P<arrow> {_ARROW} )",
    r"(?P<back> \\(?:(?:long)?leftarrow|gets)\b )",
    r"(?P<end> <br\ ?/?> | </(?:li|p|div)> | \\n(?!(?-i:[a-z]{3})) )",
    r"""(?P<word> \b(?-i: (?<!peg\ |rod\ )a(?=\ dis[kc]\b(?!\W*\d)) | I(?=\ move)   # These name no tower,
        | a\(z\) | ^Q\d+(?:\.\ |$) ) )""",  # and nor do Hungarian's article or a question's number.
    # "Task: move from A to C" becomes "to: A to C", which is a title.
    rf"""(?P<task> ^\W*+ (?:{TASK_WORDS}) \**:\** (?:\ move)? (?:\ from)?
        (?= \W* {_NOUN}[a01] \ *(?:[→⟶]|[-=]+>|to)\ * {_NOUN}[b-e2-5] \W*$ ) )""",
    # A test's name, to which a test runner joins the first line.
    r"""(?P<test> ^test (?: [\w/]++\.py (?:::\w+)* | [_\ ][\w:]++ (?:\ \([\w.]+\))? \ \.\.\. )
        (?=\ [\w\[(]) )""",
    r"<(?P<value> (?!p)(?-i:[^\Wbi]) | \d+ )>",  # <A> or <12>, but not HTML
    r"(?P<heading> </h\d> ) | <(?!li>|div>|span>|td>)(?P<tag>[a-z_]{2,})>",
)
_BLANKED = (
    r"<(?:p|li|div|span|td)(?:\ [^<>]{0,200})?> | <(?:(?-i:[bi])|h\d)> | </\w+> | <\|\w+\|>",  # HTML
    r"\\(?:begin|end)(?:\{[\w*|]*\})+ | \\[rt](?![a-z]{3}) | (?<!:)\\[a-z]+ | \\[()\[\],] | \\(?=[{}])",  # LaTeX
    r"^\(e\.g\.[^()]{,200}\)\W*$ | \(e\.g\.[^()]{,200}\)(?=\ ?:)",  # A prompt's example.
    r"```\w* | (?<=\ )[:;]-?\)",  # Fences and smiles.
    r"(?<=[a-z])['’](?:s|t|m|ll|ve|re|d)\b | (?-i:(?<=\b[A-Z\d])['’][a-zçğıöşü]{1,4}\b)",  # It's, A'dan
    *TIMES_AND_MEASURES,
    r"[(\[]depth[ :=]{1,2}\d+[)\]] | ^\ *depth[ =]\d+:",  # Of the recursion.
    r"\[[\w-]{,40}(?:thread|worker)-\d++\]",  # [pool-1-thread-2]
    r"\b(?:[\w-]{1,40}+\.(?:[jt]s|html)|VM\d+)(?::\d+){1,2}\ *$",  # Where a browser's console says a line came from,
    r"\b[a-z][\w-]{0,40}+\.[a-z]{1,4}:(?:\d+:|\d\d+)(?=\ )",  # or a logger: "main.go:21: ".
    r"(?<=\d)(?:/\d+(?=[)\]:]|\ (?:test|pass))|\ of\ \d+|\ out\ of\ \d+\W*$)",  # [1/7], 1 of 7
    r"\(?2\s?(?:\^|\*\*)\s?\{?\w+\}?\)?(?:\s?[-−]\s?1\b(?:\ ?=\ ?\d+(?=\ ?[-−]))?)+",  # 2^n - 1 = 8 - 1
    r"(?<=[^\d,]\ )1,\ 3,\ 7,\ 15(?:,\ \d+)*",  # The pars.
    # The disks, in the order that they move.
    r"(?<=[^\d,]\ )1,\ 2,\ 1(?>,\ \d,\ 1,\ 2,\ 1)++(?:,\ [45](?=,?\ ?(?:…|\.\.\.)))?(?!,\ \d)",
    r"\b\d++(?:\s?[+×]\s?\d++(?!m?s\b))+",  # 3 + 1 + 3, but not "1 3 +2ms"
    r"(?-i:\bO)\([^()]*\) | \b[a-z]\(\w+\)\ ?=[^.,;]* | \bn\s?=\s?\d+ | <<[^<>]+>>",  # O(2^n), T(n) = …, n = 3
    r"""["']columns["']:\ ?\[[\w\s,"']{,200}\],?""",  # They may be called "source" and "target".
    r"""(?<=\[)[(\[]["'](?:source|src)\W{3,4}(?:target|dest\w*|dst)\W\W,(?=\W{,3}\w\b)""",  # Or a list's header.
    r"""^(?:b|CompletedProcess\(.{,200}stdout=b?)(?=["'].*\\n) | ,\ stderr=(?:b?''|None)\)$""",  # As Python shows output.
    r"\[(?:[\d\-:.TZ\ ]{8,32}\ )?(?:trace|debug|info|warn)(?:\ +[a-z]{3}[a-z_:.]*)?\]",  # [INFO], [10:11:12 INFO towers]
    r"\b(?:verdict|status):\ *(?-i:AC|WA|CE)$",
    r"\(y/n\)\W*[yn]?$ | ^\^[cd]$ | ^\[1\](?=\ \d+$|\ \"n\b)",  # A console's question or Ctrl+C, and R's "[1] 7".
    r"""\b(?:a|one|(?<=move\ )1)\ dis[kc]                         # These words name no disk
        (?= \W{1,5}\d [^\w:(\[]{1,8}\d                              # before two numbers,
            (?! \W*(?:to|from)\b | [^\w;(]*\d++(?![.):]\ ) ) )""",  # unless a third follows that is no step.
    r"(?-i: (?:^|(?<=[a-z]{3}\ ))n(?=\ ?:) | \b[a-z]-t-[a-z]{2,} )",  # "Enter n:" and "y a-t-il" name no towers.
    r"^\*\*moves\ \d+[-–]\d+\*\*\ *$ | ^\d\d?[.)]\ n\ ?=\ ?\d+:?\ *$",  # Headings, such as "2) n = 1".
    r"^>(?=[\ *]+\d+\.[\ *])",  # A quoted step.
    r"\b(?:next|then|finally): | (?<=[kcg]\ )n[or]\.",  # Then:, disk no. 1
    r"\ball(?=\ done|['’]\w) | [-–—]\ the\ end\b(?!\ (?-i:[a-z]))",  # These speak of no disks or tower.
    r"(?<=[\[\ ]):(?=[a-z]\b|[a-z]+[,\]]) | (?<=\|)\ *+[-–—]++\ *+(?=\|)",  # [:a :c], | - |
)
_NOT_IN_A_WORD = r"(?!(?<=[a-z])[a-z\ ])"  # None starts there, and trying each would double the time.
_MARKUP = re.compile(f"{_NOT_IN_A_WORD}(?:{'|'.join(_REWRITTEN + _BLANKED)})", re.IGNORECASE | re.VERBOSE)
# Of a LaTeX command, such as \text{A} or {\to}. Its braces would be taken for a record's.
_ARGUMENT = re.compile(
    r"(?: (?<=[a-z_])(?<!boxed|begin)(?<!\\end) | (?=\{\\[a-z]) ) \{ ([^{}]*) \}", re.VERBOSE
)
_EXPLANATION = re.compile(  # A record's field, which may name any disk or tower.
    r"""["'] (?:reason\w*|notes?|comment|explanation|description|thought|why|rationale) ["']\ ?:\ ?
    (?: "(?>[^"\\]|\\.)*+" | '[^']*+' ) ,?""",
    re.IGNORECASE | re.VERBOSE,
)
_FIELD_OF_A_MOVE = re.compile(
    r"""["'] (?: (?:to|to_\w+|target\w*|dest\w*|dst)["']\ ?:
    | (?:move|action)["']\ ?:\ ? (?: \[ | ["'][^"']{,80}? (?:[>→]|\ to\ |\b\w[-,\ ]\w\b) ) )""",
    re.IGNORECASE | re.VERBOSE,
)
_LONGEST_CACHED = 400  # Characters, so that the cache stays small.


def without_noise(text: str, tower_count: int, readouts: re.Pattern[str] | None = None) -> str:
    r"""
    >>> without_noise(r"A \to C [[3, 2], [], [1]]", 3)
    'A   → C [               ]'
    """
    if len(text) <= _LONGEST_CACHED:
        return _cached_without_noise(text, tower_count, readouts)
    return _without_noise(text, tower_count, readouts)


def _without_noise(text: str, tower_count: int, readouts: re.Pattern[str] | None) -> str:
    if "{" in text and re.search(_ARROW, text):
        text = _ARGUMENT.sub(r" \1 ", _ARGUMENT.sub(r" \1 ", text))  # One may be inside another.
    if _FIELD_OF_A_MOVE.search(text):
        text = _EXPLANATION.sub(blank, text)
    text = _MARKUP.sub(_plainly, without_prompts(text))
    return without_positions(readouts.sub(blank, text) if readouts else text, tower_count)


# The first lines are searched again for each of a log's habits.
_cached_without_noise = lru_cache(maxsize=256)(_without_noise)


def _plainly(markup: re.Match[str]) -> str:
    if markup["value"]:
        return f" {markup['value']} "
    sign = f" {markup['tag']}:" if markup["tag"] else _SIGNS.get(markup.lastgroup or "", "")
    return sign.rjust(len(markup[0]))
