"""A slip of the hand can change a move's shape, or make a comment of it. Its text still gives it away."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import product

import numpy as np

from ..lines.statements import Statement, Statements
from ..text import UnreadableLog, in_quotes, lines_at, quoted
from ..whole_log.layout import Layout
from ..words.signs import Sign
from .routes import lines_with_their_own_route

_MOST_MODELS = 200
_MOST_FRAMES = 8
_BARE = re.compile(r"[_ ]* | \^(\ *\^){2,} | .", re.VERBOSE)  # A count, or "A B C" under a drawing.
_TITLE_OR_TIME = re.compile(r"[^_^ ]{,7} | [_.]* | (?!\^\^)..", re.VERBOSE)  # "Disk", "0.5", "AI"
_STEP = re.compile(r"^[(\[]?\d+[.:)\]] ")
_OPENING = re.compile(r"[^_^]{4,}[_^][^:]")  # A move's first words and value, but not the label "Move 5:".
_LONG_WORD = re.compile("([a-z]{3,})")
_WORD_OR_BLANK = re.compile(r"[\w^]+")
_WORD_VALUE_OR_SIGN = re.compile(r"[^\W_]+|_+|\?+|[-=>]+|\S")
_BETWEEN_ITEMS = " ,;"
_SIGNS_OF_A_TITLE = {Sign.COUNT, Sign.OPTIMUM, Sign.PUZZLE, Sign.PLURAL}
_NEARLY_A_MOVE = "This is nearly a move. Write it as the others are, or remove it."


def check_lines(data: bytes, layout: Layout) -> None:
    """Raise on a line that holds no move, but is nearly one that does."""
    log, moves = layout.log.at(layout.reach), layout.log.at(layout.moves)
    odd = {shape for shape in layout.rows if layout.is_odd(shape) or not shape.sketch} - moves.shapes()
    idle = log.at(log.where(lambda s: s.shape in odd and not (s.shape.is_of_several or s.mark)))
    if not len(idle):
        return
    models = _Models(layout, [text for _, text in lines_at(data, moves.lines[:_MOST_MODELS])])
    misworded = set(idle.lines[idle.where(models.may_have_a_wrong_word)].tolist())
    unexplained = lines_with_their_own_route(layout, moves, idle, models.towers)
    for line, written in lines_at(data, idle.lines[moves.count_on(idle.lines) == 0]):
        text = models.blanked(written)
        is_outside = not moves.lines[0] < line < moves.lines[-1]
        if (
            _BARE.fullmatch(text)
            or (is_outside and _TITLE_OR_TIME.fullmatch(text))
            or text.startswith(("#", "//"))
        ):
            continue
        has_a_joined_prompt = line > moves.lines[-1] and models.runs_into_a_prompt(text)
        is_near = has_a_joined_prompt or models.is_near(written, line in misworded)
        if is_near or (line in unexplained and models.is_in(written)):
            raise UnreadableLog(f"{in_quotes(quoted(written))}. {_NEARLY_A_MOVE}", line)


def check_lists(layout: Layout) -> None:
    """Raise on the odd parts of a line of moves, if they hold or nearly hold more moves than were read in them."""
    log = layout.log.at(layout.reach)
    odd = log.where(lambda statement: statement.shape.sketch and layout.is_odd(statement.shape))
    odd = odd[layout.log.at(layout.moves).count_on(log.lines[odd]) > 1] if len(odd) else odd
    if not len(odd):
        return
    quotes = [text.strip(_BETWEEN_ITEMS) for text in _without_steps(layout.log.at(layout.run[:_MOST_MODELS]))]
    first = layout.log[layout.moves[0]].shape
    # Each move's last words may have been cut off with the next, so that only the first move lacks them.
    is_out_of_step = layout.main.text.split()[0] not in first.text.split()
    models = _Models(layout, quotes, may_be_cut_short=not is_out_of_step)
    for places in np.split(odd, np.flatnonzero(np.diff(odd) > 1) + 1):
        parts = log.at(places)
        rest = models.between_moves(" ".join(_without_steps(parts)))
        may_be_misworded = any(map(models.may_have_a_wrong_word, parts))
        is_last = places[0] == len(log) - 1  # It may be a count, such as "Moved 7 times".
        openings = () if is_last else models.openings
        slips = sum(
            text.lstrip(_BETWEEN_ITEMS).startswith(openings)
            or models.is_near(text.strip(_BETWEEN_ITEMS), may_be_misworded)
            for text in rest
        )
        has_too_few = len(rest) - 1 + slips > sum(part.shape in layout.roles for part in parts)
        if has_too_few or any(map(models.has_one_tower, parts)):
            raise log.fault(places[0], _NEARLY_A_MOVE)


def _without_steps(log: Statements) -> list[str]:
    return [_STEP.sub("", quote) for quote in log.quoted()]


def _signs_on_a_moves_line(layout: Layout) -> set[str]:
    """Such as a running count. The first line is no guide, since it may have a prompt."""
    log = layout.log.at(slice(layout.moves[0], layout.moves[0] + _MOST_MODELS))
    first, second = layout.log.lines[layout.moves[:2]]
    shapes = log.at(np.flatnonzero(log.lines == second)).shapes() if second > first else set()
    return {sign for shape in (layout.main, *shapes) for sign in shape.sketch}


class _Models:
    """A log's moves as they are written, with a blank for each digit and each tower's letter."""

    def __init__(self, layout: Layout, written: list[str], may_be_cut_short: bool = True) -> None:
        moves = layout.log.at(layout.moves[:_MOST_MODELS])
        self.towers = {tower for move in layout.written(moves).values() for tower in move.route}
        self.signs_of_a_title = _SIGNS_OF_A_TITLE - _signs_on_a_moves_line(layout)
        letters = {str(value) for move in moves.counted() for value in move.values if len(str(value)) == 1}
        self.blanks = str.maketrans(dict.fromkeys(letters, "^") | dict.fromkeys("0123456789", "_"))
        names = sorted(tower for tower in self.towers if isinstance(tower, str) and len(tower) > 1)
        self.name = re.compile("|".join(map(re.escape, names[::-1])) or "(?!)")

        written = [*written, *self._on_every_route(written, names[: layout.tower_count])]
        self.texts = set(map(self.blanked, written))
        self.any_text = "|".join(map(re.escape, sorted(self.texts, reverse=True)))  # The longer first.
        self.in_capitals = {self.blanked(text.upper()) for text in written}
        self.less_a_character = _less_a_character(self.texts)
        self.less_a_word = _less_a_word(map(self._without_values, written))
        whole = self.texts if may_be_cut_short else ()
        self.starts = {text[:end].strip() for text in whole for end in range(len(text) // 2, len(text))}
        self.openings = tuple(opening[0] for opening in map(_OPENING.match, whole) if opening)

    def _on_every_route(self, written: list[str], names: list[str]) -> Iterable[str]:
        """A slip may be inside a tower's name, and on a route that the other moves never take."""
        frames = Counter(tuple(self.name.split(re.sub(r"\d", "1", text))) for text in written)
        for frame, _ in frames.most_common(_MOST_FRAMES):
            for source, target in product(names, repeat=2) if len(frame) == 3 else ():
                yield frame[0] + source + frame[1] + target + frame[2]

    def blanked(self, text: str) -> str:
        return text.translate(self.blanks)

    def _without_values(self, text: str) -> str:
        """Where the towers are a, b and c, "nach" stays one word."""
        words = _LONG_WORD.split(self.name.sub("_", text))
        return "".join(word if at % 2 else self.blanked(word) for at, word in enumerate(words))

    def between_moves(self, written: str) -> list[str]:
        """What is left round the moves that are written just as the models are."""
        return re.split(self.any_text, self.blanked(written))

    def is_in(self, written: str) -> bool:
        """Whether it is a model with at most two more words, as print("3 2") is."""
        around = re.split(rf"(?<![\w^])(?:{self.any_text})(?![\w^])", self.blanked(written), maxsplit=1)
        return len(around) > 1 and len(_WORD_OR_BLANK.findall(" ".join(around))) <= 2

    def runs_into_a_prompt(self, blanked: str) -> bool:
        """As "A -> Clua>" does. Only the prompts that `consoles` knows can be cut off."""
        return bool(re.fullmatch(rf"(?:{self.any_text})[a-z][\w^:()@=]*[>:#]", blanked))

    def has_one_tower(self, part: Statement) -> bool:
        """Beside a misspelt name, or alone."""
        is_alone = part.shape.sketch.strip(":") == "A" and part.values[0] in self.towers
        return is_alone or part.shape.sketch in ("Aw", "wA")

    def may_have_a_wrong_word(self, statement: Statement) -> bool:
        """It names one of the log's towers, and is no count or title as "Total -> 3" and "hanoi-3" are."""
        is_a_title = not self.signs_of_a_title.isdisjoint(statement.shape.sketch)
        return not is_a_title and not self.towers.isdisjoint(statement.values)

    def is_near(self, written: str, may_have_a_wrong_word: bool) -> bool:
        """Whether it is a keystroke or a word from a model, or its first half or more."""
        text = self.blanked(written)
        is_cut_short = text in self.starts and len(text) > 1
        is_in_another_case = self.blanked(written.upper()) in self.in_capitals
        if is_cut_short or is_in_another_case or self.less_a_character & _less_a_character([text]):
            return True
        if not may_have_a_wrong_word:
            return False
        shared = self.less_a_word & _less_a_word([self._without_values(written)])
        if "_ _" in shared and len(text.split()) == 3:
            return True  # "c foo a" for "c to a", or "1 foo 3" for "1 1 3"
        # More than a value and a colon or a point: "Test 1" is one word from "3 1", and "Time 0:01" from "1: 3 1".
        return any("_" in words and words.strip("_ .:") for words in shared)


def _less_a_character(texts: Iterable[str]) -> set[str]:
    """Two texts share one of these if a character was added, dropped, changed or swapped with the next."""
    return {text[:at] + text[at + 1 :] for text in texts for at in range(len(text) + 1)}


def _less_a_word(texts: Iterable[str]) -> set[str]:
    """The same for a word, a value or a sign."""
    lines = (_WORD_VALUE_OR_SIGN.findall(text.replace("^", "_")) for text in texts)
    return {" ".join(words[:at] + words[at + 1 :]) for words in lines for at in range(len(words) + 1)}
