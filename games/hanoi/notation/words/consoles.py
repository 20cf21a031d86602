"""A console's prompt may hold any number or letter, and none of them belongs to a move."""

import re

from ..text import blank

PROMPT_SIGN = "\x02"  # All that is left of one, where a command may follow.

_PROMPT = r"""(?:\(\w+\)\ )? (?:                                  # After a virtual environment's name:
    \[? [a-z][a-z\d_.-]{0,40} @ [\w.-]{1,60}+                   # ada@lab,
      (?: :[~/][^$%>\x01]{0,100} | \ \S{1,60}?\ ? )? [$%\x01]   #   a folder, and $, % or what is left of #
    | (?: (?:~/|(?:ba)?sh-\d) [^$~]{0,100} | ~\ ? ) \$          # ~/hanoi$
    | [A-Z][a-z][\w-]{0,40}+ : [\w~.-]{1,60}+ \ [a-z]\w{0,30}+ \$  # MacBook:hanoi ada$
    | (?: (?:PS\ )? [A-Z]:\\ | PS\ / ) [^>]{0,200} >            # C:\>
    | (?: >> | λ | ghci | Prelude | \*Main | scala | julia | jshell | user= | php\  ) >
    | (?: (?:\[\d+\]\ )? (?:irb|pry|iex) \(\w+\) | octave | CL-USER ) [\d:\ ]* >
    | In\ ?\[\d*\] :?=? )"""
_ONLY_AT_THE_START = r"\$\ (?!.*\$) | (?:\d+\ |\|\ )? \?- | \d+\ \]=> | \$\d+\ ==> | \[Running\]"
_AT_THE_START = re.compile(rf"\s* (?: (?:[A-Z](?=[a-z]+@))? {_PROMPT} | {_ONLY_AT_THE_START} )", re.VERBOSE)
_NO_COMMAND = re.compile(
    r"""[\ (\[|]* \d++ (?!\.?[a-z])                          # A number, but not the program "1.exe",
    | \ * (?: > | [A-Z]\ ?(?:-+>|→|to\b) | Move\ dis[kc] )  # a bullet or a plain move.""",
    re.VERBOSE,
)
_AT_THE_END = re.compile(rf"{_PROMPT} \ *$", re.VERBOSE)


def without_prompts(text: str) -> str:
    r"""The next prompt is joined to a program's last line, if that has no line end.

    >>> without_prompts("A -> Cada@lab:~$").split(), without_prompts("C:\\>hanoi 3").split()
    (['A', '->', 'C'], ['\x02hanoi', '3'])
    """
    if prompt := _AT_THE_START.match(text):
        rest = text[prompt.end() :]
        text = ("" if _NO_COMMAND.match(rest) else PROMPT_SIGN).rjust(prompt.end()) + rest
    if text.rstrip().endswith(tuple("$%>:=\x01")):
        text = _AT_THE_END.sub(blank, text)
    return text
