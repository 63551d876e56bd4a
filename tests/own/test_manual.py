import pytest

from gridcoach.core.seeded import SeededRandom
from gridcoach.own.folder import read_folder
from gridcoach.own.format import Format
from gridcoach.own.materials import DEFAULT_LIMITS
from gridcoach.own.problem import OwnProblem
from tests.support import ROOT, blocks, write

MANUAL = "".join(
    (ROOT / "docs" / name).read_text(encoding="utf-8") for name in ("own-problems.md", "formats.md")
)


def test_the_manuals_formats_draw_inputs():
    formats = list(map(Format, blocks(MANUAL, "format")))
    assert [len({each.small(SeededRandom(seed)) for seed in range(5)}) for each in formats] == [5] * 4


def test_the_manuals_folder_has_the_default_limits(tmp_path):
    for name in ("tests/1.in", "reference.cpp", "format.txt"):
        write(tmp_path / name, "")
    write(tmp_path / "gridcoach.toml", *blocks(MANUAL, "toml"))
    assert read_folder(tmp_path).limits == DEFAULT_LIMITS


@pytest.mark.parametrize("name", ["snail", "bakery"])
def test_an_examples_statements_show_its_first_test_and_its_tests_are_legal(name):
    folder = ROOT / "examples" / name
    for language in ("en", "ko"):
        statement = (folder / f"problem.{language}.md").read_text(encoding="utf-8")
        assert blocks(statement, "input") == [(folder / "tests/1.in").read_text()]
        assert blocks(statement, "output") == [(folder / "tests/1.out").read_text()]
    problem = OwnProblem(read_folder(folder))
    assert [problem.warnings(board) for board in problem.examples] == [[], []]
