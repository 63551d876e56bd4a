import hashlib

import pytest

import gridcoach
from gridcoach.core.deadline import Deadline
from gridcoach.puzzles.seats import PUZZLE

EXAMPLE = "3/1 4 6 9 7/8 1 5 4 3/5 8 4 1 3/9 6 8 7 3/3 2 5 4 7/2 5 8 9 3/7 8 3 9 5/4 2 7 8 1/6 4 8 1 3"


def oracle(board, position=lambda r, c: (r, c)):
    free, seat_of = {(r, c) for r in range(board.size) for c in range(board.size)}, {}

    def beside(r, c):
        return {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}

    for pupil, *liked in board.rows:
        friends = {seat_of.get(each) for each in liked}
        keys = (
            (-len(beside(*seat) & friends), -len(beside(*seat) & free), position(*seat), seat)
            for seat in free
        )
        seat_of[pupil] = min(keys)[-1]
        free.remove(seat_of[pupil])
    counts = (
        len(beside(*seat_of[pupil]) & {seat_of[each] for each in liked}) for pupil, *liked in board.rows
    )
    return sum(10**count // 10 for count in counts)


def test_the_standard_boards_agree_with_the_oracle_and_come_near_the_highest_score():
    scores = [oracle(board) for board in PUZZLE.standard_boards]
    assert [str(gridcoach.solve(board)) for board in PUZZLE.standard_boards] == [
        f"{score}\n" for score in scores
    ]
    assert max(scores) > 0.99 * (18 * 18 * 1000 + 4 * 18 * 100 + 4 * 10)


@pytest.mark.parametrize("position", [lambda r, c: (c, r), lambda r, c: (-r, -c), lambda r, c: (r, -c)])
def test_a_mirrored_tie_break_is_no_mistake(position):
    for board in PUZZLE.standard_boards[:60]:
        assert gridcoach.check(board, str(oracle(board, position))) is None


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("1 8 4 6 3", "a second for pupil 1"),
        ("5 8 4 1 5", "four different other pupils"),
        ("5 8 4 1 1", "four different other pupils"),
        ("5 8 4 1 10", "from 1 to N×N = 9"),
    ],
)
def test_a_board_outside_the_limits_is_refused(line, cause):
    with pytest.raises(gridcoach.InputError, match=cause) as refusal:
        gridcoach.parse(EXAMPLE.replace("5 8 4 1 3", line).replace("/", "\n"))
    assert refusal.value.line == 4


def test_the_pictures_say_why_a_seat_wins_and_where_the_points_come_from():
    _start, *turns, end = PUZZLE.explain(PUZZLE.written(EXAMPLE), None, Deadline()).frames
    assert turns[1].notes[1] == "Tied on both counts; row 0 beats row 1."
    assert (turns[1].places_of("outline"), turns[1].places_of("dot")) == ([(0, 1)], [(1, 1)])
    assert turns[-1].notes[1] == "It is the only free seat."
    assert [row[2] for row in end.table.rows] == ["0", "4", "50", "0", "0"]


def test_a_seed_gives_the_same_board_for_ever():
    text = "".join(str(gridcoach.generate("seats", seed=seed)) for seed in range(5))
    assert hashlib.sha256(text.encode()).hexdigest()[:12] == "c3fcdbc22fdc"
