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
        | \bmoves\ ?=\ *$ )
    | (?P<end> </(?:{_TAG})> | \[/answer\] | <(?:{_THOUGHT})> )""",
    re.IGNORECASE | re.VERBOSE,
)
_OBJECT = re.compile(r"(?ms)^(\w+ )?\{.*")  # It starts a line, perhaps after its type's name.
_FIELD_WITH_A_LIST = re.compile(
    r"""\b(?!columns)([A-Za-z]\w{2,40})["']?\ ?:\s*\[\s*(?:[\[({"']|\w+\([^()]{1,40},)"""
)
_OUTPUT = r"\ output (?:\ \(stdout\))? \** (?: :\** | \ *$ )"
_OWN_OUTPUT = re.compile(rf"^[*\ ]*your{_OUTPUT}", ANSWER_MARK.flags | re.MULTILINE)
_EXPECTED = rf"^[*\ ]* (?: expected{_OUTPUT} | (?:expected|correct\ output) \**:\**\ *$ )"


def marks_in(start: str) -> re.Pattern[str]:
    """A judge's report has marks of its own. So may an object, such as {"n": 3, "path": […]}, in a field with a list."""
    marks = [ANSWER_MARK.pattern]
    if len(_OWN_OUTPUT.findall(start)) == 1:  # A second test case does not correct the first.
        marks.append(rf"(?P<output> {_OWN_OUTPUT.pattern} ) | (?P<expected> {_EXPECTED} )")
    found = _OBJECT.search(start)
    keys = Counter(_FIELD_WITH_A_LIST.findall(found[0]) if found else ())
    if fields := "|".join(key for key, count in keys.items() if count == 1):  # The others are in each move.
        # A long line is cut before the list.
        marks.append(rf"""(?P<field> \b(?:{fields})["']?\ ?:\ *(?=\[|$) )""")
    return re.compile(" | ".join(marks), ANSWER_MARK.flags)
