"""A model's API or an online judge returns its text as one string of a JSON document. That text is the log."""

import ast
import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from .margins import without_margin
from .text import decoded

_MOST_BYTES = 2**20  # A document is parsed whole, which takes many times its size.
# Not "answer" or "solution": in a row of an evaluation, those hold the reference.
_KEY_OF_THE_TEXT = re.compile(
    r"""((model|llm|raw|generated|output)_)?
    (content | text | response | reply | completion | generation | prediction | output | stdout)""",
    re.VERBOSE,
)
_KEY_OF_NO_ANSWER = re.compile(
    r"""\w*prompt | input | question | query | task | problem | instructions? | system | expected\w*  # What was asked,
    | reasoning\w* | thinking                                                                     # thought,
    | (source_)?code | stderr | compile_output                                                    # run,
    | usage\w* | context | logprobs | safety_?ratings | \w*filter_results                         # or measured.""",
    re.IGNORECASE | re.VERBOSE,
)
_KINDS_OF_NO_ANSWER = ("user", "system", "developer", "tool", "reasoning", "thinking")
_MAY_HOLD_A_MOVE = re.compile(
    r"""\n(?!$) | [>→] | \bto\b | \b[A-C]{2}\b   # A second line, A -> C, A to C, AC,
    | (?<![\w-]) \w [^\w.]{1,5} \w (?![\w-])   # or 1-3. But not the name "big-3-1", or the time 0.1.""",
    re.VERBOSE,
)
_JSON_STRING = re.compile(r'"(?>[^"\\]|\\.)*+"')
# As a notebook shows a reply. Only one flat literal is safe to give to Python's parser.
_PYTHON_STRING = re.compile(r"'(?>[^'\\\0\n]|\\(?:[\\'nrt]|[xuU](?=[\da-f]{2})))*+'")

_Field = tuple[str, object]  # A key and its value. The whole document has the key "".


class Envelope(NamedTuple):
    key: str
    text: str
    line: int  # Of the file, on which the whole string stands.


def open_envelope(log: str | bytes) -> Envelope | None:
    r"""If its text has a line end or a quote, and nothing else in it may be an answer.

    >>> open_envelope(r'{"id": 13, "prompt": "A to C", "response": "1-2\n2-3"}')
    Envelope(key='response', text='1-2\n2-3', line=1)
    """
    start = log[: _MOST_BYTES + 1]
    data = start.encode(errors="replace") if isinstance(start, str) else start
    if len(data) > _MOST_BYTES or b"\\" not in data:
        return None
    whole = decoded(without_margin(data)).read()
    document = whole.strip()
    parse = ast.literal_eval if _PYTHON_STRING.fullmatch(document) else json.loads
    try:
        found = _first_answers(parse(document), "")
    except (ValueError, SyntaxError, RecursionError):
        return None
    match found:
        case [(key, str(text))] if _is_the_text(key, text):
            return Envelope(key, text, 1 + whole.count("\n", 0, _start_of(text, whole)))
    return None


def _is_the_text(key: str, text: str) -> bool:
    is_escaped = "\n" in text or '"' in text
    return bool((not key or _KEY_OF_THE_TEXT.fullmatch(key)) and is_escaped and _MAY_HOLD_A_MOVE.search(text))


def _start_of(text: str, whole: str) -> int:
    if whole.lstrip().startswith("'"):
        return whole.index("'")
    return next(string.start() for string in _JSON_STRING.finditer(whole) if json.loads(string[0]) == text)


def _first_answers(value: object, key: str) -> list[_Field]:
    """Two are already too many. Some services give the same text again under another key."""
    answers = _possible_answers(value, key)
    if not (first := next(answers, None)):
        return []
    others = (other for other in answers if other[0] == first[0] or other[1] != first[1])
    return [first, *islice(others, 1)]


def _possible_answers(value: object, key: str) -> Iterator[_Field]:
    if _is_no_answer(value):
        return
    if isinstance(value, dict):
        for name, field in value.items():
            if not _KEY_OF_NO_ANSWER.fullmatch(name):
                yield from _possible_answers(field, name)
    elif isinstance(value, list):
        for item in value:
            if not _is_no_answer(item):  # Any other item may be a move, or a tower.
                yield from _first_answers(item, key) or [(key, item)]
    elif _is_named_as_an_answer(key) or (isinstance(value, str) and _MAY_HOLD_A_MOVE.search(value)):
        yield key, value


def _is_named_as_an_answer(key: str) -> bool:
    """It is one even if it is empty, as the reply of a model that ran out of tokens is."""
    return bool(_KEY_OF_THE_TEXT.fullmatch(key)) or key in ("answer", "solution")


def _is_no_answer(part: object) -> bool:
    """It is a message to the model, or what the model only thought."""
    if not isinstance(part, dict):
        return False
    return part.get("role", part.get("type")) in _KINDS_OF_NO_ANSWER or part.get("thought") is True
