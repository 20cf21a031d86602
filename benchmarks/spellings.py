"""How many untidy logs get the verdict that their writer meant, here and in release 0.1.0."""

import json
import subprocess
import sys
import tarfile
import tempfile
from io import BytesIO

from games.hanoi import Puzzle, verify
from tests.hanoi.edited import edited_samples
from tests.hanoi.slips import is_passed_over, mistyped_logs
from tests.hanoi.untidy import Outcome, Sample, outcome_of, samples

from .report import figure

_RELEASE = "609763c"
_SEED, _UNTIDY, _EDITED = 2027, 40_000, 10_000
_JUDGE = """
import json, sys
from games.hanoi import Puzzle, verify
verdicts = (verify(Puzzle.from_config({"disks": disks}), log) for disks, log in json.load(sys.stdin))
print(json.dumps([(v.status, v.packed.hex(), v.code, v.line) for v in verdicts]))
"""


def _as_released(logs: list[Sample]) -> list[Outcome]:
    archive = subprocess.check_output(["git", "archive", _RELEASE, "games"])
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
        asked = json.dumps([(sample.disks, sample.log) for sample in logs])
        answers = subprocess.check_output([sys.executable, "-c", _JUDGE], cwd=folder, input=asked, text=True)
    return [Outcome(*answer) for answer in json.loads(answers)]


def _falsely(status: str, logs: list[Sample], outcomes: list[Outcome]) -> int:
    return sum(
        outcome.status == status and all(meant.status != status for meant in sample.outcomes)
        for sample, outcome in zip(logs, outcomes, strict=True)
    )


def _compare(kind: str, logs: list[Sample]) -> None:
    before = _as_released(logs)
    now = [outcome_of(verify(Puzzle.from_config({"disks": sample.disks}), sample.log)) for sample in logs]
    was_right, is_right = (
        {at for at, outcome in enumerate(outcomes) if outcome in logs[at].outcomes}
        for outcomes in (before, now)
    )
    figure(f"{kind}: right in 0.1.0", len(was_right), f"of {len(logs):,}")
    figure(f"{kind}: right now", len(is_right), f"of {len(logs):,}")
    figure(f"{kind}: right in 0.1.0 and not now", len(was_right - is_right), "logs", "==", 0)
    for status in ("solved", "illegal"):
        figure(f"{kind}: falsely {status} in 0.1.0", _falsely(status, logs, before), "logs")
        figure(f"{kind}: falsely {status} now", _falsely(status, logs, now), "logs", "==", 0)


def spellings() -> None:
    _compare("untidy", list(samples(_SEED, _UNTIDY)))
    _compare("edited", list(edited_samples(_SEED, _EDITED)))
    for where, joiner in (("on its own line", "\n"), ("in a list", ", ")):
        mistyped = list(mistyped_logs(_SEED, joiner, rounds=3))
        passed_over = sum(map(is_passed_over, mistyped))
        figure(f"a mistyped move {where} is passed over", passed_over, f"of {len(mistyped):,}", "==", 0)
