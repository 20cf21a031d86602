"""A record's keys, or a table's header, say where the move is. Other fields may hold anything."""

import csv
import io
import json

import pytest

from games.hanoi import Puzzle, verify
from tests.hanoi.spelling import optimal, spelt, written
from tests.hanoi.test_reader_edges import positions
from tests.hanoi.test_reader_shapes import SENTENCE, THREE, assert_solved, outcome

SOLUTIONS = [
    optimal(3),
    [(1, 2, 1), *optimal(3)],
    [*optimal(3), (3, 2, 1)],
    optimal(3)[1:],
    [(1, 3, 2), *optimal(3)[1:]],  # Only its disk is wrong.
]
OTHER_FIELDS = {
    "error": lambda step: None,
    "via": lambda step: None,
    "onto": lambda step: step % 3 or None,
    "reward": lambda step: -1,
    "id": lambda step: f"{step * 7919:06x}-a1",
    "disks": lambda step: 3,
    "n": lambda step: 3,
    "end": lambda step: step * 40,
    "game": lambda step: "hanoi",
    "note": lambda step: "" if step % 2 else "from A to B",
    "player_id": lambda step: 1,
}
KEYS = [("disk", "from", "to"), ("diskSize", "src", "dst"), ("disk_id", "source_peg", "destination_peg")]


def as_table(records, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([records[0], *map(dict.values, records)])
    return text.getvalue()


def each_as(frame, field, joiner):
    return lambda records: "\n".join(
        frame.format(joiner.join(field.format(*pair) for pair in record.items())) for record in records
    )


WRITERS = {
    "json": json.dumps,
    "indented": lambda records: json.dumps({"moves": records}, indent=2),
    "tabs": lambda records: json.dumps(records, indent="\t"),
    "lines": each_as("{{ {} }}", "{}: {!r}", ", "),
    "dataclass": each_as("Move({})", "{}={!r}", ", "),
    "logfmt": each_as("{}", "{}={!r}", " "),
    "ruby": each_as("{{{}}}", ":{}=>{!r}", ", "),
    "clojure": each_as("{{{}}}", ":{} {!r}", ", "),
    "csv": lambda records: as_table(records, ","),
    "tsv": lambda records: as_table(records, "\t"),
}


def records_of(moves, keys, other, names=(1, 2, 3)):
    return [
        dict(zip(keys, (disk, names[source - 1], names[target - 1]), strict=True))
        | {other: OTHER_FIELDS[other](step)}
        for step, (source, target, disk) in enumerate(moves, 1)
    ]


def plain(moves):
    return outcome(written(SENTENCE, moves))


@pytest.mark.parametrize("other", OTHER_FIELDS)
@pytest.mark.parametrize("writer", WRITERS)
def test_another_field_changes_no_verdict(other, writer):
    for keys, moves in zip(KEYS * 2, SOLUTIONS, strict=False):
        log = WRITERS[writer](records_of(moves, keys, other))
        assert outcome(log) == plain(moves), log


@pytest.mark.parametrize("keys", KEYS)
@pytest.mark.parametrize("names", [(1, 2, 3), "ABC", ("left", "middle", "right")])
@pytest.mark.parametrize("writer", WRITERS)
def test_sorted_keys_keep_their_roles_and_the_disk_is_checked(keys, names, writer):
    for moves in SOLUTIONS:
        records = [dict(sorted(record.items())) for record in records_of(moves, keys, "game", names)]
        assert outcome(WRITERS[writer](records)) == plain(moves)


@pytest.mark.parametrize("other", OTHER_FIELDS)
def test_a_log_of_one_record(other):
    assert_solved(json.dumps(records_of(optimal(1), KEYS[0], other)), 1)


def test_a_disk_that_is_always_missing_is_not_checked():
    assert_solved(spelt('{{"disk": null, "from": {f}, "to": {t}}}'))


@pytest.mark.parametrize("value", ["#f00", "https://example.org/1/3"])
def test_a_quoted_colour_or_address_starts_no_comment(value):
    assert_solved(
        json.dumps([{"x": value, "from": source, "to": target} for source, target, _ in optimal(3)])
    )


MOVES = {
    "keys": lambda source, target, disk: {"disk": disk, "from": source, "to": target},
    "list": lambda source, target, disk: {"move": [disk, source - 1, target - 1]},
    "inner": lambda source, target, disk: {"move": {"from": source, "to": target}},
    "text": lambda source, target, disk: {"action": f"{source}->{target}"},
}
STATES = {
    "lists": lambda towers: [list(tower) for tower in towers],
    "by name": lambda towers: {name: list(tower) for name, tower in zip("ABC", towers, strict=True)},
    "heights": lambda towers: list(map(len, towers)),
    "text": str,
}


def with_states(kind, state, disks):
    states = list(map(STATES[state], positions(disks)))[1:]
    return [MOVES[kind](*move) | {"state": after} for move, after in zip(optimal(disks), states, strict=True)]


@pytest.mark.parametrize("kind", MOVES)
@pytest.mark.parametrize("state", STATES)
@pytest.mark.parametrize("indent", [None, 2, "\t"])
def test_a_position_in_each_record(kind, state, indent):
    records = with_states(kind, state, 3)
    assert_solved(json.dumps(records, indent=indent))
    assert outcome(json.dumps(records[1:], indent=indent))[0] == "illegal"


def test_indented_records_in_a_log_of_several_pieces_keep_their_lines():
    records = with_states("keys", "lists", 10)
    records[-1]["disk"] = 2
    log = json.dumps(records, indent=4)
    verdict = verify(Puzzle.from_config({"disks": 10}), log)
    assert (verdict.at, verdict.line) == (1023, log[: log.rindex('"disk"')].count("\n") + 1)


@pytest.mark.parametrize(
    "title", ['{"disks": 3, "from": "A", "to": "C"}', '{"game": "hanoi", "from": "A", "to": "C"}']
)
def test_a_record_of_the_task_does_not_stand_in_for_the_first_move(title):
    moves = written('{{"from": "{F}", "to": "{T}", "ms": 4}}', optimal(3)[1:])
    assert verify(THREE, f"{title}\n{moves}").status != "solved"
    assert_solved(f"{title}\n" + spelt('{{"from": "{F}", "to": "{T}"}}'))


def test_a_move_with_a_delimiter_between_its_words_is_no_header():
    assert_solved(spelt("move\tfrom\t{F}\tto\t{T}"))
    assert_solved(spelt("[move,a,disc,from,the,{F},pole,to,the,{T},pole]", names=("left", "centre", "right")))


def test_the_calls_of_a_recursion_are_no_records():
    calls = [f"solve(n={disk}, src='{'ABC'[a - 1]}', dst='{'ABC'[b - 1]}')" for a, b, disk in optimal(3)]
    moves = spelt(SENTENCE).split("\n")
    assert outcome("\n".join(map("\n".join, zip(calls, moves, strict=True))))[0] != "illegal"


@pytest.mark.parametrize("indent", [None, 2])
def test_the_names_of_columns_are_no_move(indent):
    rows = [["ABC"[source - 1], "ABC"[target - 1]] for source, target, _ in optimal(3)]
    assert_solved(json.dumps({"columns": ["source", "target"], "data": rows}, indent=indent))


def test_a_rule_under_the_header_of_a_latex_table():
    assert_solved("source & target \\\\\n\\hline\n" + spelt("{F} & {T} \\\\"))


def test_an_explanation_in_only_one_record():
    records = records_of(optimal(3), KEYS[0], "game")
    records[3]["reason"] = "from B to A would undo disk 1"
    assert_solved(json.dumps(records))


@pytest.mark.parametrize(
    "style",
    [
        '{{"top_disk": {d}, "from": "{F}", "to": "{T}"}}',
        '{{"disk_to_move": {d}, "from": "{F}", "to": "{T}"}}',
        '{{"disk": {d}, "from": "{F}", "from_id": {g}, "to_id": {u}, "to": "{T}"}}',
        '{{"move_disk": {d}, "from": "{F}", "to": "{T}"}}',
        '{{"action": "Move disk {d}", "from": "{F}", "to": "{T}"}}',
        '{{"action": "Move disk {d} to {T}", "from": "{F}"}}',
        "Moving: {d} from: {F} to: {T}",
        "Move: {d} from: {F} to: {T}",
    ],
)
def test_a_disk_under_another_key_is_checked(style):
    for moves in SOLUTIONS:
        assert outcome(written(style, moves)) == plain(moves)


@pytest.mark.parametrize(
    "style",
    [
        '{{"source": "solver", "src": "{F}", "dst": "{T}"}}',
        '{{"from": "user", "to": "server", "move": "{F}-{T}"}}',
        '{{"from": "{F}", "dest": "{T}", "target": "C"}}',
    ],
)
def test_a_key_whose_value_never_changes_has_no_role(style):
    assert_solved(spelt(style))


@pytest.mark.parametrize("moves", ["A->B", "AB", "1-2"])
def test_the_task_of_one_record_is_not_played_for_its_moves(moves):
    log = json.dumps({"start": "A", "goal": "C", "moves": moves})
    assert outcome(log, Puzzle.from_config({"disks": 1}))[0] != "solved"


@pytest.mark.parametrize(
    "style",
    [
        "Disco: {d}\nOrigen: {F}\nDestino: {T}",
        "From: {F}, To: {T}, Disk moved: {d}",
        '{{"scheibe": {d}, "von": {f}, "nach": {t}}}',
        "{n}. {F} → {T} (диск {d})",
        "{F} -> {T} ({d})",
    ],
)
def test_a_number_that_runs_as_the_disks_do_is_checked_under_any_label(style):
    moves = optimal(3)
    assert_solved(spelt(style))
    verdict = verify(THREE, written(style, [*moves[:4], (2, 1, 2), *moves[5:]]))
    assert (verdict.code, verdict.at) == ("wrong_disk", 5)


@pytest.mark.parametrize("numbers", ["1212121", "3231323", "1121123", "1234567", "1213021"])
def test_other_numbers_under_a_label_are_no_disks(numbers):
    moves = [
        (source, target, number) for (source, target, _), number in zip(optimal(3), numbers, strict=True)
    ]
    assert_solved(
        "\n".join(f"von: {source}, nach: {target}, Spieler: {number}" for source, target, number in moves)
    )


def test_a_number_in_brackets_does_not_hide_a_wrong_leading_disk():
    log = spelt("Move {d} from {F} to {T} ({d})").replace("Move 1 from B", "Move 3 from B")
    assert verify(THREE, log).code == "wrong_disk"


def test_an_objects_size_is_not_the_disk_of_its_first_move():
    assert_solved('{"size": 3, "steps": [' + spelt("{f}, {t}", joiner=", ") + "]}")
    assert_solved('{"size": 2, "steps": [1, 2, 1, 3, 2, 3]}', 2)
    assert verify(THREE, "Disk 3, first: " + spelt("({f}, {t})")).code == "wrong_disk"
