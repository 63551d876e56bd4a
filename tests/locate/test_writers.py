"""The line that gave a cell its wrong value."""

import pytest

from gridcoach.core.deadline import Deadline
from gridcoach.locate.writers import WrongCell, writer_of
from gridcoach.trace.probed import probed
from tests.follow.programs import subject

SOURCE = """board = [[0, 0]]
def put(row, value):
    row[1] = value
for turn in range(3):
    put(board[0], turn + 1)
    board[0][1] = 7
    board[0][1] = 9
    board[0][1] = 7
"""


@pytest.mark.parametrize(
    ("value", "ran", "line"),
    [(2, range(9), 3), (1, range(9), None), (7, range(9), None), (7, [7, 8], 8)],
    ids=["through an alias", "in another round", "by two lines", "by one of those that ran"],
)
def test_a_line_is_named_only_if_it_alone_wrote_the_value_in_that_round(tmp_path, value, ran, line):
    with probed(subject(tmp_path, "a.py", SOURCE), Deadline()) as copy:
        assert writer_of(copy, "", WrongCell("board", (0, 1), value, 2, ran)) == line
