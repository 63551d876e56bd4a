import pytest

from gridcoach.puzzles.shark import PUZZLE
from tests import oracles
from tests.support import board

WITNESSES = [
    ("rainbow-visited", "2 2/1 0/2 2", 9, 8, "Choose"),
    ("anchor-last", "3 3/1 2 1/1 3 3/2 3 3", 24, 29, "Choose"),
    ("anchor-rainbow", "3 2/-1 -1 0/0 2 1/-1 2 1", 18, 9, "Choose"),
    ("rainbow-only", "2 1/-1 -1/0 0", 0, 4, "Choose"),
    ("tie-no-rainbow", "3 3/-1 0 1/-1 -1 3/-1 -1 3", 8, 4, "Choose"),
    ("tie-fewest-rainbows", "3 3/-1 -1 -1/-1 3 3/0 1 -1", 4, 8, "Choose"),
    ("tie-smallest-anchor", "3 2/2 2 2/1 -1 0/1 1 0", 29, 34, "Choose"),
    ("tie-column-first", "3 2/0 1 2/-1 -1 0/0 1 -1", 8, 12, "Choose"),
    ("size-ignored", "2 2/1 1/0 2", 9, 8, "Choose"),
    ("single-block", "1 1/1", 0, 1, "Choose"),
    ("clockwise", "3 2/-1 1 -1/-1 2 2/-1 1 -1", 8, 4, "Turn left"),
    ("through-black", "3 2/-1 2 2/-1 -1 0/1 1 0", 16, 20, "Gravity"),
    ("black-falls", "3 1/-1 -1 0/-1 -1 1/0 1 -1", 8, 4, "Gravity"),
    ("rainbow-fixed", "3 2/-1 1 0/-1 -1 2/0 1 0", 9, 13, "Gravity"),
    ("no-first-gravity", "3 3/-1 -1 1/-1 -1 1/-1 3 3", 4, 8, "Gravity"),
    ("no-second-gravity", "3 2/2 -1 2/1 -1 0/1 1 0", 29, 25, "Gravity again"),
    ("colour-bomb", "4 5/2 3 3 4/3 1 1 5/4 4 3 1/4 -1 3 2", 21, 30, "Choose"),
]


def variant_of(*ids):
    return next(
        variant for variant in PUZZLE.variants if [each.id for each in variant.misreadings] == list(ids)
    )


@pytest.mark.parametrize(("name", "text", "right", "wrong", "step"), WITNESSES)
def test_a_misreading_gives_its_known_score_and_parts_at_its_own_step(name, text, right, wrong, step):
    witness = board(text)
    assert variant_of().predict(witness).values[0] == oracles.shark_score(witness.rows) == right
    assert variant_of(name).predict(witness).values == (wrong,)
    (chapter,) = variant_of(name).contrast(witness, f"{wrong}\n").chapters
    assert chapter.title.endswith(step)
    true, misread = chapter.frames[-2:]
    assert (true.cells, true.overlays) != (misread.cells, misread.overlays)


def test_the_ids_are_these_and_no_others():
    assert {each.id for variant in PUZZLE.variants for each in variant.misreadings} == {
        row[0] for row in WITNESSES
    }


def test_a_complete_tie_leaves_the_score_open():
    variant, tied = variant_of("anchor-rainbow"), board("3 3/0 3 1/0 2 3/1 3 2")
    assert variant.predict(tied) is None
    assert variant.allows(tied, "13")
    assert variant.allows(tied, "9")


def test_a_wrong_choice_tells_how_the_right_group_was_ranked():
    (chapter,) = variant_of("rainbow-visited").contrast(board("2 2/1 0/2 2"), "8").chapters
    assert (
        chapter.frames[1].notes[1] == "The right group counts as size 2, rainbow count 0 and anchor (1, 0)."
    )


def test_a_wrong_fall_marks_the_cells_that_differ():
    (chapter,) = variant_of("black-falls").contrast(board("3 1/-1 -1 0/-1 -1 1/0 1 -1"), "4").chapters
    assert chapter.frames[-1].places_of("mismatch") == [(0, 0), (0, 1), (2, 0), (2, 1)]
