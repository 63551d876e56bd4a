from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gridcoach
from tests import oracles
from tests.support import BORDER, board, border_boards

RIGHT = """yes
###############
#+   +---+   +#
#| A | . | .  #
#+   +   +   +#
#| . | B | .  #
#+   +   +   +#
#| . | . | C  #
#+---+   +---+#
###############
"""


def spoiled(*changes):
    lines = RIGHT.split("\n")
    for line, column, text in changes:
        lines[line - 1] = lines[line - 1][: column - 1] + text + lines[line - 1][column - 1 + len(text) :]
    return "\n".join(lines)


def test_the_drawing_is_the_contests():
    fence = (
        (0, 0),
        (1, 0),
        (2, 0),
        (3, 0),
        (3, 1),
        (2, 1),
        (1, 1),
        (0, 1),
        (0, 2),
        (1, 2),
        (2, 2),
        (3, 2),
        (3, 3),
    )
    assert str(gridcoach.BorderAnswer(board(BORDER), fence)) == RIGHT


@pytest.mark.parametrize(
    "output",
    [
        RIGHT,
        RIGHT.rstrip(),
        RIGHT.replace("\n", "  \r\n"),
        RIGHT + "\n\n",
        RIGHT.encode("utf-16"),
        "\ufeff" + RIGHT,
    ],
)
def test_line_ends_and_encodings_do_not_matter(output):
    assert gridcoach.check(board(BORDER), output) is None


@pytest.mark.parametrize(
    ("output", "kind", "line", "column", "words"),
    [
        ("", "verdict", 1, 1, "nothing"),
        (RIGHT.replace("yes", "YES"), "verdict", 1, 1, '"YES"'),
        (b"\x00\xff\x1b[2J", "verdict", 1, 1, "\\x1b"),
        ("no\n", "fence-exists", 1, 1, "a fence exists"),
        ("no\nyes\n", "extra-text", 2, 1, '"yes"'),
        (RIGHT + "done\n", "extra-text", 11, 1, '"done"'),
        ("yes\n", "height", 2, 1, "9 lines, but found 0"),
        (spoiled((4, 15, "##")), "width", 4, 16, "15 characters, but found 16"),
        (spoiled((2, 5, "*")), "frame", 2, 5, '"*"'),
        (spoiled((4, 15, "|")), "frame", 4, 15, '"#"'),
        (spoiled((5, 6, " ")), "character", 5, 6, '"+"'),
        (spoiled((3, 8, " ")), "character", 3, 8, '"-"'),
        (spoiled((6, 8, "A")), "animal", 6, 8, "(1, 1)"),
        (spoiled((4, 8, " ")), "animal", 4, 8, '"."'),
        (spoiled((6, 6, " ")), "gap", 7, 6, "(2, 1)"),
        (spoiled((4, 2, " ")), "gap", 3, 2, "(0, 0)"),
        (spoiled((5, 7, "---")), "branch", 5, 6, "(1, 1)"),
        (spoiled((3, 3, "---")), "branch", 3, 2, "(0, 0)"),
        (spoiled((8, 14, "|")), "branch", 9, 14, "(3, 3)"),
        (spoiled((4, 14, "|")), "stray-piece", 3, 14, "(0, 3)"),
    ],
)
def test_each_way_to_spoil_a_drawing(output, kind, line, column, words):
    fault = gridcoach.check(board(BORDER), output)
    assert (fault.kind, fault.line, fault.column) == (kind, line, column)
    assert words in fault.message


def test_a_stray_loop_is_wrong_even_though_it_separates():
    island = board("3/AAA/ABA/AAA")
    coast = ((0, 0), (0, 1), (0, 2), (0, 3), (1, 3), (2, 3), (3, 3))
    lines = str(gridcoach.BorderAnswer(island, coast)).split("\n")
    lines[4] = lines[6] = "#+   +---+   +#"
    lines[5] = "#  A | B | A |#"
    assert gridcoach.check(island, "\n".join(lines)).kind == "stray-loop"


@settings(max_examples=40)
@given(border_boards())
def test_exactly_the_valid_fences_pass_and_a_meeting_comes_with_its_way(start):
    for fence in oracles.all_fences(start.size):
        fault = gridcoach.check(start, gridcoach.BorderAnswer(start, fence))
        assert (fault is None) == oracles.separates(start.rows, fence)
        if fault:
            way = fault.cells
            assert len({start.rows[r][c] for r, c in (way[0], way[-1])} - {"."}) == 2
            assert any(region.issuperset(way) for region in oracles.regions(start.size, fence))
            assert all(b in oracles.around(*a) for a, b in pairwise(way))


@given(st.integers(4, len(RIGHT) - 2), st.sampled_from(" #+-|.AZ\n"))
def test_no_drawing_survives_one_changed_character(at, character):
    output = RIGHT[:at] + character + RIGHT[at + 1 :]
    assert (gridcoach.check(board(BORDER), output) is None) == (output == RIGHT)
