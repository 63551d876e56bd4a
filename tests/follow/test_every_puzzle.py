"""Following is written once, so every simulation gets it from its declarations alone."""

import pytest

from gridcoach import catalog
from gridcoach.core.deadline import Deadline
from gridcoach.core.simulation import Simulation
from gridcoach.follow import Failure, follow
from gridcoach.run.submission import Submission
from tests.follow.programs import LIMITS, PUZZLES, followed, planted, results
from tests.support import ROOT, need_compiler_for

SIMULATIONS = [puzzle for puzzle in catalog.all_puzzles() if isinstance(puzzle, Simulation)]


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("puzzle", "path"),
    [
        *((puzzle, puzzle.folder / "programs" / "solution.py") for puzzle in SIMULATIONS),
        (catalog.by_name("blizzard"), ROOT / "tests" / "programs" / "blizzard" / "right_on_the_grid.java"),
    ],
    ids=lambda each: each.name,
)
def test_every_rule_holds_in_a_right_program(puzzle, path):
    need_compiler_for(path)
    board = puzzle.witnesses[0]
    right = Failure(board, "WA", str(puzzle.solve(board, Deadline())))
    findings = follow(puzzle, Submission(str(path)), LIMITS, right, Deadline())
    assert results(findings, "pass") == {rule.id for rule in puzzle.rules}
    assert findings.location is None


@pytest.mark.thorough
@pytest.mark.parametrize("puzzle", SIMULATIONS, ids=lambda puzzle: puzzle.name)
def test_a_wrong_sum_at_the_end_is_laid_to_no_step(puzzle, tmp_path):
    path, line = planted(tmp_path, puzzle.folder / "programs" / "solution.py", "print(", "print(1 + ")
    findings = followed(path, puzzle.name)
    last = list(puzzle.outputs)[-1]
    assert len(failing := results(findings, "fail")) == 1
    assert failing <= {rule.id for rule in puzzle.rules if rule.output == last}
    assert line in findings.location.lines


@pytest.mark.parametrize(
    ("name", "program", "rule"),
    [
        ("rain", "rain/programs/one_loop.py", "diagonals"),
        ("seats", "seats/programs/best_starts_at_zero.py", "sit"),
        pytest.param("baby-shark", "baby_shark/programs/first_found.py", "row", marks=pytest.mark.thorough),
        pytest.param("tornado", "tornado/programs/rest_is_55.py", "rest", marks=pytest.mark.thorough),
    ],
)
def test_a_known_mistake_is_laid_to_its_rule_and_given_a_place(name, program, rule):
    findings = followed(PUZZLES / program, name)
    assert results(findings, "fail") == {rule}
    assert findings.location.lines
