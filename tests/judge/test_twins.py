"""Codetree's twins: other names of some puzzles, and a note for those with other rules."""

import textwrap
import unicodedata

import pytest

from gridcoach import catalog
from gridcoach.judge.judge import Plan
from gridcoach.render.group import Outcome
from tests.locate.programs import judged_until
from tests.support import ROOT, run, run_json, write

PROGRAMS = ROOT / "tests/programs"
BY_ANSWERS, BY_PATH = "behaves like a solution of Codetree's", "The path names Codetree's"


def judged(name, path, **plan):
    return judged_until(catalog.by_name(name), path, Plan(10, **plan), lambda report: True)


def twin_notes(report):
    return [note for note in report.notes if "Codetree" in note]


@pytest.mark.parametrize(
    ("name", "title", "slug"),
    [
        ("seats", "놀이기구 탑승", "go-on-the-rides"),
        ("baby-shark", "전투 로봇", "fighting-robot"),
        ("tornado", "청소는 즐거워", "cleaning-is-joyful"),
    ],
)
def test_a_twin_with_the_same_rules_is_another_name(name, title, slug):
    camel = slug.title().replace("-", "")
    paths = [f"240410/{title}/{slug}.py", f"{camel}.java", unicodedata.normalize("NFD", f"{title}/1/main.c")]
    assert {catalog.puzzle_in_path(f"/study/{path}").name for path in paths} == {name}
    assert {catalog.by_name(word).name for word in (title, title.replace(" ", ""), slug)} == {name}
    assert run("problem", *title.split()).stdout == run("problem", name).stdout != ""


@pytest.mark.parametrize(
    ("name", "program", "title", "misreadings"),
    [
        ("shark", "colour_bomb.py", "색깔 폭탄", []),
        ("rain", "mirrored_directions.py", "나무 타이쿤", []),
        ("firestorm", "moves_quarters.py", "회전하는 빙하", ["quarters-only"]),
        ("blizzard", "directions_from_zero.py", "미로 타워 디펜스", []),
    ],
)
@pytest.mark.variations
def test_a_solution_of_a_twin_is_known_by_its_answers(name, program, title, misreadings):
    report = judged(name, PROGRAMS / name / program)
    [note] = twin_notes(report)
    assert f"{BY_ANSWERS} {title}" in note
    assert "--against" in note
    assert [each.id for each in report.misreadings] == misreadings
    assert title in Outcome(program, report).cause


@pytest.mark.parametrize(
    ("name", "program", "old", "new"),
    [
        ("rain", "mirrored_directions.py", "water[r][c] >= 2", "water[r][c] > 2"),
        ("blizzard", "directions_from_zero.py", "score += line[at]", "pass"),
    ],
)
def test_some_of_a_twins_rules_are_not_enough(tmp_path, name, program, old, new):
    source = (PROGRAMS / name / program).read_text()
    assert old in source
    report = judged(name, write(tmp_path / "main.py", source.replace(old, new)))
    assert report.verdict != "AC"
    assert not twin_notes(report)


def test_the_fewest_rainbows_alone_are_a_misreading_and_no_twin():
    report = judged("shark", PROGRAMS / "shark/tie_fewest_rainbows.py")
    assert ([each.id for each in report.misreadings], twin_notes(report)) == (["tie-fewest-rainbows"], [])


@pytest.mark.parametrize("verdict", ["AC", "RE"])
def test_a_path_alone_is_told_as_a_path(tmp_path, verdict):
    rain = catalog.by_name("rain")
    source = (rain.folder / "programs/solution.py").read_bytes() if verdict == "AC" else "1 / 0"
    report = judged("rain", write(tmp_path / "나무 타이쿤/main.py", source), boards=rain.witnesses[:1])
    [note] = twin_notes(report)
    assert (report.verdict, bool(report.may_solve)) == (verdict, verdict != "AC")
    assert note.startswith(f"{BY_PATH} 나무 타이쿤")


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("240410/나무 타이쿤/tree-tycoon.py", None),
        ("magic_shark/TreeTycoon.java", None),
        ("rain/tree-tycoon.py", "rain"),
        ("21610_나무타이쿤.py", "rain"),
    ],
)
def test_a_twin_with_other_rules_is_no_name_of_a_puzzle(path, name):
    puzzle = catalog.puzzle_in_path(f"/study/{path}")
    assert (puzzle and puzzle.name) == name
    assert name or "나무 타이쿤" in catalog.why_no_puzzle(f"/study/{path}")


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize("words", [(), ("maze-tower-defense",), ("미로", "타워", "디펜스")])
def test_the_command_points_to_a_reference(tmp_path, words, language):
    done = run("judge", *words, write(tmp_path / "maze-tower-defense.py", "print(0)"), "--lang", language)
    assert (done.returncode, done.stdout) == (2, "")
    assert all(word in done.stderr for word in ("maze-tower-defense)", "blizzard", "--against"))


@pytest.mark.thorough
def test_a_twin_is_known_in_many_cases_too(tmp_path):
    source = (PROGRAMS / "rain/mirrored_directions.py").read_text().replace("print(", 'print(f"#{case}", ')
    looped = "for case in range(1, int(input()) + 1):\n" + textwrap.indent(source, "    ")
    report = run_json("judge", "rain", write(tmp_path / "main.py", looped), "--cases")
    assert any(BY_ANSWERS in note for note in report["notes"])
