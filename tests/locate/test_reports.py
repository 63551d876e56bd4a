"""What a report says of a wrong program is true, and most reports mark the faulty line."""

import sys
from functools import partial

import pytest

from gridcoach import catalog
from gridcoach.core.material import STARTER_FILES, starter
from gridcoach.judge.locating import OwnFaultWarning
from gridcoach.locate.findings import Crashed, WrongStep
from gridcoach.render.account import Account
from tests.locate.programs import CPP, JAVA, PUZZLES, PYTHON, C, faulty, followed, planted, results
from tests.support import ROOT, SHARK, need_compiler_for, run, run_json, write

thorough = partial(pytest.param, marks=pytest.mark.thorough)
BFS = ROOT / "examples" / "shark" / "right_bfs.py"
TORNADO, BLIZZARD, RAIN, FIRESTORM = (
    PUZZLES / name / "programs" / "solution.py" for name in ("tornado", "blizzard", "rain", "firestorm")
)
FIRESTORM_C = ROOT / "tests" / "programs" / "firestorm" / "right_dfs.c"
CHOICE = "group shared-rainbow size rainbow-count anchor anchor-row anchor-column"


def assert_blames_only(report, broken):
    """`broken` are the rules of which the fault breaks one or more."""
    broken = set(broken.split())
    stages = {stage for rule in report.puzzle.rules if rule.id in broken for stage in rule.stages}
    assert report.findings is not None
    assert results(report, "fail") <= broken
    assert not broken or not broken <= results(report, "pass")
    assert not report.found.blame.stages or stages & set(report.found.blame.stages)
    if isinstance(step := report.found.sighting, WrongStep) and step.part is None:
        assert_the_rules_give(report, step)


def assert_the_rules_give(report, step):
    """The right value that a report quotes is that of the game itself, and the program's is another."""
    puzzle, (row, column) = report.puzzle, step.cell
    steps = (each for each in puzzle.steps(report.counterexample.board) if each.round == step.round)
    given = [
        puzzle.shown(puzzle.watched(each))[row][column]
        for each in steps
        if step.choice or each.stage == step.stage
    ]
    assert step.right in given or not step.round
    assert step.own.value != str(step.right)


def test_a_python_program_is_followed_to_its_rule_and_line(tmp_path):
    path, line = planted(tmp_path, PYTHON, "landing = row - 1", "landing = row")
    report = followed(path)
    assert results(report, "fail") == {"fall"}
    assert results(report, "pass") >= {"group", "size", "turn"}
    main = report.found.main
    assert (main.line, main.function, main.is_sure) == (line, "fall", True)
    assert_the_rules_give(report, report.found.sighting)

    _before, right, own = Account(report).picture.frames
    differing = [
        (r, c) for r, row in enumerate(own.cells) for c, cell in enumerate(row) if cell != right.cells[r][c]
    ]
    assert report.found.sighting.cell in differing
    assert own.places_of("mismatch") == differing


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("name", "lines", "broken"),
    [
        ("firestorm_counts_bare_cells.py", {19}, "melt"),
        ("firestorm_negative_ice.py", {13}, "melt"),
        ("firestorm_pointer_melt.cpp", {20}, "melt"),
        ("firestorm_numpy.py", {13}, "melt"),
        ("baby_shark_stale_distances.py", {6, 8}, "swim"),
        ("baby_shark_first_found.java", set(), "row column"),
        ("baby_shark_eats_nine.py", set(), "prey"),
        ("blizzard_pop_shifts.py", {40, 41, 42, 43}, "strike"),
        ("blizzard_burst_hang.cpp", {9}, "again"),
        ("rain_more_than_two.py", {13}, "clouds"),
        ("rain_one_round_short.py", {5}, ""),
        ("rain_wrap_constant_crash.py", {9, 10}, "wrap"),
        ("seats_free.py", {7}, "free"),
        ("seats_prints_hide_wrong_answer.py", set(), "score"),
        ("shark_no_tie_break.py", {24}, CHOICE),
        ("shark_anchor_overwritten.py", {9}, "anchor"),
        ("shark_hangs_or_crashes.py", set(), f"{CHOICE} end"),
        ("border_start_unmarked.py", set(), "search"),
    ],
)
def test_a_known_fault_gets_a_true_report(tmp_path, name, lines, broken):
    report = followed(faulty(tmp_path, name), "baby-shark" if "baby" in name else name.partition("_")[0])
    assert_blames_only(report, broken)
    assert not lines or lines & set(report.found.lines)
    assert not any("PyPy" in note for note in report.notes)
    assert report.verdict == "RE" or Crashed() not in [mark.evidence for mark in report.found.marks]


@pytest.mark.parametrize(
    ("name", "right", "old", "new", "broken"),
    [
        ("shark", C, "&board[r][c]);", "&board[c][r]);", ""),
        thorough("shark", CPP, "visit[p.r][p.c] = false;", "visit[p.r][p.c] = true;", "shared-rainbow"),
        thorough("shark", JAVA, "o.col - col", "col - o.col", "anchor-column"),
        thorough("shark", BFS, "y + 1 < n", "y < n", "fall"),
        thorough("shark", PYTHON, "score += len", "score = len", "score"),
        thorough("tornado", TORNADO, "sand[r][c] += rest", "sand[r][c] = rest", "rest"),
        thorough("tornado", TORNADO, "(0, 2, 2)", "(0, 2, 3)", "shares"),
        thorough("blizzard", BLIZZARD, "range(1, distance + 1)", "range(1, distance)", "strike"),
        thorough("border", ROOT / "examples/border/right_paths.py", "(4 * n + 3)", "(4 * n + 2)", "drawing"),
    ],
    ids=lambda value: getattr(value, "suffix", None),
)
@pytest.mark.thorough
def test_a_planted_slip_is_marked_and_no_sound_rule_is_blamed(tmp_path, name, right, old, new, broken):
    path, line = planted(tmp_path, right, old, new)
    report = followed(path, name)
    assert_blames_only(report, broken)
    assert line in report.found.lines
    assert len(report.found.lines) <= 5


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("name", "right", "old", "new", "broken"),
    [
        ("shark", BFS, "len(cells), rainbows, ", "len(cells), 0, ", "rainbow-count"),
        ("shark", PYTHON, "board = turned_left(board)", "turned_left(board)", "turn"),
        ("blizzard", BLIZZARD, "n * n - 1]", "n * n]", "regroup"),
    ],
)
def test_a_slip_that_no_edit_undoes_still_gets_a_true_report(tmp_path, name, right, old, new, broken):
    report = followed(planted(tmp_path, right, old, new)[0], name)
    assert_blames_only(report, broken)
    assert report.found.main or any("A trace shows" in note for note in Account(report).notes)


@pytest.mark.thorough
def test_an_empty_array_does_not_pass_for_a_board_that_was_emptied(tmp_path):
    path, line = planted(tmp_path, RAIN, "water[r][c] >= 2 and not wet[r][c]", "[] and r")
    report = followed(path, "rain")
    assert_blames_only(report, "clouds")
    assert "right to the end" not in Account(report).sighting
    assert not report.found.main or line in report.found.lines


@pytest.mark.thorough
def test_a_slip_in_reading_the_input_breaks_no_rule(tmp_path):
    reading = "pupil, *liked = map(int, input().split())\n"
    loop = "for _ in range(n * n):\n"
    path, line = planted(
        tmp_path, PUZZLES / "seats/programs/solution.py", f"{loop}    {reading}", reading + loop
    )
    report = followed(path, "seats")
    assert (report.found.main.line, report.found.blame.stages, report.broken_rules) == (line, (), [])


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("right", "old", "new"),
    [
        (FIRESTORM, "[[0] * (size + 2) for", "[[0] * size for"),
        (
            FIRESTORM_C,
            "r < n; r++)\n        for (int c = 0; c < n; c++) scanf",
            "r <= n; r++)\n        for (int c = 0; c < n; c++) scanf",
        ),
    ],
    ids=["a short row", "a row too many is read"],
)
def test_a_slip_in_a_size_names_no_stage(tmp_path, right, old, new):
    path, line = planted(tmp_path, right, old, new)
    report = followed(path, "firestorm")
    assert line in report.found.lines or report.found.main.evidence == Crashed()
    assert (report.found.blame.stages, report.broken_rules) == ((), [])


@pytest.mark.thorough
def test_a_wrong_choice_shows_both_candidates_at_the_step_that_chooses(tmp_path):
    path, _line = planted(tmp_path, PYTHON, "(len(group), rainbows,", "(len(group), -rainbows,")
    report = followed(path, board="3 3/-1 -1 -1/-1 3 3/0 1 -1")
    assert Account(report).sighting == (
        "Round 1, Choose. The program removed the group of size 2, rainbow count 0 and anchor (1, 1). "
        "The rules take that of size 2, rainbow count 1 and anchor (2, 1)."
    )


@pytest.mark.parametrize("language", ["python", *map(thorough, ("c", "cpp", "java"))])
def test_an_untouched_starter_hears_that_nothing_is_written(tmp_path, language):
    path = write(
        tmp_path / STARTER_FILES[language], starter(catalog.by_name("shark"), language).replace("\n", "\r\n")
    )
    need_compiler_for(path)
    report = followed(path)
    assert (report.verdict, report.broken_rules, report.findings) == ("WA", [], None)
    assert any("Nothing is written yet" in note for note in report.notes)


@pytest.mark.thorough
def test_a_hint_is_told_of_and_shown_only_when_asked_for_and_really_passes(tmp_path):
    path, line = planted(tmp_path, RAIN, ">= 2", "> 2")
    before, told, shown = path.read_bytes(), run("judge", "rain", path), run("judge", "rain", path, "--hint")
    assert "One small change passes the whole judge" in told.stdout
    assert ">= 2" not in told.stdout
    assert (told.stdout.split()[:2], told.stdout.count("Wrong answer")) == ([f"{path}:", "WA"], 1)
    added = [text[1:] for text in shown.stdout.split("\n") if text.startswith("+")]
    assert added == [RAIN.read_text(encoding="utf-8").split("\n")[line - 1]]
    assert path.read_bytes() == before

    report = run_json("judge", "rain", path)
    assert report["hint"]["line"] == report["location"]["line"] == report["location"]["lines"][0] == line
    assert f"{path}:{line}" in told.stdout
    assert f"line {line}" in run("judge", "rain", tmp_path).stdout


@pytest.mark.thorough
def test_an_edit_that_fails_on_a_large_board_is_no_hint(tmp_path):
    path, line = planted(tmp_path, RAIN, "print(", "print((n == 50) + ", ">= 2", "> 2")
    report = run_json("judge", "rain", path)
    assert (report["location"]["line"], report["location"]["marks"][0]["sure"]) == (line, False)
    assert report["hint"] is None


def test_a_program_that_cannot_be_followed_still_gets_its_verdict_and_a_reason(tmp_path):
    board, guess = write(tmp_path / "board.txt", SHARK), write(tmp_path / "guess.py", "print(len(input()))")
    report = run_json("judge", "shark", "--command", f'"{sys.executable}" "{guess}"', "--input", board)
    assert (report["verdict"], report["location"]) == ("WA", None)
    assert any("can be followed" in note for note in report["notes"])


def test_a_fault_of_our_own_is_told_and_costs_no_verdict(tmp_path, monkeypatch):
    monkeypatch.setattr("gridcoach.locate.engine.all_edits", lambda outline, variables: {}[0])
    with pytest.warns(OwnFaultWarning, match="KeyError"):
        report = followed(write(tmp_path / "a.py", "print(1)"), board=SHARK.replace("\n", "/")[:-1])
    assert (report.verdict, "gridcoach's own: KeyError, test_reports.py:" in report.notes[-1]) == ("WA", True)


def test_a_program_that_never_reads_its_input_is_not_said_to_draw_wrongly(tmp_path):
    report = run_json("judge", "border", write(tmp_path / "a.py", "print('yes\\n###\\n#+#\\n###')\n"))
    assert (report["verdict"], set(report["rules"].values())) == ("WA", {"unknown"})
