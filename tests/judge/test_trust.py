"""The judge says nothing false, whatever the machine and the program are up to."""

import stat

import pytest

import gridcoach
from gridcoach.judge import failures
from gridcoach.judge.boards import extra_boards, standard_boards
from gridcoach.judge.judge import Plan, judge
from gridcoach.puzzles.shark import PUZZLE as SHARK_PUZZLE
from gridcoach.run.submission import Submission
from tests.support import ROOT, SHARK, need, need_posix, run, run_json, write

RIGHT, WRONG = ROOT / "examples/shark/right_bfs.py", ROOT / "examples/shark/rainbow_visited.py"


def edited(tmp_path, ending, source=RIGHT):
    assert "print(score)" in source.read_text()
    return write(tmp_path / "main.py", source.read_text().replace("print(score)", ending))


def judged(path, **plan):
    return judge(SHARK_PUZZLE, Submission(str(path)), Plan(**plan))


def unfollowed(path):
    return judged(path, is_explained=False)


def test_the_order_of_boards_is_fixed_with_the_extremes_early_and_the_extras_mostly_small():
    standard, extra = standard_boards(SHARK_PUZZLE), list(extra_boards(SHARK_PUZZLE))
    assert set(standard) == set(SHARK_PUZZLE.standard_boards)
    assert standard[len(SHARK_PUZZLE.witnesses)].size == 20
    assert extra == list(extra_boards(SHARK_PUZZLE))
    assert len({*standard, *extra}) == len(standard) + len(extra) >= 1600
    assert sum(board.size <= 6 for board in extra) > 0.9 * len(extra)


def test_each_cell_is_the_place_of_some_boards_last_group():
    games = [list(SHARK_PUZZLE.steps(board)) for board in SHARK_PUZZLE.standard_boards if board.size == 3]
    for rounds in (1, 2):
        last = {game[-6].facts["groups"][0].anchor for game in games if game[-1].round == rounds}
        assert len(last) == 9


@pytest.mark.thorough
def test_with_no_time_at_all_every_standard_board_is_still_tried_and_the_rest_is_told(monkeypatch, tmp_path):
    monkeypatch.setattr(failures, "EXTRA_CLOCK_SECONDS", 0)
    report = judged(RIGHT)
    assert (report.verdict, report.cases) == ("AC", len(SHARK_PUZZLE.standard_boards))
    assert f"All {report.cases} standard boards passed, and the first 0 of the 1500" in report.notes[0]
    assert unfollowed(edited(tmp_path, "print(score % 65536)")).verdict == "WA"


def test_a_misreading_that_holds_only_on_small_boards_is_not_named(tmp_path):
    assert unfollowed(edited(tmp_path, "print(score + (n == 8))", WRONG)).misreadings == ()


@pytest.mark.thorough
def test_every_input_is_judged(tmp_path):
    fails, passes = write(tmp_path / "fails", "2 2\n1 0\n2 2\n"), write(tmp_path / "passes", "1 1\n1\n")
    for first, second in ((fails, passes), (passes, fails)):
        assert run_json("judge", "shark", WRONG, "--input", first, "--input", second)["verdict"] == "WA"


@pytest.mark.thorough
def test_a_program_that_is_only_sometimes_wrong_gets_a_note_and_no_theory(tmp_path):
    # Each run makes a folder of the next number, so exactly one run in forty is wrong.
    ending = f"""import itertools, os
for run in itertools.count(len(os.listdir({str(tmp_path)!r}))):
    try: os.mkdir(os.path.join({str(tmp_path)!r}, str(run))); break
    except FileExistsError: pass
print(score + (run % 40 == 0))"""
    report = judged(edited(tmp_path, ending))
    assert (report.verdict, report.misreadings) == ("WA", ())
    assert "output varies" in report.notes[0]


def test_behind_debug_prints_the_board_shows_the_wrong_logic(tmp_path):
    report = unfollowed(edited(tmp_path, "print('score:'); print(score)", WRONG))
    assert "debug prints" in report.notes[0]
    assert (str(report.counterexample.board), report.counterexample.got) == ("2 2\n1 0\n2 2\n", "score:\n8\n")


def test_debug_prints_are_named_even_where_no_answer_is_right(tmp_path):
    assert "debug prints" in unfollowed(edited(tmp_path, "print(*board); print(score + 1)")).notes[0]


def test_a_loop_over_test_cases_is_pointed_to_the_flag_and_not_called_right(tmp_path):
    source = write(
        tmp_path / "main.py", "input()\n" + RIGHT.read_text().replace("print(score)", "print('#1', score)")
    )
    report = judged(source)
    (note,) = report.notes
    assert report.wants_cases
    assert "right" not in note


def test_an_output_that_never_changes_is_named(tmp_path):
    assert "never changes" in unfollowed(write(tmp_path / "main.py", "print(33)")).notes[0]
    assert "never changes" not in " ".join(unfollowed(edited(tmp_path, "print(score if n > 5 else 0)")).notes)


@pytest.mark.thorough
def test_a_program_that_never_finds_a_move_is_still_followed(tmp_path):
    report = judged(
        write(
            tmp_path / "main.py",
            RIGHT.read_text().replace("while groups := find_groups()", "while groups := find_groups()[:0]"),
        )
    )
    assert any("never changes" in note for note in report.notes)
    assert report.found.lines


@pytest.mark.thorough
def test_what_a_wrong_program_writes_to_standard_error_is_shown(tmp_path):
    source = edited(tmp_path, "import sys; print('looking', file=sys.stderr); print(-1)")
    options = "--input", write(tmp_path / "board", SHARK)
    assert run_json("judge", "shark", source, *options)["errors"] == "looking\n"
    assert "Error output:\nlooking\n" in run("judge", "shark", source, *options).stdout


@pytest.mark.thorough
def test_a_board_past_the_limits_gets_its_page(tmp_path):
    board = write(tmp_path / "board", str(gridcoach.generate("shark", 21)))
    run("judge", "shark", write(tmp_path / "a.py", "print(1)"), "--input", board, "-o", tmp_path / "a.html")
    assert (tmp_path / "a.html").stat().st_size > 100_000


@pytest.mark.parametrize(
    "options",
    [
        ["--command", "python3 me.py", "--save", "me.py"],
        ["me.py", "--save", "x.html", "-o", "./x.html"],
        ["me.py", "--save", "./me.py"],
    ],
)
def test_no_file_is_written_over_a_source_or_another_output(tmp_path, options):
    source = write(tmp_path / "me.py", "print(1)")
    assert run("judge", "shark", *options, "--force", cwd=tmp_path).returncode == 2
    assert (list(tmp_path.iterdir()), source.read_text()) == ([source], "print(1)")


def test_a_replaced_file_keeps_its_mode(tmp_path):
    need_posix()
    page = write(tmp_path / "page.html", "private")
    page.chmod(0o600)
    assert run("explain", "-o", page, "--force", stdin=SHARK).returncode == 0
    assert stat.S_IMODE(page.stat().st_mode) == 0o600


def test_prints_that_flood_a_large_board_do_not_make_the_answers_wrong(tmp_path):
    report = judged(edited(tmp_path, "print('x' * 4000 * n * n); print(score)"))
    assert (report.verdict, report.counterexample.board.size) == ("WA", 1)
    assert "its answers are right on the" in report.notes[-1]


def test_a_nul_after_the_answer_is_wrong():
    assert gridcoach.check(gridcoach.parse(SHARK), b"18\0\n").kind == "format"


@pytest.mark.thorough
def test_a_program_that_is_slow_only_on_large_boards_is_told_what_it_has_right(tmp_path):
    report = judged(edited(tmp_path, "while n == 20: pass\nprint(score)"), time_limit=0.5)
    assert (report.verdict, "right on the" in report.notes[0], "--pypy" in report.notes[-1]) == (
        "TLE",
        True,
        False,
    )


@pytest.mark.thorough
def test_a_crash_after_the_right_answer_breaks_no_rule(tmp_path):
    report = judged(edited(tmp_path, "print(score)\ninput()"))
    assert (report.verdict, report.broken_rules, 56 in report.found.lines) == ("RE", [], True)


def test_judging_can_be_cancelled_while_the_compiler_works():
    need("g++")
    phases = []

    def cancel_at_the_second_report(progress):
        phases.append(progress.phase)
        if len(phases) == 2:
            raise KeyboardInterrupt

    source = Submission(str(ROOT / "examples/shark/anchor_rainbow.cpp"))
    with pytest.raises(KeyboardInterrupt):
        judge(SHARK_PUZZLE, source, Plan(), cancel_at_the_second_report)
    assert phases == ["building", "building"]


@pytest.mark.parametrize("boards", ["n <= 5", "n >= 10"])
def test_a_program_that_a_hash_seed_sends_wrong_is_caught_with_no_theory(tmp_path, boards):
    report = judged(edited(tmp_path, f"print(score + ({boards} and hash('shark') % 2))"))
    assert (report.verdict, report.misreadings, report.broken_rules) == ("WA", (), [])
    assert "output varies" in report.notes[0]
