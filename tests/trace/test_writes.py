"""`--why`, through aliases, references and pointers."""

from itertools import pairwise

import pytest

from tests.trace.tracing import GOATS, line_of, play, program, shown, source, traced


@pytest.mark.parametrize(
    ("name", "eating", "growing"),
    [
        ("goats.py", "board[r][c] = 0", "row[c] += 1"),
        ("goats_class.py", "[goat.c] = 0", "[c] += 1"),
        ("goats.c", "*grass = 0", "row[c]++"),
        ("goats.cpp", "grass = 0", "[c]++"),
        ("goats.java", "[goat.c] = 0", "row[c]++"),
    ],
)
@pytest.mark.variations
def test_each_change_of_a_cell_has_its_round_and_line(name, eating, growing):
    path = program(name)
    lines = {"eat": line_of(path, eating), "grow": line_of(path, growing)}
    wanted = [
        (number, lines[phase], earlier[2][1][1], board[1][1])
        for earlier, (number, phase, board, *_rest) in pairwise(play(GOATS))
        if earlier[2][1][1] != board[1][1]
    ]
    writes = traced(path, GOATS, "--why", "board[1][1]")["writes"]
    found = [(each["round"], each["line"], each["before"], each["after"]) for each in writes]
    assert (found[-2:], found[-3][::3]) == (wanted, (None, 4))


def test_the_terminal_gives_the_code_and_the_values_that_it_read():
    said = shown(program("goats.py"), GOATS, "--why", "board[1][1]", "--round", 1)
    assert said.splitlines() == [
        "Changes of board[1][1]: 1.",
        "Round 1, line 22, eat(): board[r][c] = 0",
        "  4 -> 0    r = 1, c = 1",
    ]


def test_a_field_of_a_struct():
    writes = traced(program("goats.cpp"), GOATS, "--why", "goats[1].r", "--round", "2-")["writes"]
    assert [(each["round"], each["before"], each["after"]) for each in writes] == [(2, 2, 1), (3, 1, 0)]


def test_a_call_in_the_loops_head_belongs_to_the_round_that_it_begins(tmp_path):
    text = """
a, turns = [0], []
def move():
    a[0] += 1
    return a[0] < 4
while move():
    turns.append(a[0])
"""
    path = source(tmp_path, "a.py", text)

    def rounds(*options):
        return [
            (each["round"], each["after"]) for each in traced(path, "", "--why", "a[0]", *options)["writes"]
        ]

    assert (rounds(), rounds("--round", 2)) == ([(None, 0), (1, 1), (2, 2), (3, 3), (None, 4)], [(2, 2)])


def test_a_return_from_a_recursive_call_writes_nothing(tmp_path):
    text = "def down(k):\n    twice = 2 * k\n    if k:\n        down(k - 1)\n    print(twice)\ndown(2)\n"
    writes = traced(source(tmp_path, "a.py", text), "", "--why", "twice")["writes"]
    assert [(each["line"], each["after"]) for each in writes] == [(2, 4), (2, 2), (2, 0)]


def test_a_write_through_self_is_told_once():
    scores = [0, *dict.fromkeys(score for *_rest, score in play(GOATS) if score)]
    writes = traced(program("goats_class.py"), GOATS, "--why", "self.score")["writes"]
    assert all(one["after"] == other["before"] for one, other in pairwise(writes))
    assert {each["after"] for each in writes} >= set(scores)


SWAPS = {
    "a.py": """
def main():
    a, b = [[0], [0]], [[7], [7]]
    for turn in range(2):
        a[1][0] += 1
        a, b = b, a
        a[0], a[1] = a[1], a[0]
main()
""",
    "a.cpp": """#include <vector>
int main() {
    std::vector<std::vector<int>> a{{0}, {0}}, b{{7}, {7}};
    for (int turn = 0; turn < 2; turn++) {
        a[1][0] += 1;
        a.swap(b);
        a[0].swap(a[1]);
    }
}
""",
    "a.java": """class Main {
    public static void main(String[] words) {
        int[][] a = {{0}, {0}}, b = {{7}, {7}};
        for (int turn = 0; turn < 2; turn++) {
            a[1][0] += 1;
            int[][] c = a; a = b; b = c;
            int[] row = a[0]; a[0] = a[1]; a[1] = row;
        }
    }
}
""",
}


@pytest.mark.parametrize("name", SWAPS)
@pytest.mark.variations
def test_a_cell_changes_with_its_row_and_its_board(tmp_path, name):
    writes = traced(source(tmp_path, name, SWAPS[name]), "", "--why", "a[1][0]")["writes"]
    found = [(each["line"], each["after"]) for each in writes]
    assert found == [(3, 0), (5, 1), (6, 7), (5, 8), (6, 1), (7, 0)]
