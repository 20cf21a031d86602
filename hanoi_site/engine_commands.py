"""`hanoi verify` and `hanoi solve`."""

import argparse
import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from rich.console import Console
from rich.progress import Progress, SpinnerColumn, TimeElapsedColumn

from games.hanoi import Budget, Puzzle, PuzzleError, deal, solve, verify
from games.hanoi.moves import MAX_LOG_BYTES, MAX_MOVES, write_log

_EXIT_CODES = {"solved": 0, "illegal": 1, "unfinished": 1, "unreadable": 2}
_MAX_CONFIG_BYTES = 2**20


def run(command: str, arguments: list[str]) -> int:
    options = _parser(command).parse_args(arguments)
    try:
        return (_verify if command == "verify" else _solve)(_read_puzzle(options.puzzle), options)
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python would complain again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (PuzzleError, OSError) as error:
        is_puzzle = isinstance(error, PuzzleError)
        message = f"{error.filename}: {error.strerror}." if isinstance(error, OSError) else str(error)
        if options.json:
            print(json.dumps({"status": "bad_puzzle" if is_puzzle else "unreadable", "message": message}))
        print(message, file=sys.stderr)
        return 2


def _parser(command: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=f"hanoi {command}")
    parser.add_argument(
        "--puzzle", required=True, metavar="P", help="Config JSON, a file of it, or a share URL."
    )
    parser.add_argument("--json", action="store_true", help="Print one JSON object.")
    if command == "verify":
        parser.description = (
            "Replay a move log. Exits 0 if solved, 1 if illegal or unfinished, 2 if unreadable."
        )
        parser.add_argument("file", help="The move log, or - for standard input.")
        parser.add_argument(
            "--tower-base", type=int, choices=(0, 1), help="The first tower's number in the log."
        )
        parser.add_argument(
            "--disk-base", type=int, choices=(0, 1), help="The smallest disk's number in the log."
        )
    else:
        parser.description = (
            "Print a solution as a move log, or with --json its par. Exits 1 if there is none."
        )
        parser.add_argument("--seconds", type=float, default=Budget.seconds, help="The time budget.")
        parser.add_argument("--limit", type=int, default=MAX_MOVES, help="The most moves to print.")
    return parser


def _read_puzzle(given: str) -> Puzzle:
    text: str | bytes = given
    if not given.lstrip().startswith("{"):
        if not os.path.exists(given) and ("?" in given or "=" in given):
            return Puzzle.from_url(given)
        with Path(given).open("rb") as file:
            text = file.read(_MAX_CONFIG_BYTES)
    try:
        config = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise PuzzleError(f"The puzzle is not valid JSON: {error}.") from None
    return Puzzle.from_config(config)


@contextmanager
def _progress(label: str, total: float | None) -> Iterator[Callable[[float], None]]:
    console = Console(stderr=True)
    columns = (
        Progress.get_default_columns()
        if total
        else (SpinnerColumn(), f"{label} {{task.completed:,}} steps", TimeElapsedColumn())
    )
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.update(task, completed=done)


def _verify(puzzle: Puzzle, options: argparse.Namespace) -> int:
    with sys.stdin.buffer if options.file == "-" else Path(options.file).open("rb") as file:
        log = file.read(MAX_LOG_BYTES + 1)
    with _progress("Replaying", 1) as report:
        verdict = verify(
            puzzle, log, tower_base=options.tower_base, disk_base=options.disk_base, progress=report
        )
    if options.json:
        print(json.dumps(verdict.to_json()))
    else:
        print(verdict.message)
        if verdict.excess is not None:
            basis = "proven" if verdict.proven else "best known"
            print(
                f"Par is {verdict.par:,} ({basis}): {verdict.excess:+,} moves, {verdict.efficiency:.1%} efficient."
            )
        if verdict.read_as:
            print(verdict.read_as)
    return _EXIT_CODES[verdict.status]


def _solve(puzzle: Puzzle, options: argparse.Namespace) -> int:
    dealt = deal(puzzle)
    with _progress("Solving:", None) as report:
        solution = solve(dealt, Budget(seconds=options.seconds), report)
    if options.json:
        print(json.dumps(solution.to_json() | {"config": dealt.to_config()}))
    elif solution.par is None:
        print(f"No solution: {solution.status} ({solution.method}).")
    else:
        print(
            f"# Par {solution.par} ({solution.basis}: {solution.method})".replace("−", "-").replace("–", "-")
        )
        if dealt != puzzle:
            print(f"# Dealt as {json.dumps(dealt.to_config())}")
        moves = islice(solution.moves(), max(options.limit, 0))
        while piece := write_log(islice(moves, 8192)):
            sys.stdout.write(piece)
        if solution.par > options.limit:
            print(f"# Stopped after the first {options.limit}; raise --limit for more.")
    return int(solution.par is None)
