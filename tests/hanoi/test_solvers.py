import random
from collections import deque
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.hanoi import Board, Budget, Puzzle, PuzzleError, deal, solve, solve_at_once, verify, verify_moves
from games.hanoi.analysis import analyse
from games.hanoi.moves import pack_moves
from games.hanoi.presets import PRESETS
from games.hanoi.solvers.budget import Meter
from games.hanoi.solvers.classic import kth_move, position_after
from games.hanoi.solvers.construct import construct
from games.hanoi.solvers.plan import Plan
from tests.cases import cases
from tests.harness.par_rows import fault_in

VARIATIONS = [
    *(preset.config for preset in PRESETS.values()),
    {"stacks": 2},
    {"stacks": 2, "equal_sizes": True, "restriction": "clockwise"},
    {"towers": 4, "shades": 3, "alternate": True, "restriction": "distinct_group"},
    {**PRESETS["magnetic"].config, "top_shade": 2, "home": True},
]


def solves(puzzle, moves):
    return verify_moves(puzzle, pack_moves(moves)).status == "solved"


def plain_search(puzzle):
    seen, queue = {puzzle.start}, deque([(puzzle.start, 0)])
    while queue:
        position, moves = queue.popleft()
        if puzzle.is_solved(position):
            return moves
        for move in Board(puzzle.starting_from(position)).legal_moves():
            board = Board(puzzle.starting_from(position))
            board.move(*move)
            if board.position() not in seen:
                seen.add(board.position())
                queue.append((board.position(), moves + 1))
    return None


@pytest.mark.parametrize(
    "row", random.Random(1941).sample(cases("par"), 40), ids=lambda row: str(row["config"])
)
def test_a_sample_of_the_par_table(row):
    assert fault_in(row) is None


@settings(max_examples=80)
@given(st.sampled_from(VARIATIONS), st.randoms(use_true_random=False))
def test_any_start_agrees_with_a_plain_search(variation, chance):
    base = Puzzle.undealt({**variation, "disks": 2 if "stacks" in variation else 4, "random": False})
    towers = [[] for _ in base.start]
    disks = [disk for tower in base.start for disk in tower]
    for disk in chance.sample(disks, len(disks)) if chance.random() < 0.5 else sorted(disks, reverse=True):
        shade = chance.randint(1, base.settings.shades)
        towers[chance.choice(base.rules.lanes[disk.stack - 1]) - 1].append(disk._replace(shade=shade))
    puzzle = base.starting_from(towers)
    solution = solve(puzzle)
    assert (solution.par, solution.proven) == (plain_search(puzzle), True)
    assert solution.status == "unsolvable" or solves(puzzle, solution.moves())


@settings(max_examples=60)
@given(
    st.sampled_from(VARIATIONS),
    st.sampled_from([(True, False), (False, True), (True, True)]),
    st.integers(0, 999),
)
def test_deals_are_solvable_unsolved_and_repeatable(variation, flags, seed):
    disks = 2 if "stacks" in variation else 4
    config = {**variation, "disks": disks, "random": flags[0], "shuffle": flags[1], "seed": seed}
    puzzle = Puzzle.from_config(config)
    assert not Board(puzzle).solved
    assert solves(puzzle, solve(puzzle).moves())
    assert Puzzle.from_config(config) == puzzle == Puzzle.from_config(puzzle.to_config())


def test_an_impossible_deal_says_so():
    with pytest.raises(PuzzleError, match="No solvable start"):
        deal(Puzzle.from_config({"disks": 2, "stacks": 2, "stars": [2], "shuffle": True}), seed=1)


def test_a_log_needs_the_deal():
    with pytest.raises(PuzzleError, match="seed"):
        verify(Puzzle.from_config({"disks": 3, "random": True}), "1-3")


@pytest.mark.parametrize(
    ("config", "par"),
    [
        ({}, 2**100 - 1),
        ({"restriction": "linear"}, 3**100 - 1),
        ({"stars": [1]}, (3**100 - 1) // 2),
        ({"towers": 4}, 172_033),
    ],
)
def test_a_hundred_disks_at_once(config, par):
    puzzle = Puzzle.from_config({"disks": 100, **config})
    solution = solve_at_once(puzzle)
    assert (solution.par, solution.proven) == (par, True)
    assert verify_moves(puzzle, pack_moves(islice(solution.moves(), 5000))).status == "unfinished"


def test_the_largest_disk_may_move_twice():
    assert (
        solve(Puzzle.from_config({"disks": 3, "start": [[], [3], [2, 1]], "goal": [[], [2, 1], [3]]})).par
        == 5
    )


def test_direct_moves_and_positions_match_the_stream():
    board = Board(Puzzle.from_config({"disks": 8}))
    for k, move in enumerate(solve(board.puzzle).moves(), 1):
        board.move(*move)
        assert kth_move(8, k) == move
        assert position_after(8, k) == [[disk.size for disk in tower] for tower in board.towers]
    far = solve(Puzzle.from_config({"disks": 64}))
    assert next(Plan.from_json(far.plan.to_json()).stream(10**18)) == kth_move(64, 10**18 + 1)


@pytest.mark.parametrize(
    "variation", [*VARIATIONS, {"shuffle": True, "random": True, "restriction": "clockwise"}]
)
def test_the_planner_solves_every_variation(variation):
    puzzle = Puzzle.from_config({**variation, "disks": 6, "seed": 7})
    assert solves(puzzle, construct(puzzle, Meter(), improve=False).stream())


@pytest.mark.parametrize("restriction", ["none", "linear"])
def test_a_shuffled_antwerp_is_dealt_and_planned(restriction):
    config = {
        **PRESETS["antwerp"].config,
        "stacks": 2,
        "restriction": restriction,
        "random": True,
        "shuffle": True,
    }
    for seed in range(5):
        puzzle = Puzzle.from_config({**config, "disks": 5, "seed": seed})
        assert solves(puzzle, construct(puzzle, Meter()).stream())


def test_five_towers_are_only_best_known_beyond_search():
    solution = solve(Puzzle.from_config({"disks": 20, "towers": 5}))
    assert (solution.par, solution.basis) == (111, "best known")


def test_a_spent_budget_gives_unknown():
    puzzle = Puzzle.from_config({"disks": 12, "towers": 4, "restriction": "linear"})
    assert solve(puzzle, Budget(seconds=0)).status == "unknown"
    assert verify(puzzle, "1-2").par is None


@given(st.sampled_from([{}, {"towers": 4}, {"restriction": "clockwise"}]), st.randoms(use_true_random=False))
def test_the_costs_of_mistakes_add_up_to_the_excess(variation, chance):
    puzzle = Puzzle.from_config({"disks": 4, **variation})
    board, moves = Board(puzzle), []
    for _ in range(chance.randint(0, 20)):
        moves.append(chance.choice(board.legal_moves()))
        board.move(*moves[-1])
    moves += solve(puzzle.starting_from(board.towers)).moves()
    analysis = analyse(puzzle, moves)
    assert sum(mistake.cost for mistake in analysis.mistakes) == len(moves) - solve(puzzle).par
    assert all(mistake.better != mistake.played for mistake in analysis.mistakes)
