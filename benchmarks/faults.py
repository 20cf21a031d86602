"""Races and uploads while things break: `python -m benchmarks.faults [--racers N] [--only sqlite|postgres]`."""

import argparse
import sys
from contextlib import closing

from tests.harness.faults import run
from tests.harness.services import Postgres


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--racers", type=int, default=100)
    parser.add_argument("--only", choices=("sqlite", "postgres"))
    options, problems = parser.parse_args(), []
    if options.only != "postgres":
        print("SQLite, one process")
        problems += run(options.racers, None)
    if options.only != "sqlite":
        print("PostgreSQL and Redis, two workers")
        with closing(Postgres()) as cluster:
            problems += run(options.racers, cluster)
    print("\n".join(sorted(set(problems))) or "Nothing was lost or counted twice, and every race ended.")
    sys.exit(bool(problems))


if __name__ == "__main__":
    main()
