"""How a reply shows where its answer starts and ends."""

import re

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
