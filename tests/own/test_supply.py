"""The inputs of a judging are drawn where the game comes to life."""

from gridcoach.core.seeded import SeededRandom
from gridcoach.own.format import Format
from gridcoach.own.supply import FormatSupply

FORMAT = Format("N = 3..4, Q = 1..100\nN x N grid of 0..2\nQ lines of 0..3\n")


def answer(board):
    """Something happens only in a long game, on a grid with some traps and no wall."""
    side, turns = map(int, board.rows[0].split())
    cells = " ".join(board.rows[1 : side + 1]).split()
    return str(cells.count("1") * (turns > 10 and "2" not in cells))


def test_styles_that_give_a_rare_answer_are_drawn_again():
    supply, random = FormatSupply(FORMAT, "format"), SeededRandom(1)
    judged = list(supply.for_judging(random, answer))
    blind = [supply.small(random) for _ in judged]
    lively, by_chance = ({board for board in boards if answer(board) != "0"} for boards in (judged, blind))
    assert len(lively) > 3 * len(by_chance) > 0
    assert sum(answer(board) == "0" for board in judged) > len(judged) / 5
