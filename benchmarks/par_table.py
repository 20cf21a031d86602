"""Check every row of the par table: `python -m benchmarks.par_table [FILE]`."""

import json
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from tests.harness.par_rows import fault_in

TABLE = Path(__file__).parent.parent / "tests" / "cases" / "par.jsonl"


def timed(row: dict[str, Any]) -> tuple[str | None, float]:
    began = time.perf_counter()
    return fault_in(row), time.perf_counter() - began


def main() -> int:
    rows = [
        json.loads(line) for line in Path(sys.argv[1] if sys.argv[1:] else TABLE).read_text().splitlines()
    ]
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(timed, rows))
    for row, (fault, seconds) in zip(rows, results, strict=True):
        if fault or seconds > 10:
            print(f"{json.dumps(row['config'])}: {fault or 'holds'} ({seconds:.0f} s)")
    held = sum(fault is None for fault, _ in results)
    print(f"{held} of {len(rows)} rows hold, in {sum(seconds for _, seconds in results):.0f} s of work")
    return held < len(rows)


if __name__ == "__main__":
    sys.exit(main())
