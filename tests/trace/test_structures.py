"""A round that is a command, and how heaps, maps and linked lists are shown."""

import pytest

from gridcoach.trace.structures import chains_in
from tests.support import ROOT
from tests.trace.tracing import COMMANDS, linked, shown, source, traced


@pytest.mark.parametrize(
    "suffix", ["py", "c", *(pytest.param(each, marks=pytest.mark.thorough) for each in ("cpp", "java"))]
)
def test_a_round_is_a_command_and_a_list_is_shown_along_its_links(tmp_path, suffix):
    said = shown(linked(tmp_path, suffix), COMMANDS, "--round", "5-6")
    assert "Round 5 is line 6 of the input: 200 4\n" in said
    assert "head is a linked list" in said
    assert any(line.startswith(("  3 |  4*", "  3 |  5*")) for line in said.split("\n"))
    assert suffix == "c" or all(
        words in said for words in ("pq is a heap, with ", "Into pq: ", "Out of pq: ", "Into where: 4.")
    )


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("q = int(input())\ninput()\nfor _ in range(q - 1):\n    print(len(input()))\n", [3, 4, 5, 6, 7]),
        (
            "all = open(0).readlines()\nfor line in all[1:]:\n    code = line.split()[0]\n    print(code)\n",
            [2, 3, 4, 5, 6, 7],
        ),
        (
            "for line in sorted(list(open(0))[1:]):\n    code = line.split()[0]\n    print(code)\n",
            [],
        ),
    ],
    ids=["the first before the loop", "all read at once", "in another order"],
)
@pytest.mark.variations
def test_a_round_gets_a_line_of_the_input_only_on_evidence(tmp_path, text, lines):
    steps = traced(source(tmp_path, "main.py", text), COMMANDS)["steps"]
    assert list(dict.fromkeys(each["input_line"] for each in steps if each["input_line"])) == lines


@pytest.mark.parametrize(
    ("name", "value", "chains"),
    [
        ("nxt", [0, 3, 0, 4, 0, 2], [[1, 3, 4], [5, 2]]),
        ("next", [-1, 0, 1], [[2, 1, 0]]),
        ("nxt", [0, 2, 1], [[1, 2, 1]]),
        ("next_board", [0, 2, 1], []),
    ],
)
def test_a_table_of_next_numbers_is_read_as_its_chains(name, value, chains):
    assert chains_in(name, value) == chains


def test_what_the_first_command_sets_up_lasts():
    folder = ROOT / "examples" / "bakery"
    said = shown(folder / "main.py", (folder / "tests" / "1.in").read_text(), "--round", 2)
    assert "Each item of waiting is a heap" in said
