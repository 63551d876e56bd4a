"""`problem` and `new`."""

import pytest
from rich.cells import cell_len

from gridcoach import catalog
from gridcoach.cli.main import main
from gridcoach.core import material
from gridcoach.core.i18n import use_language
from gridcoach.core.puzzle import Limits
from gridcoach.run.program import built
from gridcoach.run.submission import Submission
from tests.support import need_compiler_for, run, write

PUZZLES = catalog.all_puzzles()


def printed(capsys, *words):
    assert main(list(words)) == 0
    return capsys.readouterr().out


@pytest.mark.parametrize("language", ["en", "ko"])
def test_the_list_has_every_puzzle_in_order_within_80_columns(capsys, language):
    lines = printed(capsys, "problem", "--lang", language).splitlines()
    assert [line.split()[0] for line in lines[1:-1] if line[:1].strip()] == [each.name for each in PUZZLES]
    assert max(map(cell_len, lines)) <= 80


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda puzzle: puzzle.name)
def test_examples_and_solutions_can_be_copied_from_the_screen(capsys, puzzle, language):
    statement = printed(capsys, "problem", *puzzle.korean_title.split(), "--lang", language)
    assert all(f"\n{example.input}" in statement for example in material.examples(puzzle))
    assert "**" not in statement
    assert statement.encode("cp949", "replace").decode("cp949") == statement
    editorial = printed(capsys, "problem", puzzle.name, "--solution", "--lang", language)
    assert material.editorial(puzzle).rpartition("```python\n")[2].removesuffix("```\n") in editorial


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ([], "shark.py"),
        (["--language", "java"], "Main.java"),
        (["내 풀이.cpp"], "내 풀이.cpp"),
        (["--language", "c", "a.c"], "a.c"),
    ],
)
def test_a_starter_file_is_written_once_and_never_over_another(tmp_path, words, name):
    assert run("new", "상어중학교", *words, cwd=tmp_path).returncode == 0
    assert [path.name for path in tmp_path.iterdir()] == [name]
    write(tmp_path / name, "mine")
    assert run("new", "shark", *words, cwd=tmp_path).returncode == 2
    assert (tmp_path / name).read_text() == "mine"


@pytest.mark.thorough
@pytest.mark.parametrize("language", material.STARTER_FILES)
@pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda puzzle: puzzle.name)
def test_a_starter_builds_strictly_and_reads_the_largest_board(tmp_path, puzzle, language):
    use_language("ko")
    source = write(tmp_path / material.STARTER_FILES[language], material.starter(puzzle, language))
    need_compiler_for(source)
    with built(Submission(str(source), strict=True), 1024) as program:
        assert program.build_errors is None
        done = program.workers[0].run(str(puzzle.standard_boards[-1]).encode(), Limits(10, 1024))
    assert (done.code, done.errors, done.output.split()[0] in (b"0", b"no")) == (0, b"", True)
