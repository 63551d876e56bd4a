import doctest

import pytest

import gridcoach
from gridcoach import catalog
from tests.support import ROOT, SHARK, board


def test_the_manuals_examples_hold():
    failed, tried = doctest.testfile(str(ROOT / "docs" / "api.md"), module_relative=False, encoding="utf-8")
    assert (failed, tried > 5) == (0, True)


def test_every_public_name_exists_and_every_error_is_of_one_family():
    assert [getattr(gridcoach, name).__name__ for name in gridcoach.__all__] == gridcoach.__all__
    assert issubclass(gridcoach.InputError, gridcoach.GridcoachError)
    assert issubclass(gridcoach.UndecidedError, gridcoach.GridcoachError)


def test_values_are_immutable_and_hashable():
    assert len({board(SHARK), board(SHARK)}) == 1
    with pytest.raises(AttributeError):
        board(SHARK).colours = 4


@pytest.mark.parametrize(
    ("output", "kind"),
    [
        ("18", None),
        (" 18 \r\n\n", None),
        ("19", "wrong-score"),
        ("018", "wrong-score"),
        ("", "format"),
        ("#1 18", "format"),
    ],
)
def test_checking_a_score(output, kind):
    fault = gridcoach.check(board(SHARK), output)
    assert (fault and fault.kind) == kind


@pytest.mark.parametrize("text", ["1/A", "1/.", "2/AA/AA", "5/...../...../...../...../....."])
def test_border_boards_outside_the_contests_limits_are_solved(text):
    assert gridcoach.check(board(text), gridcoach.solve(board(text))) is None
    assert gridcoach.solve(board(text)).fence


@pytest.mark.parametrize(("puzzle", "options"), [("shark", {}), ("border", {"family": "solvable"})])
def test_time_running_out_is_never_an_answer(puzzle, options):
    with pytest.raises(gridcoach.UndecidedError):
        gridcoach.solve(gridcoach.generate(puzzle, 60, **options), time_limit=1e-9)


@pytest.mark.parametrize("puzzle", catalog.all_puzzles(), ids=lambda puzzle: puzzle.name)
def test_default_boards_are_within_the_contests_limits(puzzle):
    assert all(puzzle.within_limits(gridcoach.generate(puzzle.number, seed=seed)) for seed in range(200))


@pytest.mark.parametrize("size", [1, 2, 3, 4, 9])
def test_a_solvable_board_is_solvable(size):
    for seed in range(20):
        start = gridcoach.generate(
            "border", size, seed=seed, family="solvable", colours=1 + seed % 6, density=0.8
        )
        assert gridcoach.solve(start).fence


@pytest.mark.parametrize(
    "options",
    [
        {"size": 0},
        {"size": 2.5},
        {"size": "3"},
        {"speed": 3},
        {"size": 10**9},
        {"family": "maze"},
        {"density": 0.5},
        {"black": float("nan")},
        {"black": 0.6, "rainbow": 0.6},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(gridcoach.InputError):
        gridcoach.generate("shark", **options)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: gridcoach.check(board(SHARK), 9), "output to be str, bytes or an Answer, but found int"),
        (lambda: gridcoach.solve(SHARK), "board to be a Board, as parse"),
        (lambda: gridcoach.parse(None), "text to be str or bytes"),
        (lambda: gridcoach.solve(board(SHARK), time_limit="1"), "time_limit to be a number"),
        (lambda: gridcoach.solve(gridcoach.generate("shark", 60), time_limit=1e-9), "larger time_limit"),
    ],
)
def test_a_misuse_is_explained_in_the_apis_words(call, words):
    with pytest.raises(gridcoach.GridcoachError, match=words):
        call()
