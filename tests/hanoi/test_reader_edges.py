"""Where a careless reading would flatter a log or wrong it: its ends, its odd values and its names."""

import pytest

from games.hanoi import Puzzle, verify
from tests.hanoi.spelling import optimal, spelt
from tests.hanoi.test_reader_shapes import SENTENCE, THREE, TRIPLES, assert_solved, outcome

SEVEN = spelt(SENTENCE)
SIX = SEVEN.rpartition("\n")[0]


@pytest.mark.parametrize("template", ["[3, {g}, {u}]", "2 {f} {t}", "3 {F} {T}"])
def test_a_disk_that_never_changes_is_still_checked(template):
    assert outcome(spelt(template))[2:] == ("wrong_disk", 1)


@pytest.mark.parametrize(
    "log",
    [
        TRIPLES.replace("[3, 0, 2]", "[-3, 0, 2]"),
        spelt("[{f},{t}]", joiner=",").replace("[2,3]", "[-2,3]"),
        spelt("{f}, {t}", joiner=", ").replace("2, 3", "-2, 3"),
        spelt("Move disk {d} from {f} to {t}").replace("2 to 3", "2 to -3"),
        spelt("{f} {t}").replace("2 3", "-2 3"),
        spelt('{{"from": {f}, "to": {t}}}').replace('"from": 3', '"from": -3'),
    ],
)
def test_a_minus_sign_is_not_dropped(log):
    assert verify(THREE, log).status == "unreadable"


@pytest.mark.parametrize("value", ["null", "NaN", "-1"])
def test_a_value_that_is_no_disk_is_named_as_the_cause(value):
    log = spelt('{{"disk": {d}, "from": {f}, "to": {t}}}').replace('"disk": 3', f'"disk": {value}')
    assert "negative or empty" in verify(THREE, log).message


@pytest.mark.parametrize(
    ("template", "spoilt"),
    [
        ("Mover disco {d} de {f} a {t}", "Mover disco 1"),
        ("{S} -> {D}", "target -> spa"),
        ("{F} to {T}", "C to Bx"),
        ("{F} to {T}", "Ato C"),
        ("{S} {D}", "source taget"),
        ("(move {F} {T})", "(moxve A C)"),
        ("Déplacer un disque de {F} à {T}", "Déplacer un disque"),
        ("Llevardisco{d}de{F}a{T}", "Llevardisco1deCa"),
        ("Llevardisco{d}de{F}a{T}", "Llevardisco1deCB"),
        ("Llevardisco{d}de{F}a{T}", "Llevardisco1"),
    ],
)
@pytest.mark.parametrize("line", [1, 3, 7])
def test_a_move_that_is_cut_short_or_misspelt_is_an_error(template, spoilt, line):
    lines = spelt(template).split("\n")
    lines[line - 1] = spoilt
    verdict = verify(THREE, "\n".join(lines))
    assert (verdict.status, verdict.line) == ("unreadable", line)


@pytest.mark.parametrize(
    ("template", "remark"),
    [
        ("{f} {t}", "0.5"),
        ("{F}{T}", "ABC"),
        ("{F} {T}", "START"),
        ("{F} {T}", "The end"),
        ("{F} -> {T}", "(7)"),
        ("Move 1 disk from {F} to {T}", "Move 3 disks from A to C"),
    ],
)
def test_a_remark_that_happens_to_look_like_a_move_is_no_slip(template, remark):
    assert_solved(f"{remark}\n{spelt(template)}")


def test_a_wordy_move_at_either_end_is_a_move():
    wordy = "Finally, we carefully move the small disk from {} to {}."
    assert_solved(f"{SIX}\n{wordy.format(*'AC')}")
    assert outcome(f"{SEVEN}\n{wordy.format(*'CA')}")[:2] == ("unfinished", 8)
    assert verify(THREE, f"We start by moving the big disk from A to B.\n{SEVEN}").status != "solved"


@pytest.mark.parametrize("template", [SENTENCE, "{F} -> {T}", "{n}. " + SENTENCE])
@pytest.mark.parametrize(
    "reply",
    [
        "{}\nThe tower has been moved from A to C.",
        "{}\nDone! Everything moved from A to C.",
        "{}\nThat moves the whole stack from A to C.",
        "{}\nFinal answer: the tower is moved from A to C",
        "{}\n**Answer:** 7 moves, from A to C.",
        "{}\n\\boxed{{2^3 - 1 = 7}}",
        "We need to move the tower from A to C.\n{}",
        "Goal: A -> C\n{}",
        '> tower(3, "A", "C", "B")\n{}\n>',
    ],
)
def test_what_is_said_of_the_whole_tower_is_no_move(reply, template):
    assert_solved(reply.format(spelt(template)))


@pytest.mark.parametrize("template", ["Move top of stack from {F} to {T}", "Peg from {f} to {t}"])
def test_a_line_that_repeats_is_a_move_whatever_it_calls_a_disk(template):
    assert_solved(spelt(template))


def test_a_stray_bracket_does_not_end_a_marked_list():
    assert_solved("moves = " + TRIPLES.replace("[2, 0, 1]", "[2, 0, 1]]"))
    assert outcome(f"moves = {TRIPLES}, [3, 2, 0]]")[2:] == ("wrong_disk", 8)


@pytest.mark.parametrize("answer", ["<answer>moves = []</answer>", "I cannot solve this."])
def test_moves_that_were_only_thought_are_no_answer(answer):
    verdict = verify(THREE, f"<think>\n{SEVEN}\n</think>\n{answer}")
    assert (verdict.status, verdict.line) == ("unreadable", 9)


def test_a_verdict_says_where_it_took_the_answer_from():
    read_as = verify(
        THREE, f"Move disk 3 from A to B. Final answer: {spelt('{F}->{T}', joiner=', ')}"
    ).read_as
    assert str(read_as).startswith("The answer was taken from after “Final answer:”.")
    assert verify(THREE, SEVEN).read_as.answer_mark is None


def test_the_first_move_is_quoted_alone_and_in_its_own_direction():
    assert verify(THREE, TRIPLES).read_as.written == "[1, 0, 2]"
    summary = str(verify(THREE, spelt("انقل القرص {d} من {F} إلى {T}")).read_as)
    assert "“\u2068انقل القرص 1 من A إلى C\u2069”" in summary


def test_the_next_letters_are_a_row_too():
    assert "must end on tower F" in verify(THREE, spelt(SENTENCE, names="DFE")).message


@pytest.mark.parametrize("names", ["AHZ", "AHC", "SBC"])
def test_a_letter_that_is_used_throughout_is_no_stray(names):
    assert verify(THREE, spelt(SENTENCE, names=names)).read_as.towers == dict(
        zip(names, (1, 2, 3), strict=True)
    )


def test_a_solution_for_a_wider_board_is_still_illegal():
    assert outcome(spelt(SENTENCE, names="ABD"))[2:] == ("no_such_tower", 1)


@pytest.mark.parametrize(
    ("config", "log", "understood"),
    [
        ({"disks": 1}, "Move disk 1 from S to D", "disk 1 from tower 1 to tower 3"),
        ({"disks": 2, "towers": 10}, "X to Y\nX to Z\nY to Z", "a move from tower 1 to tower 2"),
        ({"disks": 3}, "1-255", "a move from tower 1 to a tower that is not on the board"),
        (
            {"disks": 3},
            "Move disk 300 from A to C",
            "a disk that is not in the puzzle from tower 1 to tower 3",
        ),
    ],
)
def test_no_name_or_number_is_invented(config, log, understood):
    verdict = verify(Puzzle.from_config(config), log)
    assert verdict.read_as.understood == understood
    assert all(name.isalnum() for name in verdict.read_as.towers)
    assert "199" not in verdict.message


def positions(disks, moves=None):
    towers = [list(range(disks, 0, -1)), [], []]
    yield towers
    for source, target, _ in moves or optimal(disks):
        if towers[source - 1]:  # A wrong solution may move from an empty tower.
            towers[target - 1].append(towers[source - 1].pop())
        yield towers


def joined(values, joiner=" "):
    return joiner.join(map(str, values))


def tower_of_each_disk(towers):
    places = {disk: at for at, tower in enumerate(towers, 1) for disk in tower}
    return [places[disk] for disk in sorted(places)]


@pytest.mark.parametrize("label", ["", "{}: ", "Step {}:\n", "State {}: "])
@pytest.mark.parametrize("disks", [2, 3, 4])
@pytest.mark.parametrize(
    "drawn",
    [
        lambda towers: joined(map(joined, towers), " | "),
        lambda towers: joined(map(joined, towers), " / "),
        lambda towers: f"| {joined((joined(tower, ',') or '-' for tower in towers), ' | ')} |",
        lambda towers: joined(tower_of_each_disk(towers)),
        lambda towers: str(tuple(tower_of_each_disk(towers))),
        lambda towers: joined(map(len, towers)),
    ],
    ids=["bars", "slashes", "table", "tower of each disk", "tuple", "heights"],
)
def test_positions_in_bare_numbers_are_unreadable(drawn, disks, label):
    log = "\n".join(label.format(at) + drawn(towers) for at, towers in enumerate(positions(disks)))
    verdict = verify(Puzzle.from_config({"disks": disks}), log)
    assert verdict.status == "unreadable"
    assert label or "positions" in verdict.message


@pytest.mark.parametrize(
    "after",
    [
        lambda a, b, c: f"\n{{:a=>{a}, :b=>{b}, :c=>{c}}}",
        lambda *towers: f"  ({joined(f'({joined(tower)})' if tower else 'NIL' for tower in towers)})",
        lambda *towers: ". Now A has {}; B has {}; C has {}.".format(
            *(joined(t, ", ") or "none" for t in towers)
        ),
        lambda *towers: f" | {joined((joined(tower, ',') or '–' for tower in towers), ' | ')} |",
    ],
    ids=["Ruby", "Lisp", "words", "table"],
)
def test_more_positions_beside_their_moves(after):
    drawings = [after(*towers) for towers in positions(3)][1:]
    assert_solved("\n".join(map(str.__add__, SEVEN.split("\n"), drawings)))


def test_one_record_with_its_position():
    assert_solved('{"move": [1, 0, 2], "state": [[], [], [1]]}', 1)


def test_a_disk_between_numbered_towers_in_a_short_log():
    assert_solved(spelt("{f}->{d}->{t}", 2), 2)


def test_a_tag_with_attributes_is_markup():
    assert_solved('<p class="step first" data-n="1 of them">' + SEVEN)


@pytest.mark.parametrize(
    "log",
    [
        spelt("[{d}, {g}, {u}]") + "\n[1, 2, 0] (oops)",
        spelt("[{d}, {g}, {u}]") + "\n[1, 2, 0]. Done.",
        spelt("({f},{t})") + "\n(3,1) is the last",
        spelt("({f},{t})", joiner=", ").replace("(3,2)", "(3,2), Oops: (3,2)"),
        "step,from,to,note\n" + spelt("{n},{F},{T},ok") + "\n8,C,,note: undo",
        spelt("{F} {T}", names=["10", "12", "11"]),
    ],
    ids=lambda log: log[-20:],
)
def test_a_remark_or_a_name_does_not_make_a_wrong_log_right(log):
    assert verify(THREE, log).status != "solved"


@pytest.mark.parametrize("template", [SENTENCE, "{F}->{T}", "Llevar disco {d} de {F} a {T}"])
@pytest.mark.parametrize(
    "prompt", ["Disks 1, 2, 3 on pegs A, B, C: ", "Pegs A, B and C, with 3 disks on A, to C: "]
)
def test_a_prompt_with_many_values_keeps_its_move(prompt, template):
    assert_solved(prompt + spelt(template))


def test_a_move_from_tower_0_to_tower_12_is_no_time():
    assert outcome("0:1\n0:12\n1:12", Puzzle.from_config({"disks": 2, "towers": 13}))[:2] == ("solved", 3)


@pytest.mark.parametrize("joiner", ["\n", "\n\n", "\r\n"])
def test_a_fault_in_a_run_of_lines_that_is_otherwise_repeated_has_its_line(joiner):
    puzzle, lines = Puzzle.from_config({"disks": 15}), spelt("Move disk {d} from {F} to {T}", 15).split("\n")
    assert verify(puzzle, joiner.join(lines)).status == "solved"
    for at in range(30_000, 30_024):
        verdict = verify(puzzle, joiner.join([*lines[: at + 1], *lines[at:]]))
        assert (verdict.status, verdict.at) == ("illegal", at + 2)
        assert verdict.line == (at + 1) * joiner.count("\n") + 1
