"""A solution repeats itself, so a long log is looked up a run of lines at a time, rather than line by line."""

from collections import Counter
from collections.abc import Callable

_SAMPLE = 100  # Lines.
_LONGEST_RUN = 8192
_MOST_RUNS = 500  # A log with more does not repeat itself.


class Runs(dict[str, str]):
    """The codes of the lines between two uses of one line, the refrain."""

    def __init__(self, code_line: Callable[[str], str], line_end: str) -> None:
        self.code_line, self.line_end = code_line, line_end
        self.refrain: str | None = None

    def coded(self, text: str) -> str:
        """The first text is read line by line, so that each statement is quoted as it is first written."""
        if len(self) >= _MOST_RUNS:
            return self._line_by_line(text)
        if self.refrain is None:
            uses = Counter(text[:_LONGEST_RUN].split("\n")[:_SAMPLE]).most_common()
            self.refrain = next((line for line, count in reversed(uses) if count > 1), None)
            return self._line_by_line(text)
        between = self.line_end + self.code_line(self.refrain) + self.line_end
        return between.join(map(self.__getitem__, text.split(f"\n{self.refrain}\n")))

    def __missing__(self, run: str) -> str:
        coded = self._line_by_line(run)
        if len(run) <= _LONGEST_RUN and len(self) < _MOST_RUNS:
            self[run] = coded
        return coded

    def _line_by_line(self, text: str) -> str:
        return self.line_end.join(map(self.code_line, text.split("\n")))
