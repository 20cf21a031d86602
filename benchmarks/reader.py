"""Reading and replaying logs, against reasoning-gym's scorer."""

import subprocess
import sys
import tempfile
from itertools import islice
from pathlib import Path
from timeit import repeat, timeit

from reasoning_gym import create_dataset

from games.hanoi import Puzzle, solve, verify
from games.hanoi.moves import MAX_LOG_BYTES, MAX_MOVES

from .report import figure

# The kernel's own high-water mark: getrusage would include the memory of the process that started this one.
_PEAK = """
import re, sys
from games.hanoi import Puzzle, verify
verdict = verify(Puzzle.from_config({"disks": 23}), open(sys.argv[1], "rb").read())
assert verdict.moves == 4_194_304, verdict.message
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""
_LARGEST_LOGS = {  # Sixteen bytes a move.
    "lines": "disk {:2}: {} -> {}\n",
    "one JSON line": "[{:2}, {}, {}],     ",
    "two lines a move": "From: {1}\nTo:   {2}\n",
}


def _log(disks: int, template: str, most: int | None = None) -> str:
    moves = islice(solve(Puzzle.from_config({"disks": disks})).moves(), most)
    return "".join(template.format((n & -n).bit_length(), *move) for n, move in enumerate(moves, 1))


def _seconds(disks: int, log: str, tries: int = 7) -> float:
    puzzle = Puzzle.from_config({"disks": disks})
    return min(repeat(lambda: verify(puzzle, log), number=1, repeat=tries))


def reader() -> None:
    sentence = "Move disk {} from Peg {} to Peg {}\n"
    log, moves = _log(17, sentence), 2**17 - 1
    scorer = create_dataset("tower_of_hanoi", size=1, seed=1)
    facts = {"num_disks": 17, "num_pegs": 3, "start_peg": 1, "target_peg": 3, "auxiliary_pegs": [2]}
    entry = {"metadata": facts | {"solution_length": moves}}
    assert scorer.score_answer(log, entry) == 1
    assert verify(Puzzle.from_config({"disks": 17}), log).status == "solved"
    # In turns, so that a slow spell of the machine falls on both.
    turns = [
        (timeit(lambda: scorer.score_answer(log, entry), number=1), _seconds(17, log, 1)) for _ in range(15)
    ]
    theirs, ours = map(min, zip(*turns, strict=True))
    figure("17 disks", moves / ours / 1e6, "million moves/s")
    figure("against reasoning-gym", theirs / ours, "times", ">=", 10)
    short, long = (_seconds(21, _log(21, sentence, count)) for count in (150_000, 1_500_000))
    figure("ten times the moves", long / short, "times the time", "<=", 12)
    with tempfile.TemporaryDirectory() as folder:
        for name, template in _LARGEST_LOGS.items():
            Path(folder, "log").write_text(_log(23, template, MAX_MOVES))
            assert Path(folder, "log").stat().st_size == MAX_LOG_BYTES
            peak = subprocess.check_output([sys.executable, "-c", _PEAK, Path(folder, "log")])
            figure(f"peak memory, 64 MiB as {name}", int(peak) / 1000, "MB", "<", 400)
