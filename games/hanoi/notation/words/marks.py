"""How a reply shows where its answer starts and ends."""

import re
from collections import Counter

_TAG = "(?:final_)?answer|final|solution|result"
_THOUGHT = "think|thinking|reasoning"

ANSWER_MARK = re.compile(
    rf"""(?P<list>
        \b(?:moves|solution|answer)["']?\ ?[:=]\ *(?=\[        # moves = [
            (?! \d*\] | [^\[\]>,]*>[^\[\]>,]*\] ))             #   but not [], [1] or [A -> C]
        | \\boxed(?=\{{) )
    | (?P<thought> </(?:{_THOUGHT})> | <\|channel\|>final )
    | (?P<start>
        <(?:{_TAG})> | \[answer\]
        | \b(?: final\ answer | corrected\ (?:answer|solution) )\b [*\ ]*:?
        | ^(?> [*\ ]*(?:answer|final\ solution)[*\ ]*: | \*\*solution:?\*\* | \#{{2,6}}\ answer\W*$ )++
        | \bmoves\ ?=\ *$ | ^your\ output\b:? )
    | (?P<end> </(?:{_TAG})> | \[/answer\] | <(?:{_THOUGHT})> | ^expected\ output\b:? )""",
    re.IGNORECASE | re.VERBOSE,
)
_OBJECT = re.compile(r"(?ms)^(\w+ )?\{.*")  # It starts a line, perhaps after its type's name.
_FIELD_WITH_A_LIST = re.compile(
    r"""\b(?!columns)([A-Za-z]\w{2,40})["']?\ ?:\s*\[\s*(?:[\[({"']|\w+\([^()]{1,40},)"""
)


def marks_in(start: str) -> re.Pattern[str]:
    """In an object, such as {"n": 3, "path": […]}, a field with a list may mark the answer too."""
    found = _OBJECT.search(start)
    keys = Counter(_FIELD_WITH_A_LIST.findall(found[0]) if found else ())
    fields = "|".join(key for key, count in keys.items() if count == 1)  # The others are in each move.
    if not fields:
        return ANSWER_MARK
    field = rf"""(?P<field> \b(?:{fields})["']?\ ?:\ *(?=\[|$) )"""  # A long line is cut before the list.
    return re.compile(f"{ANSWER_MARK.pattern} | {field}", ANSWER_MARK.flags)
