"""Crashes, hangs and undefined behaviour get their line, and blame no rule for having stopped there."""

from dataclasses import replace

import pytest

from gridcoach import catalog
from gridcoach.core.deadline import Deadline
from gridcoach.locate import undefined
from gridcoach.render.account import Account
from gridcoach.render.evidence import reason_for
from gridcoach.run.submission import Submission
from tests.locate.programs import PYTHON, C, followed, planted, results, subject
from tests.support import need_compiler_for, write

SHARK = catalog.by_name("shark")
INSIDE = "r < 0 || r >= n || c < 0 || c >= n"


def reasons(report):
    return {mark.line: reason_for(mark) for mark in report.found.marks}


def notes_on(path):
    return list(map(reason_for, undefined.stray_access(Submission(str(path)), SHARK.witnesses, Deadline())))


@pytest.mark.thorough
def test_a_crash_gets_its_line_and_no_rule(tmp_path):
    path, line = planted(tmp_path, PYTHON, "board[c][n - 1 - r]", "board[c][{}[r]]")
    report = followed(path)
    assert reasons(report)[line] == f"The program crashed at line {line}."
    assert results(report, "fail") == set()


@pytest.mark.thorough
def test_a_game_that_never_ends_gets_its_loop_and_its_way_out(tmp_path):
    path, line = planted(tmp_path, C, "best_size < 2", "best_size == 1")
    report = followed(path, board="1 1/-1")
    (loop,) = (number for number, reason in reasons(report).items() if "was not left" in reason)
    assert "for (;;)" in report.text.split("\n")[loop - 1]
    assert line in report.found.lines
    assert results(report, "fail") == set()


@pytest.mark.thorough
def test_an_array_that_is_too_short_for_a_large_board_is_found_by_the_sanitizers(tmp_path):
    old = "int old[20][20];\n    memcpy(old, board, sizeof board);"
    new = (
        "static int old[20][8];\n    for (int i = 0; i < n * n; i++) old[i / n][i % n] = board[i / n][i % n];"
    )
    path, line = planted(tmp_path, C, old, new)
    board = "/".join(["10 5", *(" ".join(str(1 + (r * c + r) % 5) for c in range(10)) for r in range(10))])
    assert (
        reasons(followed(path, board=board))[line + 1]
        == f"Line {line + 1} uses the index 8, which is outside its array."
    )


@pytest.mark.thorough
@pytest.mark.parametrize(("stop", "is_advised"), [("depth > 1500", True), ("depth < 0", False)])
def test_a_higher_limit_on_recursion_is_advised_only_if_the_recursion_ends(tmp_path, stop, is_advised):
    deep = f"def down(depth):\n    return 0 if {stop} else down(depth + 1)\nscore = down(0)"
    report = followed(planted(tmp_path, PYTHON, "score = 0", deep)[0], board="1 1/1")
    assert any("setrecursionlimit" in note for note in Account(report).notes) == is_advised


@pytest.mark.thorough
def test_a_harmless_read_outside_an_array_gets_a_note_with_or_without_sanitizers(tmp_path, monkeypatch):
    path, line = planted(tmp_path, C, f"{INSIDE} || seen[r][c]", f"seen[r][c] || {INSIDE}")
    assert notes_on(C) == []
    assert notes_on(path)[0].startswith(f"Line {line} uses the index -1")
    monkeypatch.setattr(undefined, "SANITIZERS", replace(undefined.SANITIZERS, flags=["-lno_such_library"]))
    assert notes_on(path)[0].startswith(f"Line {line} reaches outside an array.")


@pytest.mark.thorough
def test_a_sanitized_build_that_hangs_before_main_gives_way_to_the_trapping_one(tmp_path, monkeypatch):
    path, line = planted(tmp_path, C, f"{INSIDE} || seen[r][c]", f"seen[r][c] || {INSIDE}")
    hang = "__attribute__((constructor)) static void hang(void) { for (volatile int k = 0;; k = 1); }"
    monkeypatch.setattr(undefined, "SANITIZERS", replace(undefined.SANITIZERS, prelude=hang))
    assert notes_on(path)[0].startswith(f"Line {line} reaches outside an array.")


@pytest.mark.thorough
def test_a_read_past_a_vectors_size_is_found_where_it_is_reported_as_a_container_overflow(
    tmp_path, monkeypatch
):
    """libc++ annotates its vectors by default, and GCC's library does so on request."""
    flags = [flag for flag in undefined.SANITIZERS.flags if "ASSERTIONS" not in flag]
    monkeypatch.setattr(
        undefined, "SANITIZERS", replace(undefined.SANITIZERS, flags=[*flags, "-D_GLIBCXX_SANITIZE_VECTOR"])
    )
    text = "#include <vector>\nint main() {\n  std::vector<long> v(2);\n  v.reserve(8);\n"
    text += "  return v[v.size()] == 7;\n}\n"
    path = write(tmp_path / "a.cpp", text)
    need_compiler_for(path)
    assert notes_on(path)[0].startswith("Line 5 reaches outside an array.")


def test_only_the_warnings_that_matter_are_kept(tmp_path):
    text = (
        "a.cpp:7:19: warning: comparison of integer expressions of different signedness [-Wsign-compare]\n"
        "a.cpp:9:5: warning: unused variable 'k' [-Wunused-variable]\n"
        "a.cpp:12:9: warning: 'best' may be used uninitialized [-Wmaybe-uninitialized]\n"
        "a.cpp:20:1: warning: no return statement in function returning non-void [-Wreturn-type]\n"
    )
    assert [each.line for each in undefined.warnings_of(text, subject(tmp_path, "a.cpp", ""))] == [12, 20]
