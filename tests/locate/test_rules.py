"""A program's boards beside a puzzle's own steps, and the rules that are then blamed."""

import pytest

from gridcoach import catalog
from gridcoach.core.seeded import SeededRandom
from gridcoach.locate.blame import from_steps
from gridcoach.locate.findings import Failure, WrongEnding
from tests.locate.programs import CPP, JAVA, PUZZLES, PYTHON, C, sides_of, subject

thorough = pytest.mark.thorough
SHARK, FIRESTORM = catalog.by_name("shark"), catalog.by_name("firestorm")
FALLING = SHARK.written("3 2/1 2 -1/2 1 1/-1 1 2")
RIGHT = PYTHON.read_text(encoding="utf-8")
FIRST_FALL = "    fall(board)\n    board = turned_left(board)\n"


def boards(puzzle):
    random = SeededRandom("rules")
    return [puzzle.small_board(random) for _board in range(10)]


def progress(folder, text, board=FALLING, puzzle=SHARK, name="a.py", mended=None):
    """The program is taken to pass all the other boards."""
    with sides_of(subject(folder, name, text), board, boards(puzzle)) as sides:
        runs = sides.beside_rules(puzzle, mended)
        return runs, runs[0].sighting() if runs else None


def only_there(statement):
    """It spoils the first fall on that one board."""
    assert FIRST_FALL in RIGHT
    spoiling = f"    fall(board)\n    if first == [[1, 2, -1], [2, 1, 1], [-1, 1, 2]]:\n        {statement}\n"
    text = RIGHT.replace(FIRST_FALL, "    drop(board)\n    board = turned_left(board)\n")
    return text.replace(
        "score = 0", f"first = [row[:] for row in board]\ndef drop(board):\n{spoiling}score = 0"
    )


def blamed(runs, mended_line=None):
    blame = from_steps(runs, Failure(FALLING, "WA", ""), boards(SHARK), mended_line)
    results = {each.rule.id: each.result for each in blame.results}
    return [name for name in results if results[name] == "fail"], [
        name for name in results if results[name] == "pass"
    ]


@pytest.mark.parametrize(
    "right",
    [PYTHON, C, *(pytest.param(each, marks=thorough) for each in (CPP, JAVA))],
    ids=lambda path: path.suffix,
)
def test_a_right_program_is_seen_to_be_right_to_the_end(tmp_path, right):
    runs, sighting = progress(tmp_path, right.read_text(encoding="utf-8"), name=right.name)
    assert sighting == WrongEnding("answer", runs[0].game.steps[-1].round, "end")
    assert [each.wrong for each in runs] == [None] * len(runs)


def test_a_wrong_cell_gets_its_step_its_line_and_its_rule(tmp_path):
    text = only_there("board[0][0] = 2")
    runs, step = progress(tmp_path, text)
    line = text.split("\n").index("        board[0][0] = 2") + 1
    assert (step.round, step.stage, step.cell, step.right) == (1, "fall", (0, 0), 1)
    assert (step.own.place, step.own.value, step.own.writer, step.own.is_new) == (
        "board[0][0]",
        "2",
        line,
        True,
    )
    failing, holding = blamed(runs)
    assert (failing, "turn" in holding, "fall" in holding) == (["fall"], True, False)


def test_no_rule_is_blamed_where_the_repair_lies_in_another_step(tmp_path):
    text = only_there("board[0][0] = 2")
    runs, _step = progress(tmp_path, text)
    assert blamed(runs, text.split("\n").index("    board = turned_left(board)") + 1) == ([], [])


def test_a_step_that_is_wrong_on_passing_boards_too_is_shown_only_by_a_mended_copy(tmp_path):
    text = (
        RIGHT.replace(FIRST_FALL, "    fall(board[1:])\n    board = turned_left(board)\n")
        .replace("range(n - 1, -1, -1)", "range(len(board) - 1, -1, -1)")
        .replace("landing = n - 1", "landing = len(board) - 1")
    )
    assert progress(tmp_path, text)[1] is None
    step = progress(tmp_path, text, mended=RIGHT)[1]
    assert (step.teacher, step.round, step.stage) == ("repair", 1, "fall")


def test_a_harmless_difference_is_not_called_wrong(tmp_path):
    right = (PUZZLES / "firestorm/programs/solution.py").read_text(encoding="utf-8")
    assert "row[c] > 0 and (above" in right
    sinking = right.replace("row[c] > 0 and (above", "(above")
    board = FIRESTORM.written("2 1/0 0 0 0/0 0 0 0/0 0 0 0/0 0 0 2/0")
    runs, _sighting = progress(tmp_path, sinking, board, FIRESTORM)
    assert all(each.wrong is None for each in runs)


def test_a_rainbow_that_is_kept_as_another_number_is_read(tmp_path):
    recoding = (
        "RAINBOW, EMPTY = m + 1, 0\nboard = [[cell or RAINBOW for cell in line] for line in board]\nscore = 0"
    )
    text = RIGHT.replace("score = 0", recoding).replace("board[row][col] > 0", "0 < board[row][col] <= m")
    assert progress(tmp_path, text, SHARK.written("3 2/1 0 -1/2 1 1/-1 0 2"))[1].kind == "answer"


def test_a_game_that_is_left_too_soon_is_said_to_be(tmp_path):
    leaving = "while True:\n    if (score, board[:2]) == (0, [[1, 2, -1], [2, 1, 1]]):\n        break\n"
    assert progress(tmp_path, RIGHT.replace("while True:\n", leaving))[1] == WrongEnding("fewer", 0, "start")
