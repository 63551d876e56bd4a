"""What the player is given to show."""

import pytest

from gridcoach import catalog
from gridcoach.core import material
from gridcoach.core.deadline import Deadline
from gridcoach.render.slides import slides_of


@pytest.mark.parametrize("puzzle", catalog.all_puzzles(), ids=lambda puzzle: puzzle.name)
def test_every_step_has_a_caption(puzzle):
    boards = [*(puzzle.written(example.input) for example in material.examples(puzzle)), *puzzle.witnesses]
    slides = [slide for board in boards for slide in slides_of(puzzle.explain(board, None, Deadline()))]
    assert {slide.title for slide in slides if not slide.notes} == set()


def test_a_caption_counts_the_blocks_that_fall():
    shark = catalog.by_name("shark")
    story = shark.explain(shark.written("3 3\n2 3 -1\n1 1 2\n-1 1 3"), range(1, 2), Deadline())
    assert [slide.notes for slide in slides_of(story)[2:5]] == [
        ["Blocks that fall: 2."],
        ["The board turns 90° counter-clockwise."],
        ["Blocks that fall: 1."],
    ]
