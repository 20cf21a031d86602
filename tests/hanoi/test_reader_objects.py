"""A JSON object or a Python dict may have its moves under any key, among any other fields."""

import json

import pytest

from games.hanoi import Puzzle, verify
from tests.hanoi.spelling import optimal, spelt
from tests.hanoi.test_reader_shapes import THREE, assert_solved, outcome

RECORDS = {
    "pairs": lambda source, target, disk: [source, target],
    "triples": lambda source, target, disk: [disk, source - 1, target - 1],
    "arrows": lambda source, target, disk: f"{' ABC'[source]}->{' ABC'[target]}",
    "sentences": lambda source, target, disk: f"Move disk {disk} from {source} to {target}",
    "records": lambda source, target, disk: {"from": source, "to": target},
}
FIELDS = [
    {"n": 3},
    {"size": 3},
    {"version": 1, "time": 0.12},
    {"puzzle": "Tower of Hanoi"},
    {"target": "C"},
    {"pegNames": ["A", "B", "C"]},
]
WRITERS = {"json": json.dumps, "python": repr, "indented": lambda value: json.dumps(value, indent=2)}


def records(kind, moves):
    return [RECORDS[kind](*move) for move in moves]


@pytest.mark.parametrize("kind", RECORDS)
@pytest.mark.parametrize("fields", FIELDS, ids=str)
@pytest.mark.parametrize("writer", WRITERS)
def test_other_fields_only_describe_the_moves(kind, fields, writer):
    listed = {"steps": records(kind, optimal(3))}
    assert_solved(WRITERS[writer](fields | listed))
    assert_solved(WRITERS[writer](listed | fields))


@pytest.mark.parametrize("kind", RECORDS)
@pytest.mark.parametrize("at", range(7))
def test_a_wrong_list_gets_the_verdict_that_it_gets_alone(kind, at):
    moves = records(kind, optimal(3)[:at] + optimal(3)[at + 1 :])
    assert outcome(json.dumps({"n": 3, "path": moves, "time": 0.5})) == outcome(json.dumps(moves))


@pytest.mark.parametrize("kind", RECORDS)
def test_a_list_that_is_longer_than_the_first_lines(kind):
    assert_solved(
        json.dumps({"n": 11, "path": records(kind, optimal(11)), "puzzle": "Hanoi", "size": 11}), 11
    )


@pytest.mark.parametrize("kind", RECORDS)
def test_moves_in_two_fields_are_all_played(kind):
    moves = records(kind, optimal(3))
    assert_solved(json.dumps({"opening": moves[:3], "ending": moves[3:]}))


@pytest.mark.parametrize("kind", RECORDS)
def test_positions_that_are_spread_over_lines_are_not_played(kind):
    log = {
        "path": records(kind, optimal(3)),
        "states": [[[3, 2], [], [1]], [[3], [2], [1]], [[3], [2, 1], []]],
    }
    assert outcome(json.dumps(log, indent=2))[0] in ("solved", "unreadable")


@pytest.mark.parametrize("kind", RECORDS)
def test_a_position_in_another_field_is_not_played(kind):
    log = {"initial": [[3, 2, 1], [], []], "steps": records(kind, optimal(3))}
    assert_solved(json.dumps(log))
    # Spread over lines, the full tower has the very shape of a triple.
    assert outcome(json.dumps(log, indent=2))[0] == ("unreadable" if kind == "triples" else "solved")


@pytest.mark.parametrize("kind", RECORDS)
def test_a_list_of_one_move(kind):
    assert_solved(json.dumps({"path": records(kind, optimal(1)), "size": 1, "version": 1}), 1)


@pytest.mark.parametrize("kind", RECORDS)
@pytest.mark.parametrize("above", ["$ ./solve 3", "Result:", "HTTP/1.1 200 OK\n"])
def test_an_object_after_other_lines(kind, above):
    assert_solved(f"{above}\n" + json.dumps({"size": 3, "steps": records(kind, optimal(3)), "ms": 4}))


def test_the_last_move_is_not_lost_to_the_field_after_it():
    moves = spelt('"{F}{T}"', joiner=",\n")
    assert_solved(f"Result {{ steps: [\n{moves}\n], disks: 3 }}")


@pytest.mark.parametrize("frame", ["({count}, [\n{moves}\n])", "([\n{moves}\n], {count})"])
@pytest.mark.parametrize(("count", "status"), [(7, "solved"), (8, "unreadable")])
def test_a_count_in_a_pair_with_the_list_is_checked(frame, count, status):
    log = frame.format(count=count, moves=spelt("({f}, {t})", joiner=",\n"))
    assert outcome(log)[0] == status


@pytest.mark.parametrize("kind", RECORDS)
@pytest.mark.parametrize(
    ("fields", "below"),
    [
        ({"next_move": {"from": "C", "to": "B"}}, ""),
        ({"finally": "C->B"}, ""),
        ({"submitted": "1 3\n1 2\n3 2"}, ""),
        ({}, "\nMove disk 3 from A to B"),
        ({}, '\n{"from": "C", "to": "B"}'),
    ],
    ids=str,
)
def test_a_move_outside_the_list_is_not_passed_over(kind, fields, below):
    assert outcome(json.dumps({"history": records(kind, optimal(3))} | fields) + below)[0] != "solved"


@pytest.mark.parametrize("kind", RECORDS)
def test_the_objects_own_ends_are_the_task(kind):
    assert_solved(json.dumps({"from": "A", "to": "C", "path": records(kind, optimal(3))}))


@pytest.mark.parametrize("kind", ["arrows", "pairs"])
def test_the_first_move_may_have_a_field_of_its_own(kind):
    first, *rest = records(kind, optimal(3))
    assert_solved(json.dumps({"first_move": first, "remaining_moves": rest}))


@pytest.mark.parametrize("kind", RECORDS)
def test_two_lists_that_are_no_solution_together_are_unreadable(kind):
    moves = records(kind, optimal(3))
    verdict = verify(THREE, json.dumps({"expected": moves, "actual": moves[:5]}))
    assert (verdict.status, "actual" in verdict.message) == ("unreadable", True)


def test_a_wrong_count_after_the_list_is_an_error():
    verdict = verify(THREE, json.dumps({"path": records("pairs", optimal(3)), "total": 8}))
    assert (verdict.status, "says 8 moves" in verdict.message) == ("unreadable", True)


def test_the_verdict_names_the_field():
    verdict = verify(THREE, json.dumps({"names": ["A", "B", "C"], "path": records("pairs", optimal(3))}))
    assert verdict.read_as.answer_mark == "path:"


def test_the_verdict_names_the_mark_that_was_used_and_not_an_earlier_one():
    verdict = verify(THREE, "<answer>A -> B</answer>\nFinal answer:\n" + spelt("{F} -> {T}"))
    assert verdict.read_as.answer_mark == "Final answer:"


def test_a_short_list_in_a_constructor_is_no_call():
    assert outcome('List("A->B", "A->C", "B->C")', Puzzle.from_config({"disks": 2}))[:2] == ("solved", 3)
