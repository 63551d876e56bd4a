"""A slip that is planted in a right program is laid to its rule, and its line is marked."""

import subprocess
import sys
from functools import partial

import pytest

from gridcoach import catalog
from gridcoach.core.deadline import Deadline
from gridcoach.follow import replay
from gridcoach.run.submission import Submission
from tests.follow.programs import CPP, JAVA, LIMITS, PUZZLES, PYTHON, C, followed, planted, results
from tests.support import ROOT

SHARK = catalog.by_name("shark")
thorough = partial(pytest.param, marks=pytest.mark.thorough)


def test_a_python_program_is_followed_to_its_rule_and_line(tmp_path):
    path, line = planted(tmp_path, PYTHON, "landing = row - 1", "pass")
    findings = followed(path)
    assert results(findings, "fail") == {"fall"}
    assert results(findings, "pass") >= {"group", "size", "turn", "score", "end"}
    place = findings.location
    assert (place.function, place.rule.id) == ("fall", "fall")
    assert line - 1 in place.lines

    _before, right, own = place.frames
    differing = [
        (r, c) for r, row in enumerate(own.cells) for c, cell in enumerate(row) if cell != right.cells[r][c]
    ]
    assert differing
    assert own.places_of("mismatch") == differing
    assert [step.wrong for step in findings.replay] == [False] * (len(findings.replay) - 1) + [True]
    assert findings.replay[-1].own.cells == own.cells


@pytest.mark.parametrize(
    ("right", "old", "new", "rule", "words"),
    [
        (PYTHON, "board = turned_left(board)", "turned_left(board)", "turn", "in a copy"),
        thorough(PYTHON, "    fall(board)", "    pass", "fall", "nothing changed"),
        thorough(PYTHON, "score += len", "score = len", "score", "right to the end"),
        thorough(PYTHON, "len(group) >= 2", "len(group) >= 3", "group", "changed nothing more"),
        thorough(
            PYTHON, "board[r][c] = EMPTY", "board[r][c] = BLACK", "group", "should be empty, but holds -1"
        ),
        thorough(C, "old[c][n - 1 - r]", "old[c][r]", "turn", "wrote this board"),
        (JAVA, "o.col - col", "col - o.col", "anchor-column", "made that choice"),
        (CPP, "visit[p.r][p.c] = false;", ";", "shared-rainbow", "chose"),
    ],
    ids=lambda value: getattr(value, "suffix", None),
)
def test_a_slip_is_laid_to_its_rule_alone(tmp_path, right, old, new, rule, words):
    path, line = planted(tmp_path, right, old, new)
    findings = followed(path)
    assert results(findings, "fail") == {rule}
    assert min(abs(line - marked) for marked in findings.location.lines) <= 2
    assert len(findings.location.lines) <= 10
    assert words in findings.location.sentence


@pytest.mark.thorough
def test_two_faults_show_at_once_each_on_a_board_that_the_program_gets_wrong(tmp_path):
    slips = "board[c][n - 1 - r]", "board[c][r]", "(len(group), rainbows,", "(len(group), -rainbows,"
    path, _line = planted(tmp_path, PYTHON, *slips)
    findings = followed(path)
    assert results(findings, "fail") == {"rainbow-count", "turn"}
    for board in (each.board for each in findings.rules if each.result == "fail"):
        printed = subprocess.check_output([sys.executable, path], input=str(board), text=True)
        assert printed != str(SHARK.solve(board, Deadline()))
        assert board.size <= 4


def test_a_wrong_choice_is_placed_at_the_comparison_with_its_values_and_not_at_the_removal(tmp_path):
    path, line = planted(tmp_path, PYTHON, "(len(group), rainbows,", "(len(group), 0,")
    place = followed(path).location
    assert (place.function, place.step, place.rule.id) == ("choose_group", "choose", "rainbow-count")
    assert {line, line + 1} <= set(place.lines)
    assert {"key", "best_key"} <= {name for each in place.compared for name, _value in each.values}
    assert not any("EMPTY" in path.read_text("utf-8").split("\n")[marked - 1] for marked in place.lines)


@pytest.mark.thorough
def test_a_board_that_is_padded_and_destroyed_at_the_end_is_followed(tmp_path):
    path, line = planted(
        tmp_path, PUZZLES / "firestorm" / "programs" / "solution.py", "cells = 0", "cells = 1"
    )
    findings = followed(path, "firestorm")
    assert (results(findings, "fail"), results(findings, "pass")) == ({"lump"}, {"turn", "melt", "sum"})
    assert line in findings.location.lines


@pytest.mark.thorough
def test_a_program_that_tries_each_group_on_a_copy_is_not_blamed_for_its_gravity(tmp_path):
    trying = "grouped.update(group)\n" + " " * 16 + "copy = [row[:] for row in board]\n"
    trying += " " * 16 + "for r, c in group: copy[r][c] = EMPTY"
    slips = "grouped.update(group)", trying, "rainbows, row, col)", "rainbows, row, -col)"
    assert results(followed(planted(tmp_path, PYTHON, *slips)[0]), "fail") == {"anchor-column"}


def test_a_right_program_that_keeps_a_dictionary_and_fuses_steps_is_replayed_to_the_end():
    path = ROOT / "tests" / "programs" / "shark" / "right_dict.py"
    board = SHARK.written("3 2/2 -1 2/1 -1 0/1 1 0")
    findings = replay(SHARK, Submission(str(path)), LIMITS, board, Deadline())
    assert findings.location is None
    assert findings.replay[-1].right.stage == "end"
    assert all(step.own.cells == step.right.cells for step in findings.replay if step.own)
    lines = {step.right.stage: step.lines for step in reversed(findings.replay)}
    assert [findings.source.split("\n")[line - 1].strip() for line in lines["remove"]] == ["del blocks[cell]"]


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        thorough("corners.remove((r, c))", "pass", "search"),
        ('not in (".", rows[row][col])', "!= rows[row][col]", "check"),
        thorough("(4 * n + 3)", "(4 * n + 2)", "drawing"),
    ],
)
def test_border_gets_its_results_from_the_answers(tmp_path, old, new, rule):
    path, _line = planted(tmp_path, ROOT / "examples" / "border" / "right_paths.py", old, new)
    assert results(followed(path, "border"), "fail") == {rule}
