"""The promise tests' comparisons can fail, and pass what a promise leaves free."""

import pytest

from tests.promises.comparison import losses
from tests.promises.python_api import new_demands, parameters_of, signatures
from tests.promises.transcript import message_losses

ERROR = {"type": "error", "code": "route", "message": "Not that way."}
ATTEMPT = {
    "type": "attempt",
    "id": 1,
    "reason": None,
    "starts_at": 0,
    "deadline": 9000,
    "position": [[1], []],
}


def test_what_counts_as_a_loss():
    assert losses({"a": [1, {"b": 2}], "c": 3}, {"a": [1, {"b": "2"}], "d": 4}) == [
        "/a/1/b: 2 is now '2'",
        "/c is gone",
    ]
    assert losses({"a": 1}, {"a": 1, "b": 2}) == []
    assert losses([True], [1])
    assert losses([], ["an error"])
    assert losses([1], [1, 2], lists_may_grow=True) == []
    assert losses([1, 2], [1], lists_may_grow=True)


@pytest.mark.parametrize(
    ("old", "change", "is_kept"),
    [
        (ERROR, {"message": "Other words.", "hint": "More."}, True),
        (ERROR, {"code": "wrong_way"}, False),
        ({"type": "room", "code": "ABC234"}, {"code": "XYZ789"}, True),
        (ATTEMPT, {"id": 8, "starts_at": 5000, "deadline": 14_000}, True),
        (ATTEMPT, {"id": "8"}, False),
        (ATTEMPT, {"deadline": 5000}, False),
        (ATTEMPT, {"reason": "solved"}, False),
        (ATTEMPT, {"position": [[1], [2]]}, False),
    ],
)
def test_socket_messages_are_compared_by_value(old, change, is_kept):
    assert (message_losses(old, old | change) == []) == is_kept


@pytest.mark.parametrize(
    ("now", "is_kept"),
    [
        (lambda disks, k=1: None, True),
        (lambda disks, k=1, towers=3, **more: None, True),
        (lambda n, k=1: None, False),
        (lambda disks, k=0: None, False),
        (lambda disks, k: None, False),
        (lambda disks, towers=3, k=1: None, False),
        (lambda disks, *, k=1: None, False),
        (lambda disks, /, k=1: None, False),
        (lambda disks, k=1, *, towers: None, False),
        (3, False),
    ],
)
def test_an_old_call_must_still_fit(now, is_kept):
    old, new = {"f": parameters_of(lambda disks, k=1: None)}, {"f": parameters_of(now)}
    assert (losses(old, new) + new_demands(old, new) == []) == is_kept


def test_a_missing_name_is_not_found():
    kept = ["games.hanoi:deal", "games.hanoi:Verdict.status"]
    found = signatures([*kept, "games.hanoi:gone", "games.hanoi.gone:solve", "games.hanoi:Verdict.gone"])
    assert list(found) == kept
    assert "seed" in found["games.hanoi:deal"]
