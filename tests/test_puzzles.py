"""What holds for every puzzle. A new folder is tested here with no further work."""

import json
from itertools import islice

import pytest

import gridcoach
from gridcoach import catalog
from gridcoach.core import material
from gridcoach.core.deadline import Deadline
from gridcoach.core.i18n import LANGUAGES, use_language
from gridcoach.core.seeded import SeededRandom
from gridcoach.core.simulation import Simulation
from gridcoach.export.statement import as_latex
from gridcoach.render import data, page, svg, terminal

pytestmark = pytest.mark.parametrize("puzzle", catalog.all_puzzles(), ids=lambda puzzle: puzzle.name)


def random_boards(puzzle, count):
    random = SeededRandom(1)
    kinds = (puzzle.small_board, puzzle.middle_board, puzzle.any_board)
    return [kind(random) for kind in kinds for _board in range(count)]


def test_it_is_found_by_each_of_its_names(puzzle):
    names = puzzle.name, puzzle.number, puzzle.korean_title, puzzle.korean_title.replace(" ", "")
    assert [catalog.find(name) for name in names] == [puzzle] * 4


def test_its_boards_repeat_keep_the_limits_and_survive_their_own_text(puzzle):
    assert random_boards(puzzle, 5) == random_boards(puzzle, 5)
    generated = [puzzle.generate(seed, family, {}) for family in puzzle.families for seed in range(30)]
    for board in [*puzzle.standard_boards, *random_boards(puzzle, 100), *generated]:
        assert puzzle.within_limits(board)
        assert gridcoach.parse(str(board), puzzle.name) == board


def test_the_statements_examples_are_right_and_told_from_other_puzzles(puzzle):
    examples = material.examples(puzzle, "en")
    assert len(examples) >= 2
    assert examples == material.examples(puzzle, "ko")
    for example in examples:
        # Every blizzard board is a rain board too.
        board = gridcoach.parse(example.input, puzzle.name if puzzle.name == "blizzard" else None)
        assert board == puzzle.written(example.input)
        assert gridcoach.check(board, example.output) is None
        assert gridcoach.parse(" ".join(example.input.split()), puzzle.name) == board
    assert as_latex(puzzle.name, material.statement(puzzle, "en")).isascii()


def test_each_witness_shows_its_misreading_where_the_rules_first_part(puzzle):
    truth = puzzle.variants[0]
    for misreading, witness in zip(puzzle.misreadings, puzzle.witnesses, strict=True):
        assert misreading.rule in puzzle.rules
        variant = puzzle.variant([misreading], misreading.forms[:1])
        assert variant.predict(witness) not in (None, truth.predict(witness)), misreading.id
        if isinstance(puzzle, Simulation):
            assert variant.contrast(witness, str(variant.predict(witness))), misreading.id


def test_every_pair_of_misreadings_plays_to_an_end(puzzle):
    board = puzzle.small_board(SeededRandom(1))
    assert len({variant.predict(board) for variant in puzzle.variants} | {None}) > 1


def test_any_board_can_shrink_to_a_tiny_one(puzzle):
    board = max(random_boards(puzzle, 2)[2:4], key=puzzle.weight)
    while True:
        lighter = (each for each in puzzle.smaller(board) if puzzle.weight(each) < puzzle.weight(board))
        if not (found := list(islice(filter(puzzle.within_limits, lighter), 1))):
            break
        board = found[0]
    assert board.size <= min(witness.size for witness in puzzle.witnesses)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_renderer_takes_its_story(puzzle, language, capsys):
    use_language(language)
    for board in puzzle.witnesses:
        story = puzzle.explain(board, None, Deadline())
        terminal.print_story(terminal.new_console(), story)
        for text in (capsys.readouterr().out, svg.picture(story), page.page(story)):
            assert story.chapters[-1].title in text
        assert len(json.loads(json.dumps(data.as_json(story)))["frames"]) == len(story.frames)
