import hashlib
from dataclasses import replace

import pytest

import gridcoach
from gridcoach.core.deadline import Deadline
from gridcoach.puzzles.firestorm import PUZZLE
from tests.support import board


def oracle(rows, levels):
    ice = {(r, c): amount for r, row in enumerate(rows) for c, amount in enumerate(row) if amount}

    def beside(r, c):
        return {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)} & ice.keys()

    for w in (2**level for level in levels):
        ice = {(r // w * w + c % w, c // w * w + w - 1 - r % w): amount for (r, c), amount in ice.items()}
        ice = {cell: left for cell, amount in ice.items() if (left := amount - (len(beside(*cell)) < 3))}
    lumps = {cell: {cell} for cell in ice}
    for cell in ice:
        for near in beside(*cell):
            if lumps[near] is not lumps[cell]:
                joined = lumps[cell] | lumps[near]
                lumps.update(dict.fromkeys(joined, joined))
    return f"{sum(ice.values())}\n{max(map(len, lumps.values()), default=0)}\n"


def test_the_standard_boards_agree_with_the_oracle():
    for start in PUZZLE.standard_boards:
        if start.size <= 32:
            assert str(gridcoach.solve(start)) == oracle(start.rows, start.levels)


@pytest.mark.parametrize(
    ("output", "fault"),
    [("14\r\n2 \n", None), ("14 2", ("format", 1)), ("14", ("format", 1)), ("14\n3", ("wrong-score", 2))],
)
def test_both_lines_are_checked(output, fault):
    found = gridcoach.check(board("2 1/1 5 6 0/3 0 0 0/0 0 4 0/0 0 0 0/2"), output)
    assert (found and (found.kind, found.line)) == fault


def test_the_moves_of_a_turn_lead_to_the_next_picture():
    start = gridcoach.generate("firestorm", 3, seed=1)
    before, turn = PUZZLE.explain(replace(start, levels=(2,)), None, Deadline()).frames[:2]
    assert len(turn.moves) == 64
    assert all(before.cells[r][c] == turn.cells[y][x] for (r, c), (y, x) in turn.moves)


def test_a_seed_gives_the_same_board_for_ever():
    text = "".join(str(gridcoach.generate("firestorm", seed=seed)) for seed in range(5))
    assert hashlib.sha256(text.encode()).hexdigest()[:12] == "aea594f5dae1"
