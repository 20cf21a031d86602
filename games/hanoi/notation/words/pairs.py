"""A move may be two letters, such as "AC". In a sentence "at" is a word, so there a pair must stand out in capitals."""

import re

from .tokens import Token, sketch_of

_SENTENCE = re.compile("[AFTP]|w:")  # It has a tower, from, to, a plural or a label.
_LABEL = re.compile("[wP]:")
_ANOTHER_STYLE = re.compile("[Fl]|^w[,;]w[,;].*[9A][T>][9A]")  # AC, AB, C to B


def with_letter_pairs(tokens: list[Token], tower_count: int) -> list[Token]:
    """Each pair is split into its two towers."""
    sketch, words = sketch_of(tokens), [token.text for token in tokens if token.sign == "w"]
    pair = _pattern_of_a_pair(sketch, words, tower_count)
    others = [word for word in words if not pair.fullmatch(word)]
    # "AB, AC, BC repeated"
    is_remark = len(words) - len(others) > 1 and words[-1] in others and not _ANOTHER_STYLE.search(sketch)
    is_all_capitals = others and all(map(str.isupper, others)) and not _LABEL.search(sketch)
    if is_remark or is_all_capitals:
        return tokens
    split = []
    for token in tokens:
        letters = enumerate(token.text.upper(), token.start)
        is_pair = token.sign == "w" and pair.fullmatch(token.text)
        split += [Token("A", letter, at, at + 1) for at, letter in letters] if is_pair else [token]
    return split


def _pattern_of_a_pair(sketch: str, words: list[str], tower_count: int) -> re.Pattern[str]:
    """Where all the words may be pairs, they may be in small letters, and one of the two may be off the board."""
    on_board = f"[A-{chr(ord('A') + tower_count - 1)}]"
    loose = re.compile(f"(?i){on_board}[a-z]|[a-z]{on_board}|[xyz]{{2}}")
    only_towers = re.compile(f"(?i){on_board}+|[xyz]+")
    has_a_sure_one = len(sketch) == 1 or any(only_towers.fullmatch(word) or word.isupper() for word in words)
    has_a_word = any(map(str.isupper, words)) and any(  # AC at 10:11
        word.islower() and not only_towers.fullmatch(word) for word in words
    )
    if has_a_sure_one and all(map(loose.fullmatch, words)) and not (has_a_word or _SENTENCE.search(sketch)):
        return loose
    return re.compile(f"{on_board}{{2}}")
