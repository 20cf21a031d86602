import pickle

import pytest

from games.hanoi import Board, IllegalMove, Puzzle, PuzzleError, verify
from games.hanoi.describe import describe, spec_of
from games.hanoi.moves import pack_moves
from games.hanoi.presets import PRESETS, name_of
from tests.cases import cases

MAGNETIC = PRESETS["magnetic"].config


def moves_in(text):
    return [tuple(map(int, move.split("-"))) for move in text.split()]


def test_walks():
    for row in cases("walks"):
        board = Board(Puzzle.from_config(row["config"]))
        board.replay(pack_moves(moves_in(row["log"])))
        assert [[list(disk) for disk in tower] for tower in board.towers] == row["position"], row
        assert board.legal_moves() == sorted(moves_in(row["legal"])), row
        for code, moves in row["illegal"].items():
            for move in moves_in(moves):
                with pytest.raises(IllegalMove) as refusal:
                    board.move(*move)
                assert refusal.value.code == code, (row, move)


@pytest.mark.parametrize("last", ["1-4", "2-2", "3-1", "disk 3: 1-2", "1-3"])
def test_a_long_replay_refuses_what_a_short_one_does(last):
    puzzle = Puzzle.from_config({"disks": 3, "restriction": "linear"})
    short, long = verify(puzzle, last), verify(puzzle, "1-2\n2-1\n" * 100 + last)
    assert short.status == "illegal"
    assert (long.code, long.at) == (short.code, 201)


@pytest.mark.parametrize(
    ("config", "key"),
    [
        ({"disks": 0}, "disks"),
        ({"disks": True}, "disks"),
        ({"disks": "3"}, "disks"),
        ({"disk": 3}, "disk"),
        ({"towers": 26}, "towers"),
        ({"towers": 7, "stacks": 5}, "towers"),
        ({"change": 1}, "change"),
        ({"restriction": ["linear"]}, "restriction"),
        ({"stars": [4]}, "stars"),
        ({"stars": [2, 2]}, "stars"),
        ({"stars": [2], "restriction": "linear"}, "stars"),
        ({"antwerp": True, "equal_sizes": True}, "stacks"),
        ({"antwerp": True, "stacks": 2}, "equal_sizes"),
        ({"antwerp": True, "stacks": 4, "equal_sizes": True}, "towers"),
        ({"shades": 2, "top_shade": 2}, "top_shade"),
        ({**MAGNETIC, "top_shade": 3}, "top_shade"),
        ({**MAGNETIC, "home": True}, "home"),
        ({**MAGNETIC, "top_shade": 1, "goal": [[], [3, 2, 1], []]}, "goal"),
        ({**MAGNETIC, "alternate": True}, "alternate"),
        ({"restriction": "no_same_shade"}, "alternate"),
        ({"start": [[3, 2], [], []]}, "start"),
        ({"start": [[3, 2, 1], [1], []]}, "start"),
        ({"start": [[], [], [3, 2, 1]]}, "start"),
        ({"start": [[3, 2, [1, 1, 2]], [], []]}, "start"),
        ({"disks": 1, "stacks": 2, "start": [[[1, 2, 1]], [], [], [1]]}, "start"),
        ({"stacks": 2, "goal": [[], [], [3, 2, 1], []]}, "goal"),
        ({"seed": 1.5}, "seed"),
    ],
)
def test_a_refusal_names_the_key_and_a_mend_that_works(config, key):
    config = {"disks": 3, **config}
    with pytest.raises(PuzzleError) as refusal:
        Puzzle.from_config(config)
    error = pickle.loads(pickle.dumps(refusal.value))
    assert key in error.keys
    assert key in str(error)
    assert Puzzle.from_config({k: v for k, v in (config | error.mend).items() if v is not None})


def test_an_impasse():
    board = Board(
        Puzzle.from_config({"disks": 1, "stacks": 2, "stars": [2], "start": [[1], [], [], [[1, 2, 1]]]})
    )
    assert not board.impasse
    stuck = {"disks": 3, **MAGNETIC, "start": [[3], [2], [1]]}
    assert Board(Puzzle.from_config(stuck)).impasse


@pytest.mark.parametrize("row", cases("urls-2011"), ids=lambda row: str(row["config"]))
def test_urls_of_the_2011_page(row):
    assert Puzzle.from_url(row["url"]) == Puzzle.from_config(row["config"])
    assert Puzzle.from_url(row["url"].replace("=", "%3D") + "#top") == Puzzle.from_config(row["config"])


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_presets_are_named_described_and_shared(preset):
    puzzle = Puzzle.from_config({"disks": preset.disks, **preset.config, "seed": 1})
    assert name_of(puzzle) == f"{preset.name}, {preset.disks} disks"
    assert all(sentence.endswith(".") for sentence in describe(puzzle))
    assert Puzzle.from_url(f"https://example.com/sandbox/?{puzzle.to_query()}&utm_source=x") == puzzle


@pytest.mark.parametrize(
    "url", ["", "/sandbox/", "?eyJjb3Vud", "?disks=3&disks=4", "?disks=" + "[" * 5000, "?x=1"]
)
def test_bad_urls(url):
    with pytest.raises(PuzzleError):
        Puzzle.from_url(url)


def test_a_hidden_start_leaves_no_trace():
    one, other = (Puzzle.from_config({"disks": 6, "random": True, "seed": seed}) for seed in (1, 2))
    assert one != other
    assert spec_of(one, hide_start=True) == spec_of(other, hide_start=True)
