"""Crashes, hangs and undefined behaviour get their line, and what cannot be followed is said to be so."""

from dataclasses import replace

import pytest

from gridcoach import catalog
from gridcoach.core.deadline import Deadline
from gridcoach.follow import Failure, follow, hazards, stray_access
from gridcoach.run.submission import Submission
from tests.follow.programs import LIMITS, PYTHON, C, followed, planted, results
from tests.support import write

SHARK = catalog.by_name("shark")
EVERY_RULE = {rule.id for rule in SHARK.rules}


def test_a_crash_is_placed_at_its_line_and_laid_to_the_rule_of_that_code(tmp_path):
    path, line = planted(tmp_path, PYTHON, "board[c][n - 1 - r]", "board[c][n - r]")
    findings = followed(path)
    assert findings.location.sentence == f"The program crashed at line {line}."
    assert results(findings, "fail") == {"turn"}


@pytest.mark.thorough
def test_a_game_that_never_ends_is_placed_at_its_loop_and_not_blamed_on_the_turn(tmp_path):
    path, line = planted(tmp_path, C, "best_size < 2", "best_size == 1")
    findings = followed(path, board="1 1/-1", seconds=0.3)
    assert results(findings, "fail") == {"end"}
    assert line in findings.location.lines
    assert "for (;;)" in findings.source.split("\n")[findings.location.lines[0] - 1]


@pytest.mark.thorough
def test_rows_that_are_one_list_are_named(tmp_path):
    old = "return [[board[c][n - 1 - r] for c in range(n)] for r in range(n)]"
    new = "new = [[0] * n] * n\n    for r in range(n):\n        for c in range(n):\n"
    new += "            new[r][c] = board[c][n - 1 - r]\n    return new"
    path, line = planted(tmp_path, PYTHON, old, new)
    place = followed(path, board="2 2/1 1/2 -1", seconds=0.5).location
    assert "The rows of new are all one list" in place.sentence
    assert line in place.lines


@pytest.mark.thorough
def test_an_array_that_is_too_short_for_a_large_board_is_found_by_the_sanitizers(tmp_path):
    old = "int old[20][20];\n    memcpy(old, board, sizeof board);"
    new = (
        "static int old[20][8];\n    for (int i = 0; i < n * n; i++) old[i / n][i % n] = board[i / n][i % n];"
    )
    path, line = planted(tmp_path, C, old, new)
    board = "/".join(["10 5", *(" ".join(str(1 + (r * c + r) % 5) for c in range(10)) for r in range(10))])
    place = followed(path, board=board).location
    assert place.sentence == f"Line {line + 1} uses the index 8, which is outside its array."
    assert {line, line + 1} <= set(place.lines)


def test_a_harmless_read_outside_an_array_gets_a_note_with_or_without_sanitizers(tmp_path, monkeypatch):
    def notes(path):
        return stray_access(Submission(str(path)), LIMITS, SHARK.witnesses, Deadline())

    inside = "r < 0 || r >= n || c < 0 || c >= n"
    path, line = planted(tmp_path, C, f"{inside} || seen[r][c]", f"seen[r][c] || {inside}")
    assert notes(C) == []
    assert notes(path)[0].startswith(f"Line {line} uses the index -1")
    monkeypatch.setattr(hazards, "SANITIZERS", replace(hazards.SANITIZERS, flags=["-lno_such_library"]))
    assert notes(path)[0].startswith(f"Line {line} reaches outside an array.")


def test_only_the_warnings_that_matter_are_kept():
    text = (
        "a.cpp:7:19: warning: comparison of integer expressions of different signedness [-Wsign-compare]\n"
        "a.cpp:9:5: warning: unused variable 'k' [-Wunused-variable]\n"
        "a.cpp:12:9: warning: 'best' may be used uninitialized [-Wmaybe-uninitialized]\n"
        "a.cpp:20:1: warning: no return statement in function returning non-void [-Wreturn-type]\n"
    )
    assert [each.line for each in hazards.warnings_of(text, Submission("folder/a.cpp"))] == [12, 20]


def why_unfollowed(path, output):
    failure = Failure(SHARK.witnesses[0], "WA", output)
    findings = follow(SHARK, Submission(str(path)), LIMITS, failure, Deadline())
    assert (results(findings, "unknown"), findings.location) == (EVERY_RULE, None)
    (note,) = findings.notes
    return note


def test_a_program_with_no_board_is_not_followed(tmp_path):
    assert "hold the board" in why_unfollowed(write(tmp_path / "guess.py", "print(4)\n"), "4\n")


def test_a_copy_that_answers_otherwise_than_the_original_is_not_believed():
    assert "answers otherwise" in why_unfollowed(PYTHON, "12345\n")


@pytest.mark.thorough
def test_a_copy_that_does_not_build_is_not_followed(tmp_path):
    path, _line = planted(tmp_path, C, "int n, m,", "int gridcoach_at, n, m,")
    assert "does not build" in why_unfollowed(path, "4\n")
