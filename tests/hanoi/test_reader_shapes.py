"""Logs that are read by their shape: other languages and names, replies, consoles and positions."""

import json
import random
from functools import cache

import pytest

from games.hanoi import Board, IllegalMove, Puzzle, verify
from tests.hanoi.spelling import LINES, SHAPES, optimal, spelt, written

THREE = Puzzle.from_config({"disks": 3})
SENTENCE, SPANISH = "Move disk {d} from {F} to {T}", "Llevar disco {d} de {F} a {T}"
TRIPLES = f"[{spelt('[{d}, {g}, {u}]', joiner=', ')}]"
ORDERED_NAMES = [
    "XYZ",
    "xyz",
    "SAD",
    "SHD",
    "STD",
    "SAT",
    "PQR",
    "LMR",
    "OAD",
    "АБВ",
    "АВС",
    "甲乙丙",
    "左中右",
]
ORDERED_NAMES += [names.split() for names in ("I II III", "source via target", "from via to", "beg aux end")]
ORDERED_NAMES += [["origen", "auxiliar", "destino"]]
verify_once = cache(verify)  # Thousands of logs are compared with the same few plain ones.


def outcome(log, puzzle=THREE):
    verdict = verify_once(puzzle, log)
    return verdict.status, verdict.moves, verdict.code, verdict.at


def assert_solved(log, disks=3):
    verdict = verify(Puzzle.from_config({"disks": disks}), log)
    assert (verdict.status, verdict.moves) == ("solved", 2**disks - 1), verdict.message


def with_base_case(base_case, others):
    lines = spelt(others).split("\n")
    lines[::2] = spelt(base_case).split("\n")[::2]
    return "\n".join(lines)


@pytest.mark.parametrize("template", SHAPES)
@pytest.mark.parametrize("disks", [3, 8])
def test_shapes(template, disks):
    assert_solved(spelt(template, disks), disks)


@pytest.mark.parametrize("names", [*ORDERED_NAMES, "GMD", ["gauche", "milieu", "droite"]], ids=str)
@pytest.mark.parametrize("template", [SENTENCE, "{F} -> {T}"])
def test_tower_names(template, names):
    log = spelt(template, names=names)
    assert_solved(log)
    read_as = verify(THREE, log).read_as
    assert read_as.towers == dict(zip(names, (1, 2, 3), strict=True))
    assert read_as.are_towers_guessed == ("a guess" in str(read_as)) == (names not in ORDERED_NAMES)


@pytest.mark.parametrize("names", ORDERED_NAMES, ids=str)
def test_names_with_an_order_show_a_tower_on_the_wrong_peg(names):
    first, middle, last = names
    message = verify(THREE, spelt(SENTENCE, names=(first, last, middle))).message
    assert f"stands on tower {middle}, and must end on tower {last}" in message


def test_names_without_an_order_need_a_puzzle_that_gives_them_one():
    scramble = Puzzle.from_config({"disks": 3, "start": [[3, 1], [2], []]})
    verdict = verify(scramble, spelt(SENTENCE, names=["red", "green", "blue"]))
    assert (verdict.status, "which tower is which" in verdict.message) == ("unreadable", True)


@pytest.mark.parametrize("names", ["A B foo", "A foo C", "foo B C", "X Y goal", "S temp D", "left foo right"])
def test_letters_and_words_can_name_the_towers_of_one_log(names):
    log = spelt(SENTENCE, names=names.split())
    assert_solved(log)
    assert verify(THREE, log).read_as.towers == dict(zip(names.split(), (1, 2, 3), strict=True))


def test_names_without_an_order_are_not_guessed_among_numbers():
    verdict = verify(THREE, "r m\no o\n2 0")
    assert (verdict.status, "which tower is which" in verdict.message) == ("unreadable", True)


@pytest.mark.parametrize("tail", [" ¡Listo!", " (el pequeño)", " Симо Бавилу"])
@pytest.mark.parametrize("line", [0, 3, 6])
def test_a_few_words_may_follow_a_move_in_any_language(tail, line):
    lines = spelt(SPANISH).split("\n")
    lines[line] += tail
    assert_solved("\n".join(lines))


def test_a_stray_name_is_not_taken_for_a_tower():
    assert outcome(spelt("{S} -> {D}").replace("spare -> source", "spare -> x"))[2:] == ("no_such_tower", 5)
    assert outcome(spelt("{F}-{T}", names="XYZ").replace("Y-X", "Y-Q"))[2:] == ("no_such_tower", 5)


@pytest.mark.parametrize("template", [SENTENCE, SPANISH, "{f} {t}", "{F} -> {T}"])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Enter disks (1-10): ", "\n\n...Program finished with exit code 0"),
        ("请输入盘子数：", "\n共7步"),
        ("3\n7\n", "\nreal 0m0.002s\nuser 0m0.001s"),
        ("Disks: 3\n", "\nProcess returned 0 (0x0)   execution time : 1.2 s\nPress any key."),
        ("C:\\Users\\a>python hanoi.py 3\n", "\n\nC:\\Users\\a>"),
        (">>> move(3, 'A', 'C', 'B')\n", "\n>>> "),
        ("hanoi(3, 1, 3, 2)\n", "\nNone"),
        (
            "Sure! We take all 3 disks from A to C.\n1. Move one disk at a time.\n```\n",
            "\n```\n2^3 - 1 = 7 moves.",
        ),
        ("Initial state:\nA: [3, 2, 1]\nB: []\nC: []\n\n", "\n\nA: []\nB: []\nC: [3, 2, 1]"),
        ("Source: A, Auxiliary: B, Destination: C\n", "\nFinal answer: 7 moves"),
        ("<think>1-2\n2-3 hmm</think>", ""),
        ("<answer>1-2</answer> No.\n<answer>\n", "\n</answer>\nSo 1-2 was wrong."),
        ("def go(n, source, target):\n    print(f'Move disk 1 from {source} to {target}')\nOutput:\n", ""),
        ("", f"\n\nAs a list:\n{TRIPLES}"),
        ("", f"\n\n**Final Answer:**\n\\boxed{{{TRIPLES}}}"),
        (f"moves = {TRIPLES}\nIn words:\n", ""),
    ],
)
def test_surroundings(before, template, after):
    assert_solved(before + spelt(template) + after)


@pytest.mark.parametrize(
    "log",
    [
        "First, move disk 1 from A to C. Then move disk 2 from A to B, and put disk 1 from C onto B. "
        "Now take the big one from A to C; B to A, B to C and finally A to C.",
        "1-3 1-2,3-2; 1 - 3\n2 1\nB to C\nMove disk 1 from A to C",
        spelt(SPANISH).replace("Llevar disco 1 de", "Llevar el disco 1 desde"),
        spelt(SPANISH + ".", joiner=" "),
        spelt("{F} -> {T}").replace("B\nA -> C", "B\nsource target"),
        f'{{"start": [[3,2,1],[],[]], "moves": {TRIPLES}, "total": 7}}',
        json.dumps({"start": [[3, 2, 1], [], []], "solution": json.loads(TRIPLES)}, indent=2),
        "Paso,Disco,Origen,Destino\n" + spelt("{n},{d},{f},{t}"),
        "Moves: " + spelt("{n} {f} {t}"),
        f"List({spelt('({F},{T})', joiner=', ')})",
        "Out[1]= {" + spelt("{{{f}, {t}}}", joiner=", ") + "}",
        "In[2]:= Hanoi[3, 1, 3, 2]\n" + spelt(SENTENCE),
        spelt("Disk {d}: {F}'dan {T}'ye taşı").replace("B'dan", "B'den"),
        "Goal: A → C\n" + spelt("{n}. {F} → {T}"),
        "1. Move n-1 disks from A to B\n2. Move disk n from A to C\n" + spelt("{n}. " + SENTENCE),
        spelt("{n}. " + SENTENCE).replace("4.", "**Phase 2: Move disk 3 from A to C**\n4."),
        spelt("{n}. " + SENTENCE).replace("4. Move disk 3 from A to C", "**4. Move disk 3 from A to C**"),
        "| Step | Move | A | B | C |\n| 0 | — | 3,2,1 | — | — |\n" + spelt("| {n} | {F} → {T} | 3 | 2 | 1 |"),
        "Moves: " + spelt("- {f} {t}"),
        "Tower of Hanoi\n" + spelt("{S} {D}", joiner=",\n\n"),
        spelt(SENTENCE).replace("Move disk 1 from A to C", "Disk 1 1 3"),
        spelt("To peg {t}, from peg {f}, move disk {d}", joiner="; ").replace(
            "To peg 2, from peg 3,", "C to B,"
        ),
        spelt("{T} <- {F}", joiner=", ") + " (disk 1)",
        spelt('{{"disk": {d}, "from": {f}, "to": {t}}}', joiner=", ").replace(
            '{"disk": 3, "from": 1, "to": 3}', "1-3"
        ),
        spelt("{n}. " + SENTENCE).replace("\n5.", "\n**Step 3: Move 2 disks from B to C**\n5."),
    ],
)
def test_logs_of_several_shapes(log):
    assert_solved(log)


@pytest.mark.parametrize("base_case", [SENTENCE, "{F} -> {T}", "{f}-{t}"])
@pytest.mark.parametrize("others", ["{d} {f} {t}", "Disk {d} {f} {t}", "Step {n}: disk {d}, {F} to {T}"])
def test_a_base_case_with_its_own_wording(base_case, others):
    assert_solved(with_base_case(base_case, others))


@pytest.mark.parametrize("again", ["({f}, {t})", "[{d}, {g}, {u}]", "move({d}, {f}, {t})"])
@pytest.mark.parametrize("disks", [3, 17])
def test_a_move_that_is_told_again_at_once_counts_once(again, disks):
    assert_solved(spelt(f"{SENTENCE}\n{again}", disks), disks)


@pytest.mark.parametrize("disks", [3, 4, 5, 6])
def test_a_position_on_one_line_after_each_move(disks):
    towers, lines = [list(range(disks, 0, -1)), [], []], []
    for source, target, disk in optimal(disks):
        towers[target - 1].append(towers[source - 1].pop())
        lines.append(f"Move disk {disk} from {source} to {target}")
        lines.append(" | ".join(" ".join(map(str, tower)) for tower in towers))
    assert_solved("\n".join(lines), disks)


@pytest.mark.parametrize(
    ("first", "then", "joiner", "disks"),
    [
        ("Move {n}: {F} -> {T}", "{F}->{T}", ", ", 2),
        ('{{"disk": {d}, "from": "{F}", "to": "{T}"}}', "{T} <- {F}", ", ", 2),
        ("Moving ring {d}: {F} ==> {T}", SENTENCE, ", ", 7),
        ("({f},{t})", "- {f} {t}", "; ", 3),
    ],
)
def test_a_first_move_in_its_own_style_is_no_label(first, then, joiner, disks):
    log = joiner.join([spelt(first, disks).split("\n")[0], *spelt(then, disks).split("\n")[1:]])
    assert_solved(log, disks)


def test_a_long_line_that_changes_its_wording():
    wordy = spelt("Take disk {d} off rod {F} and put it onto rod {T}", 8).split("\n")
    log = " ".join(wordy[:63] + spelt(SENTENCE, 8).split("\n")[63:])
    assert_solved(log, 8)


def test_a_base_case_with_a_step_and_a_disk():
    assert_solved(with_base_case("{n},{d},{F},{T}", SENTENCE))


def test_a_word_of_one_wording_is_not_taken_for_a_tower_of_another():
    log = ["Moving ring 1: A ==> C", "Disk 1 - C to B", "Moving ring 2: A ==> C", "Disk 1 - B to A"]
    verdict = verify(
        Puzzle.from_config({"disks": 3}), "\n".join([*log, "Moving ring 2: C ==> B", "Disk 1 - A to C"])
    )
    assert (verdict.status, verdict.moves) == ("unfinished", 6)


def test_the_last_marked_answer_is_the_log_even_when_it_is_the_wrong_one():
    assert outcome(f"moves = {TRIPLES}\nNo, wait.\nmoves = [[1, 0, 2], [2, 0, 2]]")[2] == "larger_on_smaller"


@pytest.mark.parametrize(
    "broken",
    [
        "Llevar disco 2 de B a",
        "Llevar disco 2 de B a C y A",
        "Llevar disco de B",
        f"Llevar disco 2 de B a C {'9 kg, ' * 9}",
    ],
)
@pytest.mark.parametrize("line", [1, 4, 8])
def test_a_line_that_nearly_fits_is_an_error(broken, line):
    lines = spelt(SPANISH).split("\n")
    lines.insert(line - 1, broken)
    verdict = verify(THREE, "\n".join(lines))
    assert (verdict.status, verdict.line) == ("unreadable", line)


@pytest.mark.parametrize(
    ("log", "cause"),
    [
        ("(move d1 d2 peg3)\n(move d2 d3 peg2)\n(move d1 peg3 d2)", "second disk"),
        ("[[3,2,1],[],[]]\n[[3,2],[],[1]]\n[[3],[2],[1]]", "positions"),
        ("A: 3 2 1\nB:\nC:\n\nA: 3 2\nB:\nC: 1", "positions"),
        (spelt("Move {d} to {T}"), "one tower to move from"),
        ("disk,to\n" + spelt("{d},{t}"), "Line 1: “disk,to”. A table needs both"),
        ("\n| Step | Disk | From |\n|---|---|---|\n" + spelt("| {n} | {d} | {f} |", 2), "Line 2"),
        (spelt("{n} {d} {f} {t}", joiner=" "), "No moves"),
    ],
)
def test_what_cannot_be_read_is_never_illegal(log, cause):
    verdict = verify(THREE, log)
    assert verdict.status == "unreadable"
    assert cause in verdict.message


def mutations(disks, chance):
    """A move changed, dropped, or swapped with the next."""
    moves = optimal(disks)
    for at in chance.sample(range(len(moves) - 1), 4):
        before, (move, following, *rest) = moves[:at], moves[at:]
        yield [*before, (chance.randint(1, 3), chance.randint(1, 3), move[2]), following, *rest]
        yield [*before, following, *rest]
        yield [*before, following, move, *rest]
    yield moves[:-1]


@cache
def plain_outcomes(moves, puzzle):
    """A log that names its disks is stopped sooner, unless the disk is only in an aside."""
    return {outcome(written(style, moves), puzzle) for style in ("{f}-{t}", "disk {d}: {f}-{t}")}


@pytest.mark.parametrize(
    ("template", "names"),
    [*((style, "ABC") for style in (*LINES, *SHAPES)), *((SENTENCE, names) for names in ORDERED_NAMES)],
    ids=str,
)
def test_a_wrong_solution_gets_the_plain_logs_verdict(template, names):
    chance = random.Random(template)
    for disks in (3, 4):
        puzzle = Puzzle.from_config({"disks": disks})
        for moves in mutations(disks, chance):
            log = written(template, moves, names=names)
            assert outcome(log, puzzle) in plain_outcomes(tuple(moves), puzzle), log


def test_a_verdict_says_how_it_read_the_log():
    log = (
        "Hanoi\n\nHow many? " + spelt(SPANISH, names="XYZ").replace("\n", "\n# so\n", 1) + "\nFin.\n\nAdiós."
    )
    assert verify(THREE, log).to_json()["read_as"] == {
        "line": 3,
        "written": "Llevar disco 1 de X a Z",
        "understood": "disk 1 from tower 1 to tower 3",
        "towers": {"X": 1, "Y": 2, "Z": 3},
        "are_towers_guessed": False,
        "answer_mark": None,
        "passed_over": [[1, 1], [4, 4], [11, 13]],
        "lines_passed_over": 4,
        "json_key": None,
        "summary": "Line 3, “Llevar disco 1 de X a Z”, was read as disk 1 from tower 1 to tower 3. "
        "In this log, X is tower 1, Y is tower 2, Z is tower 3. Passed over: lines 1, 4, 11–13.",
    }


@pytest.mark.parametrize(
    ("log", "name"), [("Y -> Z\nX -> Z", "Y"), ("1-2\n0-2", "1"), ("spare to left", "spare")]
)
def test_errors_use_the_logs_own_names(log, name):
    assert f"Tower {name} is empty." in verify(THREE, log).message


def test_a_long_log_that_names_its_disks_fails_where_a_short_one_would():
    chance, puzzle = random.Random(1), Puzzle.from_config({"disks": 8})
    for _ in range(60):
        moves, at = optimal(8), chance.randrange(70, 255)
        moves[at] = (chance.randint(1, 3), chance.randint(1, 3), chance.randint(1, 8))
        board, expected = Board(puzzle), (None, None)
        try:
            for move in moves:
                board.move(*move)
        except IllegalMove as error:
            expected = error.code, board.moves + 1
        assert outcome(written(SENTENCE, moves), puzzle)[2:] == expected
    assert (
        outcome(spelt(SENTENCE, 8), Puzzle.from_config({"disks": 8, "restriction": "linear"}))[2] == "route"
    )


def test_a_log_of_ever_different_lines_is_refused(monkeypatch):
    monkeypatch.setattr("games.hanoi.notation.lines.coding._MOST_DISTINCT", 20)
    assert "20 different lines" in verify(THREE, "\n".join("no" + "o" * n for n in range(30))).message


@pytest.mark.parametrize("mark", ["<answer>", "moves=["])
def test_a_line_of_many_marks_gets_a_verdict(mark):
    assert verify(THREE, mark * 1000).status == "unreadable"


def test_large_counts_are_told_apart():
    assert outcome(f"255\n{spelt('{f} {t}', 8)}\n256", Puzzle.from_config({"disks": 8}))[0] == "unreadable"


def test_a_move_between_numbered_steps_that_repeats_the_next_is_not_passed_over():
    verdict = verify(THREE, spelt("{n}. " + SENTENCE).replace("4.", "Move disk 3 from A to C\n4."))
    assert (verdict.status, verdict.line, "not written like the others" in verdict.message) == (
        "unreadable",
        4,
        True,
    )


def test_a_rule_of_signs_joined_to_the_first_move():
    assert_solved("=" * 90 + spelt("{F}->{T}"))
    assert verify(THREE, "(" * 90 + "A->C\nA->B").status == "unfinished"


def test_a_log_that_counts_from_0_is_answered_in_its_own_numbers():
    verdict = verify(THREE, "\x1b[32m" + " " * 200 + "disk 0: 0-2\x1b[0m\ndisk 1: 0-2")
    assert "Disk 1 can't go on the smaller disk 0." in verdict.message
    assert (verdict.read_as.written, "towers from 0" in str(verdict.read_as)) == ("disk 0: 0-2", True)


def test_a_long_line_without_moves_is_unreadable_and_has_a_limit():
    three = Puzzle.from_config({"disks": 3})
    assert verify(three, f"[{'true,' * 3000}]").status == "unreadable"
    assert "limit of 1,000,000 characters" in verify(three, "wordiness" * 130_000).message


@pytest.mark.parametrize("error", ["#DIV/0!", "Err:502", "#N/A", "#REF!"])
@pytest.mark.parametrize("row", ["{},3,2", "1,{},2", "1,3,{}"])
@pytest.mark.parametrize("header", ["disk,from,to", ""])
def test_a_spreadsheets_error_is_no_disk_or_tower(header, row, error):
    verdict = verify(THREE, f"{header}\n{spelt('{d},{f},{t}')}".replace("1,3,2", row.format(error)))
    # As in 0.1.0: the towers are known, and a move need not name its disk.
    if header and row.startswith("{}"):
        assert (verdict.status, verdict.moves) == ("solved", 7)
    else:
        assert (verdict.status, verdict.line, error in verdict.message) == ("unreadable", 4, True)
