"""Judging a folder, and telling the puzzle from a path."""

import json
import unicodedata

import pytest
from markdown_it import MarkdownIt
from rich.cells import cell_len

from gridcoach import catalog
from tests.support import ROOT, SHARK, need_posix, run, write

WRONG = (ROOT / "examples/shark/rainbow_visited.py").read_text()


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("백준/Gold/21609.\u2005상어\u2005중학교/상어\u2005중학교.py", "shark"),
        (unicodedata.normalize("NFD", "삼성/상어중학교.cpp"), "shark"),
        ("21609/old/P17500_2.java", "border"),
        ("week1/BOJ21609/Main.java", "shark"),
        ("파이어스톰2.py", "firestorm"),
        ("shark.py", "shark"),
        ("BabyShark.java", "baby-shark"),
        ("17086. 아기 상어 2/아기 상어 2.py", None),
        ("BOJ_17086_아기상어2.java", None),
        ("19237_adult_shark.py", None),
        ("2024. 3. 5/상어중학교_0305.py", "shark"),
        ("아기상어2.py", None),
        ("아기 상어 2/main.py", None),
        ("BabyShark2.java", None),
        ("adult_shark.py", None),
        ("16236_아기상어2.py", "baby-shark"),
        ("아기상어_20240305.py", "baby-shark"),
        ("216090.py", None),
        ("21609_17500.py", None),
        ("training/main.py", None),
        ("rain/other/week/main.py", None),
    ],
)
def test_a_path_tells_its_puzzle(path, name):
    puzzle = catalog.puzzle_in_path(f"/study/{path}")
    assert (puzzle and puzzle.name) == name


@pytest.fixture
def folder(tmp_path):
    write(tmp_path / "study/백준/Gold/21609. 상어 중학교/아주 긴 이름을 가진 첫 번째 풀이.py", WRONG)
    write(tmp_path / "study/백준/Gold/21609. 상어 중학교/README.md", "notes")
    write(tmp_path / "study/17500.py", "def (")
    write(tmp_path / "study/other.py", "print(1)")
    write(tmp_path / "study/.git/21609.py", "print(1)")
    return tmp_path / "study"


@pytest.mark.parametrize(("language", "totals"), [("en", "CE 1, WA 1, skipped 2"), ("ko", "건너뜀 2")])
@pytest.mark.thorough
def test_the_table_fits_has_every_file_and_ends_with_totals(folder, language, totals):
    done = run("judge", folder, "--lang", language)
    lines = done.stdout.splitlines()
    assert (done.returncode, max(map(cell_len, lines)) <= 80) == (1, True)
    assert all(name in done.stdout for name in ("17500.py", "other.py", "README.md"))
    assert totals in lines[-2]
    assert "shared-rainbow] 1" in lines[-1]


@pytest.mark.thorough
def test_a_named_puzzle_is_for_every_source(folder):
    done = run("judge", "shark", folder, "--input", write(folder.parent / "board", SHARK), "--json")
    assert [json.loads(line)["verdict"] for line in done.stdout.splitlines()] == ["CE", "WA", "AC"]


def test_a_source_alone_tells_its_puzzle_or_gets_advice(folder):
    assert "CE" in run("judge", "17500.py", cwd=folder).stdout
    done = run("judge", "other.py", cwd=folder)
    assert (done.returncode, "gridcoach judge PUZZLE other.py" in done.stderr) == (2, True)
    assert "no such file" in run("judge", "21609.py", cwd=folder).stderr


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["아기상어2.py"], ["may mean problem 17086", "judge PUZZLE"]),
        (["14502.py"], ["14502, which is not one of gridcoach's"]),
        (["21609.kt"], ["Kotlin", "--command"]),
        (["main.kt"], ["Kotlin", "--command", "judge PUZZLE"]),
        (["shark", "main.rs"], ["Rust", "--command"]),
    ],
)
@pytest.mark.variations
def test_another_problem_or_language_is_named(tmp_path, words, expected):
    write(tmp_path / words[-1], "print(1)").chmod(0o755)
    alone, in_folder = run("judge", *words, cwd=tmp_path), run("judge", ".", "--json", cwd=tmp_path)
    assert (alone.returncode, in_folder.returncode) == (2, 2)
    assert all(phrase in alone.stderr for phrase in expected), alone.stderr
    assert expected[0] in in_folder.stderr


def test_a_titles_last_word_will_do_where_no_other_title_has_it():
    found = [catalog.find(word) for word in ("블리자드", "중학교", "상어", "학교", "")]
    assert [puzzle and puzzle.name for puzzle in found] == ["blizzard", "shark", None, None, None]
    assert "21611" in run("problem", "블리자드").stdout


def test_names_stay_text_in_markdown(tmp_path):
    need_posix()
    name = "<b>|*x*[a](b)`&amp;\\.py"
    write(tmp_path / "group" / name, "def (")
    run("judge", "shark", tmp_path / "group", "-o", tmp_path / "table.md")
    tokens = MarkdownIt().enable("table").parse((tmp_path / "table.md").read_text(encoding="utf-8"))
    cells = [[(part.type, part.content) for part in token.children] for token in tokens if token.children]
    assert [("text", name)] in cells
