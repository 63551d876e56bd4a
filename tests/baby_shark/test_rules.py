import hashlib
from itertools import count, pairwise

import pytest

import gridcoach
from gridcoach.core.deadline import Deadline
from gridcoach.puzzles.baby_shark import PUZZLE


def oracle(rows):
    """The distance to each meal, found by widening the set of cells in reach."""
    sea = {(r, c): value for r, row in enumerate(rows) for c, value in enumerate(row)}
    shark = max(sea, key=sea.get)
    sizes, distances = (size for size in count(2) for _meal in range(size)), []
    while True:
        sea[shark], size, reach, distance = 0, next(sizes), {shark}, 0
        while not (prey := [cell for cell in reach if 0 < sea[cell] < size]):
            beside = {cell for r, c in reach for cell in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))}
            if not (new := {cell for cell in beside - reach if cell in sea and sea[cell] <= size}):
                return distances
            reach, distance = reach | new, distance + 1
        shark = min(prey)
        distances.append(distance)


def test_the_standard_boards_agree_with_the_oracle_and_reach_the_extremes():
    games = [oracle(board.rows) for board in PUZZLE.standard_boards]
    assert [str(gridcoach.solve(board)) for board in PUZZLE.standard_boards] == [
        f"{sum(game)}\n" for game in games
    ]
    assert {0, 399} <= set(map(len, games))
    assert max(distance for game in games for distance in game) == 249
    assert max(map(sum, games)) > 1000


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("2/9 0/0 7", 3, "a fish from 1 to 6, or 9 for the shark, but found 7"),
        ("3/9 0 0/0 0 9/0 0 0", 3, "found a second"),
        ("2/0 0/0 1", 2, "found none"),
        ("1/9", 1, "from 2 to 20"),
    ],
)
def test_a_board_outside_the_limits_is_refused(text, line, cause):
    with pytest.raises(gridcoach.InputError, match=cause) as refusal:
        gridcoach.parse(text.replace("/", "\n"), "baby-shark")
    assert refusal.value.line == line


def test_the_pictures_show_a_route_that_can_be_swum_and_why_its_fish_wins():
    story = PUZZLE.explain(PUZZLE.written("4/1 5 0 1/0 0 0 4/4 0 0 9/1 0 5 2"), None, Deadline())
    choices = [frame for frame in story.frames if frame.stage == "choose"]
    assert [len(frame.places_of("path")) - 1 for frame in choices] == [4, 5, 5, 5]
    for frame in choices:
        for (r, c), (y, x) in pairwise(frame.places_of("path")):
            assert abs(r - y) + abs(c - x) == 1
            assert (frame.cells[y][x] or 0) <= frame.facts["size"]
    assert choices[0].notes[1] == "Tied on distance; row 0 beats row 3."
    assert choices[0].places_of("dot") == [(3, 0)]


def test_a_detour_to_the_right_fish_is_the_first_difference():
    board, misreading = PUZZLE.written("3/9 2 1/0 0 0/0 0 0"), PUZZLE.misreadings[0]
    story = PUZZLE.variant([misreading], misreading.forms).contrast(board, "4")
    assert [len(frame.places_of("path")) for frame in story.frames] == [3, 5]


@pytest.mark.parametrize("size", [2, 3, 5, 6])
def test_a_generated_board_needs_no_name(size):
    for seed in range(10):
        board = gridcoach.generate("baby-shark", size, seed=seed)
        assert gridcoach.parse(str(board)) == board


def test_a_seed_gives_the_same_board_for_ever():
    text = "".join(
        str(gridcoach.generate("baby-shark", size, seed=seed)) for seed in range(5) for size in (None, 5)
    )
    assert hashlib.sha256(text.encode()).hexdigest()[:12] == "037c0d8d7bcc"
