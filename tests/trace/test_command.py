"""What `gridcoach trace` prints, and what it refuses."""

import pytest
from rich.cells import cell_len

from tests.support import ROOT, run, write
from tests.trace.tracing import GOATS, program, shown, source, traced

SHARK = ROOT / "examples" / "shark"


def test_one_round_shows_what_each_phase_changed():
    said = shown(program("goats.py"), GOATS, "--round", 2, "--show", "board,score")
    wanted = """
Round 2, after move() at line 32: no change

Round 2, after eat() at line 33
  score: 10 (was 9)
  board
      0  1  2  3
  0 | 2  1  3  4
  1 | 0  0  0* 0
  2 | 2  1  0  0
  3 | 3  0  2  1
"""
    assert wanted in said.replace(" \n", "\n")
    assert not any(words in said for words in ("Round 1", "Round 3", "goats\n"))


@pytest.mark.thorough
def test_a_round_of_a_function_that_calls_itself_starts_where_the_last_one_ended():
    said = shown(program("goats_recursive.cpp"), GOATS, "--round", 2, "--show", "score")
    assert "Rounds: 3.\n\nBefore round 2\n  score: 9\n" in said


def test_by_default_it_shows_what_lasts_for_a_few_rounds():
    said = shown(program("goats.py"), GOATS.replace("4 2 3", "4 2 50"))
    assert all(words in said for words in ("Rounds: 50.", "goats", "score: ", "For another, add --round "))
    assert not any(words in said for words in ("Round 11,", "dr:", "turn:"))
    assert "--show dr,dc" in " ".join(said.split())


def test_an_array_that_counts_from_one_is_drawn_from_one_and_cut(tmp_path):
    text = """
a = [[0] * 100 for _ in range(100)]
for r in range(1, 3):
    for c in range(1, 3):
        a[r][c] = 4 + c
for turn in range(2):
    a[2][2] += 1
    a[1][1] += 1
    a[1][2] += a[1][1] * a[2][2] - a[2][1]
"""
    rows = [line.split() for line in shown(source(tmp_path, "a.py", text), "").splitlines()]
    at = rows.index(["1", "2"])
    assert rows[at + 1 : at + 4] == [["1", "|", "5", "6"], ["2", "|", "5", "6"], []]


def test_a_board_that_counts_from_zero_keeps_its_empty_edges(tmp_path):
    text = """
n = int(input())
a = [[0] * 30 for _ in range(30)]
for turn in range(2):
    a[2][2] += 1
    a[1][1] += a[n - 1][n - 1]
"""
    assert "  0 | 0  0  0 \n  1 | 0  1* 0 \n  2 | 0  0  1 \n" in shown(source(tmp_path, "a.py", text), "3")


def test_a_board_in_the_middle_of_its_array_is_found(tmp_path):
    text = "a = [[0] * 99 for _ in range(99)]\nfor turn in range(2):\n    a[50 - turn][60] += 1\n"
    assert "60 \n  49 |  1*\n  50 |  1 \n" in shown(source(tmp_path, "a.py", text), "")


@pytest.mark.thorough
def test_beside_another_program_and_beside_a_puzzle():
    said = shown(
        program("goats.py"), GOATS, "--against", program("goats_flat.py"), "--round", 3, COLUMNS="140"
    )
    assert (
        next(
            [*words[:3], *words[7:10]]
            for line in said.splitlines()
            if (words := line.split())[:1] == ["Round"]
        )
        == ["Round", "3,", "after"] * 2
    )
    board = (SHARK / "board.txt").read_text()
    assert "Round 1, Gravity" in shown(SHARK / "rainbow_fixed.py", board, "--against", "shark", COLUMNS="140")
    assert (
        traced(program("goats.py"), GOATS, "--against", program("goats_flat.py"))["against"]["output"]
        == "15\n"
    )


def test_wide_letters_keep_within_the_terminal(tmp_path):
    text = f"for _ in range(2):\n    print('{'라마' * 30}')\n"
    steps = shown(source(tmp_path, "a.py", text), "", "--lang", "ko").partition("\n출력:")[0]
    assert "라마라마" in steps
    assert max(map(cell_len, steps.splitlines())) <= 80


def test_the_learners_strings_stay_text(tmp_path):
    text = 'for turn in range(2):\n    word = "\\x1b[2J[bold]" + str(turn)\n    print(word)\n'
    said = shown(source(tmp_path, "a.py", text), "", "--show", "word")
    assert ("\x1b" in said, said.count("[bold]1")) == (False, 3)


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["--why", "bored[0]"], "It has these: dr, dc, n, m, rounds, board"),
        (["--show", "board,bored"], "It has these: dr, dc, n, m, rounds, board"),
        (["--why", "board[x"], "Expected a variable, or a place"),
        (["--round", "4"], "the number of rounds that the program began is 3"),
        (["--case", "2"], "There is no case 2"),
        (["-o", "trace.png"], ".html"),
    ],
)
@pytest.mark.variations
def test_what_is_not_there_is_an_error(options, complaint):
    done = run("trace", program("goats.py"), *options, stdin=GOATS)
    assert (done.returncode, done.stdout, complaint in " ".join(done.stderr.split())) == (2, "", True)


@pytest.mark.parametrize(("name", "text"), [("a.py", "x = 1\ny = (\n"), ("a.c", "int main() {\n  x++;\n}\n")])
def test_a_source_that_does_not_build_gets_its_own_errors(tmp_path, name, text):
    done = run("trace", source(tmp_path, name, text))
    assert (done.returncode, "2" in done.stderr.partition("does not compile")[2]) == (1, True)
    assert "gridcoach_" not in done.stderr


def test_a_page_replaces_no_file_unasked(tmp_path):
    page = write(tmp_path / "trace.html", "mine")
    assert run("trace", program("goats.py"), "-o", page, stdin=GOATS).returncode == 2
    assert page.read_text() == "mine"


def test_a_counter_that_is_thrown_away_is_not_offered(tmp_path):
    text = "step = 2\ntotal = 0\nfor _ in range(3):\n    total += step\nprint(total)\n"
    offered = " ".join(shown(source(tmp_path, "a.py", text), "").split()).partition("these: --show ")[2]
    assert offered.split()[0] == "step"
