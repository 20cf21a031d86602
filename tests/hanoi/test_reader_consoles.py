"""Each kind of prompt, position, name and reply, with each kind of move."""

import json

import pytest

from games.hanoi import Puzzle, verify
from tests.hanoi.spelling import LINES, SHAPES, optimal, spelt, written
from tests.hanoi.test_reader_borders import with_line
from tests.hanoi.test_reader_edges import joined, positions, tower_of_each_disk
from tests.hanoi.test_reader_shapes import SENTENCE, SPANISH, THREE, assert_solved, outcome

STYLES = ["{f} {t}", "{F} {T}", "({f}, {t})", "[{d}, {g}, {u}]", "{n}. {F} -> {T}", SENTENCE, SPANISH]
TOWERS = {
    "lettered": lambda at, disks: f"{'ABC'[at]}: {joined(disks)}",
    "dashes": lambda at, disks: f"Rod {'ABC'[at]}: {joined(disks) or '-'}",
    "arrows": lambda at, disks: f"{'ABC'[at]} -> {joined(disks)}",
    "from 0": lambda at, disks: f"{at}: {disks}",
    "numbered": lambda at, disks: f"Torre {at + 1}: {disks}",
    "named": lambda at, disks: f"{('Origen', 'Auxiliar', 'Destino')[at]}: {disks}",
    "Chinese": lambda at, disks: f"{'ABC'[at]}柱: {disks}",
}


def drawings(kind, disks, joiner="\n"):
    return [joiner.join(TOWERS[kind](*tower) for tower in enumerate(towers)) for towers in positions(disks)]


@pytest.mark.parametrize(
    "prompt",
    ["Enter n: ", "Введите n: ", "n: ", "Disks: ", ">>> ", "Enter the number of disks\t", "Disks (n): "],
)
def test_a_prompt_keeps_the_move_that_it_is_joined_to(prompt):
    for style in LINES + SHAPES:
        if not style.startswith("#"):
            assert outcome(prompt + spelt(style))[:2] == ("solved", 7), style


@pytest.mark.parametrize(
    "prompt",
    [
        "Enter n: ",
        "Disks: ",
        "Número de discos (3 o más): ",
        "Con 3 discos: ",
        "Combien y a-t-il de disques ? ",
    ],
)
@pytest.mark.parametrize("style", ["{F} {T}", "({f}, {t})", "{n}) {F} -> {T}", SENTENCE, SPANISH])
@pytest.mark.parametrize("joiner", [", ", " ", "; ", "\n"])
def test_a_prompt_takes_no_move_from_a_list_on_its_line(prompt, style, joiner):
    assert_solved(prompt + spelt(style, joiner=joiner))
    assert outcome(prompt + written(style, [(1, 2, 1), *optimal(3)], joiner))[0] == "illegal"


@pytest.mark.parametrize("style", ["{f} -> {t}", "{F} to {T}"])
def test_a_prompt_need_not_end_in_a_colon(style):
    assert_solved("Ingrese numero de discos " + spelt(style))
    assert outcome("Ingrese numero de discos " + written(style, [(1, 2, 1), *optimal(3)]))[0] != "solved"


@pytest.mark.parametrize("style", ["({f},{t})", "{S} -> {D}", "{F}{T}"])
def test_the_moves_before_a_label_in_a_list_are_no_prompt(style):
    moves = spelt(style).split("\n")
    assert_solved(f"{'; '.join(moves[:2])}; Again: {'; '.join(moves[2:])}")


@pytest.mark.parametrize("prompt", ["Enter n: ", "n: "])
def test_a_prompt_for_n_takes_no_move_from_a_long_line(prompt):
    assert_solved(prompt + spelt("{f} {t}", 10, ", "), 10)


@pytest.mark.parametrize(
    "footer",
    [
        " Process returned 0 (0x0)   execution time : 2.1 s",
        " Number of moves for 3 disks = {}",
        " Se hicieron {} movimientos",
        " Presione una tecla para continuar . . .",
        "共{}步",
        " C:\\Users\\a>",
    ],
)
@pytest.mark.parametrize("style", [*STYLES, "**{F} → {T}**", "<li>{F} to {T}</li>"])
def test_a_footer_keeps_the_move_that_it_is_joined_to(style, footer):
    assert_solved(spelt(style) + footer.format(7))
    assert outcome(written(style, [*optimal(3), (2, 1, 1)]) + footer.format(8))[::3] == ("illegal", 8)


@pytest.mark.parametrize("more", [" Total moves: 8", " Disk 2", " Disco 3", " Then C -> B", ". Next CB"])
def test_a_footer_hides_no_count_disk_or_move(more):
    assert verify(THREE, spelt("{F} -> {T}") + more).status != "solved"


@pytest.mark.parametrize("footer", [" Total moves: 7 (minimum 7)", " Moves: 7 Time: 3"])
def test_a_joined_footer_may_have_other_figures_beside_its_count(footer):
    assert_solved(spelt(SENTENCE) + footer)


@pytest.mark.parametrize("label", ["(2, 1). What next? ", "Disk 3 moves: ", "Disk two: "])
def test_a_move_or_a_disk_is_not_dropped_as_a_prompt(label):
    assert outcome(label + spelt("({f}, {t})"))[0] == "illegal"


def test_a_count_in_the_label_of_a_list_is_no_total():
    moves = spelt("{F} -> {T}", 4).split("\n")
    assert_solved(
        f"First 7 moves: {', '.join(moves[:7])}\n{moves[7]}\nLast 7 moves: {', '.join(moves[8:])}", 4
    )


def test_the_first_step_of_a_list_is_no_prompt():
    assert_solved(spelt("第{n}步：把{d}号盘从{F}移到{T}", joiner=" "))


def test_a_list_with_semicolons_may_name_its_towers_in_words():
    assert_solved(f"[{spelt('({F}, {T})', joiner='; ', names=['Gauche', 'Centre', 'Droite'])}]")


@pytest.mark.parametrize("label", ["Pegs: 1 2 3", "Disks: 3 2 1", "Tower A: 3 2 1", "State: 3 2 1"])
def test_a_position_is_no_prompt_with_a_move(label):
    assert_solved(f"{label}\n{spelt('{d} {f} {t}')}")


@pytest.mark.parametrize("opening", ["Enter number of disks: 3 ", "7: ", "7 "])
def test_a_count_or_an_echo_before_the_first_move_is_no_disk(opening):
    assert_solved(opening + spelt("{F}->{T}", joiner=" "))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("1. Solve\n2. Draw\n1\nDisks: 3", ""),
        ("Moves: 0", "Moves: 7"),
        ("Result: WA", ""),
        ("", "Total Cost: 11"),
        ("hanoi(3, 1, 3)", "Time: 0:15"),
        ("T(1) = 1, T(2) = 3", "[1] 7"),
        ("", "Play again? (y/n): n"),
        ("", "Disk 1 on peg C\nDisk 2 on peg C"),
    ],
)
@pytest.mark.parametrize("style", STYLES)
def test_more_console_text(style, before, after):
    assert_solved(f"{before}\n{spelt(style)}\n{after}")


def test_a_time_does_not_make_the_towers_count_from_0():
    assert_solved(spelt("{f} {t}") + "\nZeit: 0:15")
    verdict = verify(THREE, spelt("{f} {t}") + "\n0:15")
    assert (verdict.status, verdict.line) == ("unreadable", 8)


@pytest.mark.parametrize("kind", TOWERS)
@pytest.mark.parametrize("style", [*STYLES, "{n} & {d} & {f} & {t}", "Move {F} --> {T}  count={n}"])
@pytest.mark.parametrize("disks", [3, 6])
def test_a_position_with_a_tower_to_a_line(style, kind, disks):
    first, *rest = drawings(kind, disks)
    moves = spelt(style, disks).split("\n")
    assert_solved("\n".join([first, *moves, rest[-1]]), disks)
    assert_solved("\n".join(map("{}\n{}".format, moves, rest)), disks)


@pytest.mark.parametrize("style", ["{F} {T}", "{F} -> {T}", "{F}{T}"])
def test_a_move_is_not_dropped_with_a_whole_tower_beside_it(style):
    moves = spelt(style, 4).split("\n")
    assert_solved("\n".join(map("{}  {}".format, moves, drawings("lettered", 4, " | ")[1:])), 4)


@pytest.mark.parametrize("style", [SENTENCE, SPANISH, "{F} -> {T}"])
@pytest.mark.parametrize(
    "drawn",
    [
        lambda towers: joined(tower_of_each_disk(towers)),
        lambda towers: str(["ABC"[at - 1] for at in tower_of_each_disk(towers)]),
        lambda towers: "\n".join(joined([*tower, 0, 0, 0, 0][:4]) for tower in towers),
    ],
    ids=["tower of each disk", "its letter", "padded"],
)
def test_a_position_of_four_disks_is_not_two_moves(drawn, style):
    first, *rest = map(drawn, positions(4))
    moves = spelt(style, 4).split("\n")
    assert_solved("\n".join([first, *map("{}\n{}".format, moves, rest)]), 4)


def test_pairs_of_moves_between_arrows_are_no_positions():
    assert_solved(
        "1 -> 2\n1 3 2 3\n1 -> 2\n3 1 3 2\n1 -> 2\n1 3 2 3\n2 -> 1\n3 1 2 3\n1 -> 2\n1 3 2 3", disks=4
    )
    assert verify(THREE, spelt("{f} -> {t}\n(2,1) (2,1)")).status == "illegal"


def test_numbered_rows_between_sentences_are_no_positions():
    lines = spelt("{n} {d} {f} {t}").split("\n")
    lines[1::2] = spelt(SENTENCE).split("\n")[1::2]
    assert outcome("\n".join(lines))[:2] in (("solved", 7), ("unreadable", None))


def test_a_grid_with_zeros_is_no_moves():
    assert_solved(f"1 0 0\n2 0 0\n3 0 0\n{spelt('{F} -> {T}')}\n0 0 1\n0 0 2\n0 0 3")


@pytest.mark.parametrize(
    "names",
    [
        ("左", "中间", "右"),
        ("A - Start", "B - Zwischen", "C - Ziel"),
        ("Left Peg", "Middle Peg", "Right Peg"),
        ("izquierda", "centro", "derecha"),
        ("fromPole", "withPole", "toPole"),
        ("from_rod", "aux_rod", "to_rod"),
        ("the red one", "the pale green one", "the blue one"),
    ],
    ids=str,
)
@pytest.mark.parametrize("style", [SENTENCE, SPANISH, "{F} {T}", "{F} -> {T}  [[3, 2], [], [1]]"])
def test_names_of_several_words(style, names):
    assert_solved(spelt(style, names=names))
    moves = optimal(3)
    del moves[3]
    assert outcome(written(style, moves, names=names))[::3] == outcome(written("{f}-{t}", moves))[::3]


@pytest.mark.parametrize(
    "names", [("左", "右", "中间"), ("gauche", "droite", "milieu"), ("A - x", "C - z", "B - y")]
)
def test_a_known_middle_shows_a_tower_on_the_wrong_peg(names):
    assert "another peg" in verify(THREE, spelt(SPANISH, names=names)).message


@pytest.mark.parametrize(
    "style", [SENTENCE + "  main.js:51:4", "{f} {t} VM412:5", "Move {d} from {F} {S} to {T} {D}"]
)
def test_what_follows_a_tower_on_every_line(style):
    assert_solved(spelt(style))


def test_a_role_that_names_a_tower_may_also_come_before_a_letter():
    log = spelt("from {S} to {D}").replace("from source to spare", "from source A to destination B")
    assert verify(THREE, log).moves == 7


def test_from_outranks_the_order_without_a_to():
    assert_solved(spelt("{D} from {S}"))


@pytest.mark.parametrize(
    "log",
    [
        spelt("#{n} {F} >> {T}"),
        spelt("#{d} | {F} -> {T}"),
        spelt("Moving disk {d} from {f}# to {t}#"),
        "| Move # | From | To | Why |\n|---|---|---|---|\n" + spelt("| {n} | {F} | {T} | " + SENTENCE + " |"),
        "#1 A C\n#2 A B\n#3 C A\n#4 A C\n#5 B C\n#6 C A\n#7 A B\n#8 B C\n" + spelt("{n} {F} {T}"),
    ],
    ids=lambda log: log[:20],
)
def test_a_hash_may_be_part_of_a_move_or_a_header(log):
    assert_solved(log)


ATTEMPT = "A -> B\nB -> A\nA -> B\nThat fails.\n"


@pytest.mark.parametrize(
    "answer", ["[ANSWER]\n{}\n[/ANSWER]", "### Answer\n{}", "**Final solution:**\n{}", "<final>{}</final>"]
)
def test_more_marks_of_an_answer(answer):
    assert_solved(ATTEMPT + answer.format(spelt("{F} -> {T}")))


@pytest.mark.parametrize(
    ("log", "line", "cause"),
    [
        (f"{ATTEMPT}Respuesta:\n{spelt('{F} -> {T}')}", 6, "another attempt"),
        (
            spelt("{n}. " + SENTENCE) + "\n1. Move 2 disks from A to B\n2. Move disk 3 from A to C",
            9,
            "a summary",
        ),
        ("[3, 2, 1]\n[]\n[]\n" + spelt("{d} {f} {t}"), 1, "a tower of a position"),
        (
            f"|---|---|\n| Disk | {spelt('{d}', joiner=' | ')} |\n| Move | {spelt('{F} to {T}', joiner=' | ')} |",
            2,
            "row is not like",
        ),
        ("Discos (3-5 recomendado): 3\n" + "\n".join(drawings("lettered", 3)), 1, "only about"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_more_logs_that_may_be_misread(log, line, cause):
    verdict = verify(THREE, log)
    assert (verdict.status, verdict.line, cause in verdict.message) == ("unreadable", line, True), (
        verdict.message
    )


def test_a_remark_does_not_excuse_an_illegal_move():
    lines = spelt("{F} -> {T}", 4).split("\n")
    log = "\n".join([*lines[:8], "Halfway there", "C -> C", *lines[8:]])
    assert outcome(log, Puzzle.from_config({"disks": 4}))[2:] == ("same_tower", 9)


@pytest.mark.parametrize(
    "log",
    [
        "A -> B\nA -> C\nNow we are close to the final solution.\nB -> C",
        "1 2 # |2|1| |\n1 3 # | |1|2|\n2 3 # | | |2 1|",
        "#1 A -> C\n#2 C -> B\n#3 A -> C\n#4 B -> C\nA -> B\nA -> C\nB -> C",
        "Central -> North\nCentral -> South\nNorth -> South",
        "red_to_green\nred_to_blue\ngreen_to_blue",
        "İlk -> Orta\nİlk -> Son\nOrta -> Son",
        "Move the small disk from red to green\nMove the large disk from red to blue\n"
        "Move the small disk from green to blue",
    ],
    ids=lambda log: log[:20],
)
def test_what_only_resembles_a_mark_a_header_or_a_role(log):
    assert_solved(log, 2)


@pytest.mark.parametrize("prompt", ["Enter n: 3 ", "Disks: 3 "])
def test_an_echo_before_bare_numbers_takes_no_move_along(prompt):
    assert_solved(prompt + spelt("{f} {t}"))
    assert verify(THREE, f"{prompt}3 2\n{spelt('{f} {t}')}").status != "solved"


@pytest.mark.parametrize(
    "log",
    [
        spelt("{F} -> {T}", names=["from_rod", "to_rod", "aux_rod"]),
        spelt("{F} -> {T}", names=["fromPole", "toPole", "withPole"]),
        spelt("{F} -> {T}") + "\nTotal moves:\n8\nBye",
        spelt("{F} -> {T}") + "\nTotal moves: 0",
        "Output: " + spelt("{d}: {F}->{T}").replace("1: A->C", "3: A->C as before", 1),
        spelt("{F}{T}") + "\nOK, CA",
        "Small disk: 1 -> 2 to finish\n" + spelt("{f} -> {t}"),
        "Moves: 3 " + spelt("{F} -> {T}"),
        spelt("{F} {T}", names=["red", "green", "blue"]).replace("\n", "\nred purple\n", 1),
    ],
    ids=lambda log: log[:20],
)
def test_names_and_counts_do_not_make_a_wrong_log_right(log):
    assert verify(THREE, log).status != "solved"


def test_a_tower_that_is_drawn_over_several_lines_keeps_the_line_numbers():
    assert verify(THREE, "Torre 1: [3,\n2,\n1]\nTorre 2: []\nTorre 3: []\nA -> C\nA -> C").line == 7


CONSOLES = [
    "$ ",
    "?- ",
    ">>> ",
    "In [2]: ",
    "λ> ",
    "irb(main):003:0> ",
    "ada@lab-2:~/src/hw1$ ",
    "[ada@lab hw3]$ ",
    "(base) ada@Air ~ % ",
    "~/a/b $ ",
    "D:\\code\\c\\lab3>",
    "(venv) PS C:\\a> ",
    "MacBook-Pro:hanoi ada$ ",
    "php > ",
    "In[1]:= ",
]


@pytest.mark.parametrize("prompt", CONSOLES)
@pytest.mark.parametrize("style", [*STYLES, "{F}->{T}", "[{n}] {F} to {T}"])
def test_a_move_after_a_consoles_prompt_is_played_wherever_it_stands(prompt, style):
    for moves in (optimal(3), [(1, 2, 1), *optimal(3)], [*optimal(3), (3, 2, 1)]):
        lines = written(style, moves).split("\n")
        for at in (0, 3, len(lines) - 1):
            log = "\n".join([*lines[:at], prompt + lines[at], *lines[at + 1 :]])
            assert outcome(log) == outcome("\n".join(lines)), log


@pytest.mark.parametrize("prompt", CONSOLES)
@pytest.mark.parametrize("command", ["./hanoi 3 1 3 2", "1.exe 3 A C", "move(3, 1, 3, 2)"])
def test_a_command_after_a_consoles_prompt_is_passed_over(prompt, command):
    for style in STYLES:
        assert_solved(f"{prompt}{command}\n{spelt(style)}\n{prompt}")


@pytest.mark.parametrize("prompt", [*CONSOLES[2:], "root@a1b2:/app# ", "ghci> "])
def test_the_next_prompt_may_be_joined_to_the_last_move(prompt):
    for style in [*STYLES, "{F}{T}"]:
        assert_solved(spelt(style) + prompt)
        assert outcome(written(style, [*optimal(3), (3, 2, 1)]) + prompt)[:2] == ("unfinished", 8)


@pytest.mark.parametrize("line", ['print("1 2")', "console.log(1, 2)", ">>> A B"])
def test_code_that_holds_a_move_is_an_error_between_the_moves(line):
    verdict = verify(THREE, with_line("{f} {t}", 3, line))
    assert (verdict.status, verdict.line) == ("unreadable", 4)


@pytest.mark.parametrize(
    "frame",
    ["main.go:21: {}", "Hanoi.java:14 {}", "[{ms} ms] {}", "{} ({ms} ms)", "{share}% {}", "{} ({share}%)"],
)
@pytest.mark.parametrize("style", ["{F} -> {T}", "({f}, {t})", "Move {d} from {F} to {T}", SPANISH])
def test_a_loggers_number_is_no_disk(frame, style):
    for moves in (optimal(3), [(1, 2, 1), *optimal(3)], [(1, 3, 2), *optimal(3)[1:]]):
        lines = written(style, moves).split("\n")
        logged = [frame.format(line, ms=at * 373 % 500, share=at * 14) for at, line in enumerate(lines)]
        assert outcome("\n".join(logged)) == outcome("\n".join(lines))


@pytest.mark.parametrize("style", ["{f} -> {t}", "{d} {f} {t}"])
def test_the_percent_sign_that_a_shell_adds_to_the_last_line(style):
    assert_solved(spelt(style) + "%")


def test_the_log_of_a_larger_puzzle_still_names_its_disks():
    assert outcome(written("{d} {F} -> {T}", [(1, 3, 1), (1, 2, 4), (3, 2, 1), (1, 3, 5)]))[0] == "illegal"


def test_a_name_of_four_signs():
    assert_solved(spelt("{d}번 원반을 {F}에서 {T}으로 옮깁니다.", names=("시작", "임시장소", "목적지")))


@pytest.mark.parametrize("style", ["(move {} {} {})", "Move {} from {} to {}"])
def test_a_planners_log_of_two_disks_is_not_illegal(style):
    rows = [(1, 2, "peg2"), (2, "peg1", "peg3"), (1, "peg2", 2)]
    log = "\n".join(style.format(*row) for row in rows)
    assert verify(Puzzle.from_config({"disks": 2}), log).status == "unreadable"


@pytest.mark.parametrize(
    "line", ['[Running] python -u "c:\\Users\\a\\hanoi.py"', "C:\\jdk\\bin\\java.exe -cp a Main 1 3"]
)
@pytest.mark.parametrize("style", STYLES)
def test_an_editors_command_is_passed_over(line, style):
    assert_solved(f"{line}\n{spelt(style)}")


@pytest.mark.parametrize("frame", ["{}", "<answer>\n{}\n</answer>"])
def test_an_escaped_line_end_keeps_the_word_after_it(frame):
    assert_solved(json.dumps({"output": frame.format(spelt(SPANISH))}))


@pytest.mark.parametrize("typed", [">>> move('{F}', '{T}')", "$ move {F} {T}"])
def test_a_session_that_types_each_move_and_prints_it(typed):
    assert_solved(spelt(f"{typed}\n{SENTENCE}"))


@pytest.mark.parametrize("style", ["bot@hanoi: {F} to {T} # ok", "main@12 " + SENTENCE + " (7%)"])
def test_a_move_after_an_address_is_no_part_of_a_prompt(style):
    assert_solved(spelt(style))


@pytest.mark.parametrize("style", ["12 {f} {t}", "Move 12 from {F} to {T}", "Mueve el disco 3 de {F} a {T}"])
def test_a_disk_that_is_too_large_in_every_move_is_still_wrong(style):
    assert outcome(spelt(style, 2), Puzzle.from_config({"disks": 2}))[0] == "illegal"


@pytest.mark.parametrize("move", ["A -> C", "1 3", "Move disk 1 from A to C"])
def test_a_log_of_one_move_after_a_prompt(move):
    assert_solved(f">>> {move}", 1)


def test_a_count_for_another_board_is_not_the_logs():
    assert_solved(f"{spelt(SENTENCE)}\n\nCompare that with 5 moves on four pegs.")


@pytest.mark.parametrize("style", ["{F} -> {T}", SENTENCE, "{f} {t}"])
@pytest.mark.parametrize("line", ["100%|████████| 7/7 [00:00<00:00, 912.5it/s]", "Snapshots: 0 total"])
def test_a_progress_bar_or_a_total_of_something_else_is_passed_over(line, style):
    assert_solved(f"{line}\n{spelt(style)}")
    assert_solved(f"{spelt(style)}\n{line}")


def test_a_row_of_totals_does_not_make_a_solution_illegal():
    assert verify(THREE, f"{spelt(SENTENCE)}\nTOTAL    40    2    95%").status == "unreadable"
