"""A position with a tower to a line, in any language. Its labels are known by lines that together hold each disk once."""

import re
from collections import Counter
from string import ascii_uppercase, digits

from .positions import WORD_FOR_EMPTY, are_all_disks, disk_pattern

_TOWER = re.compile(
    rf"""(?! .*\d\W*> )                              # "2 -> 1" may be a move.
    (?P<label>
        (?!\d+:\s*\d) \W*+ \w+(?:\ \w+){{0,2}} [*\ ]* (?:[:=]|-+>) \s*+   # "Peg A:",
      | (?P<loose> (?> \D{{,40}}?\b[A-Z]\b | \D{{,40}}+\d\b )             # or any words round a name,
                   [\])]?+ \D{{,30}}? ) )                                 # as in "[2]" and "Source (A):".
    (?: \d+\ [^\W\d]{{3,}}\ (?:->\ )?(?=\[) )?     # Its height, as in "2 disks [3, 2]".
    (?P<bracket> [a-z]*\(\[ | [\[{{] | \((?![^\W\d]) | )
    (?P<disks> (?<!>)(?<!>\ ) {WORD_FOR_EMPTY} | (?> [\d\s,] | (?<=[\[\ ])[^\W\d]{{3,}}\(\d+\) )*+ )   # Disk(1)
    (?:[\]}}\s().–—-]|empty)*""",
    re.VERBOSE,
)


def find_tower_labels(lines: list[str], disks: int, tower_count: int, is_cut_short: bool) -> frozenset[str]:
    towers = [_TOWER.fullmatch(line.strip()) for line in lines]
    usual = [tower if tower and not tower["loose"] else None for tower in towers]
    if labels := _find_positions(usual, disks, tower_count)[0]:
        return labels
    # A move may have a loose label too, as "2: 1 3" has. So no line may have one outside a position.
    labels, in_a_position = _find_positions(towers, disks, tower_count)
    own = {at for at, tower in enumerate(towers) if tower and _label_of(tower) in labels}
    end = len(lines) - (tower_count - 1 if is_cut_short else 0)  # The last position may be cut in two.
    strays = {at for at in own - in_a_position if at < end}
    return labels if len(own) > tower_count and not strays and _name_a_tower_each(labels) else frozenset()


def _find_positions(
    towers: list[re.Match[str] | None], puzzle_disks: int, tower_count: int
) -> tuple[frozenset[str], set[int]]:
    """The usual labels, and the lines of all. It takes two with an empty tower, or one with all disks on one tower."""
    disk = disk_pattern(puzzle_disks)
    signs: Counter[frozenset[str]] = Counter()
    places: set[int] = set()
    for at in range(len(towers)):
        row = filter(None, towers[at : at + tower_count])
        drawn = {_label_of(tower): re.findall(disk, tower["disks"]) for tower in row}
        disks = [size for sizes in drawn.values() for size in sizes]
        if len(drawn) == tower_count and are_all_disks(disks):
            places.update(range(at, at + tower_count))
            is_whole = sum(map(bool, drawn.values())) == 1 and disks not in (["1"], ["1", "2"])
            signs[frozenset(drawn)] += ([] in drawn.values()) + is_whole
    return next((labels for labels, count in signs.most_common(1) if count > 1), frozenset()), places


def _name_a_tower_each(labels: frozenset[str]) -> bool:
    """A bare number is no label. If one has a word less, the "holds" of "Tower B holds" was taken for "empty"."""
    names = [re.findall(r"\b[A-Z\d]\b", label) for label in labels if not label.isdigit()]
    row = "".join(sorted(name for name, *others in filter(None, names) if not others))
    are_alike = len({len(label.split()) for label in labels}) == 1
    return are_alike and len(row) == len(labels) and (row in digits or row in ascii_uppercase)


def is_a_tower(line: str, labels: frozenset[str]) -> bool:
    tower = labels and _TOWER.fullmatch(line.strip())
    if not tower or _label_of(tower) not in labels:
        return False
    names_another = any(label.rstrip(":= ") == tower["disks"] for label in labels)  # left: right
    return not (tower["disks"].isalpha() and names_another)


def _label_of(tower: re.Match[str]) -> str:
    """Without a last dash, which an empty tower's line may lack."""
    return (tower["label"].rstrip("- \t") + tower["bracket"]).strip()
