"""Coverage-guided fuzzing with atheris: `python -m tests.fuzz log|url|message [libFuzzer options]`."""

import os
import sys
from contextlib import suppress

SEEDS = {
    "log": [
        "1-3\n1-2",
        "Move disk 1 from A to C",
        '[{"from":0,"to":2}]',
        "step,from,to\n1,A,C",
        "7\nAC AB # x",
        "[0,\n2]",
    ],
    "url": [
        "?disks=3&stars=[2]&start=[[3,2],[1],[]]",
        "?eyJjb3VudCI6eyJkaXNrcyI6M30sInRvcCI6IjEifQ==",
        "disks=2&home=1",
    ],
    "message": ['{"type":"move","n":1,"from":1,"to":3}', '{"type":"move","n":1,"moves":[[1,3],[1,2]]}'],
}


def log_target():
    from games.hanoi import Puzzle, verify

    puzzle = Puzzle.from_config({"disks": 3})

    def target(data):
        log = data * 40 if len(data) % 64 == 63 else data  # Now and then, long enough to be read in windows.
        assert verify(puzzle, log).message.encode()

    return target


def url_target():
    from games.hanoi import Puzzle, PuzzleError
    from games.hanoi.describe import spec_of
    from games.hanoi.urls import config_from_url

    def target(data):
        with suppress(PuzzleError):
            puzzle = Puzzle.undealt(config_from_url(data.decode(errors="replace")))
            assert Puzzle.undealt(config_from_url(puzzle.to_query())) == puzzle
            spec_of(puzzle)

    return target


def message_target():
    import django

    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from games.common.refusals import Refused
    from games.hanoi import Board, IllegalMove, Puzzle
    from games.play.live.messages import PlayMoves
    from games.realtime.messages import read_message

    puzzle = Puzzle.from_config({"disks": 3})

    def target(data):
        board = Board(puzzle)
        with suppress(Refused, IllegalMove):
            name, message = read_message(data.decode(errors="replace"), {"move": PlayMoves})
            for move in message.moves if name == "move" else ():
                board.move(*move)

    return target


if __name__ == "__main__":
    import tempfile
    from pathlib import Path

    import atheris

    name = sys.argv.pop(1)
    with atheris.instrument_imports(include=["games"]):
        target = {"log": log_target, "url": url_target, "message": message_target}[name]()
    corpus = Path(tempfile.mkdtemp(prefix="hanoi-fuzz-"))
    for number, seed in enumerate(SEEDS[name]):
        (corpus / str(number)).write_text(seed)
    atheris.Setup(
        [*sys.argv, "-max_len=300", "-timeout=5", f"-artifact_prefix={corpus}/", str(corpus)], target
    )
    atheris.Fuzz()
