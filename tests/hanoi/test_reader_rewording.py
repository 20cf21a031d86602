"""A reply is not printed from one template: its words change with the disk, and some lines have a remark."""

import random

import pytest

from games.hanoi import Puzzle, verify
from tests.hanoi.spelling import optimal, spelt, written
from tests.hanoi.test_reader_shapes import SPANISH, THREE, assert_solved, mutations, outcome, plain_outcomes


def sized(style, sizes):
    """A style for each disk, smallest first."""
    return [style.replace("§", words) for words in sizes.split("|")]


SIZED = [
    sized(style, sizes)
    for style, sizes in [
        ("Move the § disk from {F} to {T}.", "small|middle|large"),
        ("Move the § disk from peg {f} to peg {t}.", "smallest|middle-sized|largest"),
        ("§: {F} → {T}", "Small|Middle|Large"),
        ("§: {f} -> {t}", "S|M|L"),
        ("Déplacez le § de la tour {F} vers la tour {T}.", "petit disque|disque moyen|grand disque"),
        ("§, tour {F} → tour {T}", "petit disque|disque moyen|grand disque"),
        ("Mueve el disco § de {F} a {T}.", "pequeño|mediano|más grande"),
        ("Mova o disco § da haste {F} para a haste {T}", "menor|médio|maior"),
        ("Lege die § Scheibe von Stab {f} auf Stab {t}.", "kleine|mittlere|große"),
        ("Переместите § диск с {F} на {T}.", "маленький|средний|большой"),
        ("把§的圆盘从{F}柱移动到{T}柱。", "最小|中等大小|最大"),
        ("حرّك القرص § من البرج {f} إلى البرج {t}", "الأحمر|الأخضر|الأزرق"),
        ("| § | {F} | {T} |", "Pequeño|Mediano|Grande"),
        ("Bewege Scheibe {d} von {F} nach {T}§", "|| – damit liegt die größte Scheibe richtig"),
        (SPANISH + "§", "|| (el disco 3 ya está en su sitio)"),
    ]
]


def reworded(styles, moves, label=""):
    return "\n".join(
        label.format(n=n) + written(styles[move[2] - 1], [move]) for n, move in enumerate(moves, 1)
    )


@pytest.mark.parametrize("label", ["", "{n}. "])
@pytest.mark.parametrize("styles", SIZED, ids=lambda styles: styles[-1][:30])
def test_words_that_change_with_the_disk(styles, label):
    assert_solved(reworded(styles, optimal(3), label))
    for moves in mutations(3, random.Random(styles[0])):
        log = reworded(styles, moves, label)
        assert outcome(log) in plain_outcomes(tuple(moves), THREE), log


# The marks show where a reply puts "first" and "finally".
LINKED = [
    ("^mueve el disco § de {F} a {T}.", "pequeño|mediano|grande", "Primero, ", "Por último, "),
    ("Lege ^die § Scheibe von Stab {f} auf Stab {t}.", "kleine|mittlere|große", "zuerst ", "zum Schluss "),
    ("^déplacez le § disque de {F} vers {T}", "petit|moyen|grand", "À présent, ", "Enfin, "),
    ("^несём § диск со стержня {f} на стержень {t}.", "малый|средний|большой", "Сначала ", "И наконец, "),
    ("^przenieś krążek {d}§ z {F} na {T}", "||", "Najpierw ", "Na koniec "),
    ("^§ diski {F} çubuğundan {T} çubuğuna taşı", "küçük|orta|büyük", "Önce ", "Son olarak "),
    ("^把§盘从{F}柱移到{T}柱。", "小|中|大", "首先，", "最后，"),
    ("^انقل القرص § من {F} إلى {T}.", "الصغير|المتوسط|الكبير", "أولًا، ", "أخيرًا، "),
]


def linked(style, sizes, first, last, moves, label):
    lines = reworded(sized(style, sizes), moves, label).split("\n")
    links = [first, *[""] * (len(lines) - 2), last]
    return "\n".join(line.replace("^", link) for line, link in zip(lines, links, strict=True))


@pytest.mark.parametrize("label", ["- ", "{n}. ", "**Paso {n}:** ", "- Krok {n}: "])
@pytest.mark.parametrize("reply", LINKED, ids=lambda reply: reply[0][:20])
def test_the_first_and_last_step_may_add_a_few_words(reply, label):
    assert_solved(linked(*reply, optimal(3), label))
    for moves in mutations(3, random.Random(reply[0])):
        log = linked(*reply, moves, label)
        assert outcome(log) in plain_outcomes(tuple(moves), THREE), log


@pytest.mark.parametrize(
    ("style", "summary"),
    [
        ("{n}. Mueve el disco de {F} a {T}", "7. Mueve la torre de A a C"),
        ("{n}. Mueve el disco de {F} a {T}", "7. Objetivo: mueve el disco de A a C"),
        ("{n}. Mueve el disco de {F} a {T}", "Nunca mueve el disco de A a C"),
        ("{n}. Sposta il disco {d} da {F} verso {T}", "7. Sposta 3 dischi da A verso C"),
        ("- Bewege die Scheibe von {F} nach {T}", "- Bewege die Scheibe nicht von A nach C"),
        ("Paso {n}: De {F} para {T}", "Paso 7: Torre de A para C"),
    ],
)
def test_a_summary_does_not_stand_in_for_the_last_step(style, summary):
    verdict = verify(THREE, f"{written(style, optimal(3)[:-1])}\n{summary}")
    assert verdict.status in ("unreadable", "unfinished"), verdict.message


@pytest.mark.parametrize("words", ["nie die Scheibe", "die Scheibe nicht"])
def test_a_step_that_forbids_a_move_does_not_make_a_solution_illegal(words):
    log = spelt("{n}. Lege die Scheibe von {F} nach {T}") + f"\n8. Lege {words} von A nach B"
    verdict = verify(THREE, log)
    assert (verdict.status, verdict.line) == ("unreadable", 8)


@pytest.mark.parametrize(
    ("style", "plain", "smoother"),
    [
        ("Sposta il disco {d} da {F} a {T}", " a A", " ad A"),
        ("{n}. Da **{F}** a **{T}**", " a **A", " ad **A"),
        ("Přesuň kotouč {d} z {F} na {T}", " z C", " ze C"),
    ],
)
def test_a_word_of_one_letter_may_take_another(style, plain, smoother):
    assert_solved(spelt(style).replace(plain, smoother))
    for moves in mutations(3, random.Random(style)):
        log = written(style, moves).replace(plain, smoother)
        assert outcome(log) in plain_outcomes(tuple(moves), THREE), log


def test_a_step_in_other_words_is_not_passed_over_where_no_wording_comes_three_times():
    styles = sized("Несём § диск со стержня {f} на стержень {t}.", "малый|средний|большой")
    moves = reworded(styles, optimal(3), "{n}. ").split("\n")
    moves[0], moves[2] = moves[0].replace("Несём", "Сначала несём"), moves[2].replace("Несём", "Теперь несём")
    verdict = verify(THREE, "\n".join([*moves, "8. Несём малый диск со стержня 3 обратно на стержень 1."]))
    assert (verdict.status, verdict.line) == ("unreadable", 8)


def test_the_disk_that_a_move_lands_on_is_not_the_one_that_moves():
    assert_solved(
        spelt("Move disk {d} from {F} to {T}").replace(
            "Move disk 1 from C to B", "Bring disk 1 from C to B, so it sits on disk 2"
        )
    )


def test_a_disk_that_is_operated_on_is_the_one_that_moves():
    log = spelt("{F} -> {T} (operating on disk {d})").replace("disk 3", "disk 2")
    assert outcome(log)[2:] == ("wrong_disk", 4)


def test_the_italian_all_is_no_plan():
    assert_solved(spelt("Spostare il disco {d} dall'asta {F} all'asta {T}."))


def test_towers_in_words_of_different_lengths_are_found_beside_words_for_the_disks():
    def japanese(moves):
        styles = sized("§の円盤を{F}の棒から{T}の棒へ移動します。", "小|中|大")
        return reworded(styles, moves).translate(str.maketrans({"A": "左", "B": "中央", "C": "右"}))

    assert_solved(japanese(optimal(3)))
    for moves in mutations(3, random.Random(3)):
        verdict = outcome(japanese(moves))
        assert verdict in plain_outcomes(tuple(moves), THREE), japanese(moves)


def test_a_small_letter_among_bare_capitals_is_still_a_tower():
    assert_solved("A C a B C B A C b A B C A C")


def test_a_closing_sentence_is_not_near_a_move_for_sharing_its_arabic_letters():
    moves = spelt("{n}. انقل القرص {d} من العمود {F} إلى العمود {T}.")
    assert_solved(f"{moves}\n\nوبذلك تنتقل جميع الأقراص إلى العمود C في 7 حركات.")


@pytest.mark.parametrize(
    "odd", ["Zuerst kommt die kleinste von A nach C.", "Zum Schluss geht sie von C nach A."]
)
@pytest.mark.parametrize("at", [0, 7])
def test_a_first_or_last_line_in_yet_other_words_is_not_passed_over(odd, at):
    styles = sized("Lege die § Scheibe von {F} nach {T}.", "kleine|mittlere|große")
    lines = reworded(styles, optimal(3)).split("\n")
    lines.insert(at, odd)
    verdict = verify(THREE, "\n".join(lines))
    assert (verdict.status, verdict.line) == ("unreadable", at + 1)


@pytest.mark.parametrize(
    "odd",
    [
        "Lege Scheibe 3 auf Stab C von Stab A",
        "Lege Scheibe 3 von Stab A auf Stab C (und von Stab C auf Stab B)",
        "Lege Scheibe 3 von Stab A auf Stab C oder B",
        "Lege Scheibe 3 von Stab A auf Stab C (dann C zu B)",
        "Leider geht Scheibe 3 nicht von Stab A auf Stab C",
    ],
)
def test_a_line_that_may_mean_something_else_is_not_read_by_the_template(odd):
    lines = spelt("Lege Scheibe {d} von Stab {F} auf Stab {T}").split("\n")
    lines[3] = odd
    verdict = verify(THREE, "\n".join(lines))
    assert (verdict.status, verdict.line) == ("unreadable", 4)


def test_a_plan_in_the_words_of_a_move_does_not_make_a_log_illegal():
    styles = sized("Mueve el disco § de {F} a {T}", "chico|medio|grande")
    lines = reworded(styles, optimal(3)).split("\n")
    lines.insert(4, "Mueve los otros discos de B a C")
    verdict = verify(THREE, "\n".join(lines))
    assert (verdict.status, verdict.line) == ("unreadable", 5)


def test_the_number_after_disk_is_the_source_only_if_it_could_always_be_one():
    assert_solved(spelt("Move disc {f} to {t}"))
    for disks in (2, 3, 4):
        assert (
            verify(Puzzle.from_config({"disks": disks}), spelt("Move disc {d} to {t}", disks)).status
            == "unreadable"
        )


@pytest.mark.parametrize(
    "log",
    [
        "\n".join(map("{}) {}".format, "abcdefg", spelt("Move the top disk from {F} to {T}").split("\n"))),
        spelt("{F} -> {T}") + "\nMoves = 2^3 - 1 = 8 - 1 = 7",
        "Call the pegs A, B and C. " + spelt("Move the top disk from {F} to {T}.", joiner=" "),
        spelt("{F}→{T}").replace("B→A", "**第三阶段：把 2 个盘从 B 移到 C**\nB→A"),
        spelt("| {n} | disco {d} de {F} para {T} | 3, 2 | vazio | 1 |").replace(
            "3, 2 | vazio", "vazio | 2, 3", 1
        ),
        "Solution " + spelt("{f} {t}", joiner=" "),
        "---A-----B-----C---\n" + spelt("{F} -> {T}"),
        "Enter N -> " + spelt("{f} {t}"),
        spelt("| {n} | Disco {d} de {F} para {T} | A: [3, 2] · B: [] · C: [1] |").replace(
            "[3, 2] · B: []", "[3] · B: [2]", 4
        ),
        "**Moves 1–4**\n" + spelt("{F} → {T}").replace("B → A", "\n**Moves 5–7**\nB → A"),
        spelt("> **{n}.** Prenez le disque de la tour {f} et posez-le sur la tour {t}.").replace(
            "disque", "petit disque", 3
        ),
        "Move\tDisk\tFrom\tTo\tPeg 1\tPeg 2\tPeg 3\n" + spelt("{n}\t{d}\t{f}\t{t}\t3, 2\t—\t1"),
        "a) Move the tower from A to B\n" + spelt("{F} -> {T}"),
        spelt("{f} {t}") + "\n3 2 1 is the final stack on the last peg",
    ],
    ids=lambda log: log[:20],
)
def test_more_that_a_reply_puts_round_its_moves(log):
    assert_solved(log)


@pytest.mark.parametrize(
    "style",
    ["העבר דיסק {d} מ-{F} ל-{T}", "Move {F} disk {d} to {T}", "({F}) {d} -> {T}", "{F} -> {T}, count: {n}"],
)
def test_a_tower_is_not_taken_for_a_word_or_a_label(style):
    assert_solved(spelt(style))


def test_a_chain_of_towers_is_no_prompt_with_a_move():
    verdict = verify(THREE, "The smallest disk cycles A -> C -> B -> A.\n" + spelt("{F} -> {T}") + "\nC -> A")
    assert (verdict.status, verdict.moves) == ("unfinished", 8)


def test_a_first_disk_after_a_label_is_no_echo_where_every_move_has_one():
    log = spelt("Slide {d}: {F} -> {T}").replace("Slide 1: A -> C", "Again: Slide 3: A -> C, finished", 1)
    assert outcome(log)[2:] == ("wrong_disk", 1)


def test_a_move_in_the_wrong_case_is_not_passed_over():
    verdict = verify(THREE, spelt("de{F}vers{T}") + "\ndecversa")
    assert (verdict.status, verdict.line) == ("unreadable", 8)


def test_a_move_before_a_label_in_a_short_list_is_not_passed_over():
    log = "Carry [1 -> 2]!, Carry [1 -> 3]!, Action: Carry [1 -> 2]! (done)"
    assert outcome(log, Puzzle.from_config({"disks": 2})) in (
        ("illegal", None, "empty_tower", 3),
        ("unreadable", None, None, None),
    )


def test_a_move_in_the_brackets_after_another_is_not_dropped_as_a_remark():
    assert outcome(spelt("{F} -> {T}") + " (C -> A)")[:2] == ("unfinished", 8)
