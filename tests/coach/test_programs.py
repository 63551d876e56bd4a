"""Whole programs, written apart from the product's misreadings. Each one's first line gives its verdict."""

import pytest

import gridcoach
from gridcoach import catalog
from gridcoach.coach import coaching
from gridcoach.coach import judge as judging
from gridcoach.run.submission import Submission
from tests import oracles
from tests.support import ROOT, need_compiler_for

PROGRAMS = [
    pytest.param(puzzle, path, id=f"{puzzle.name}/{path.name}")
    for puzzle in catalog.all_puzzles()
    for folder in (
        ROOT / "tests/programs" / puzzle.name,
        ROOT / "examples" / puzzle.name,
        puzzle.folder / "programs",
    )
    for path in sorted(folder.rglob("*"))
    if path.suffix in (".c", ".cpp", ".java", ".py")
]


def declared(path):
    verdict, *misreadings = path.read_text(encoding="utf-8").split("\n")[0].split("expect:")[1].split()
    return verdict, set(misreadings)


@pytest.mark.parametrize(("puzzle", "path"), PROGRAMS)
def test_a_program_gets_its_verdict_and_diagnosis(puzzle, path, monkeypatch):
    need_compiler_for(path)
    verdict, misreadings = declared(path)
    # The result must not depend on the machine's speed, and long searches that prove nothing are cut.
    monkeypatch.setattr(judging, "CASES_SECONDS", 600)
    monkeypatch.setattr(judging, "EXTRA_SECONDS", 0 if verdict == "AC" else 600)
    monkeypatch.setattr(coaching, "DIAGNOSE_SECONDS", 600)
    monkeypatch.setattr(coaching, "LEAST_SHRINK_SECONDS", 600 if misreadings else 1)
    monkeypatch.setattr(coaching, "MOST_SHRINK_SECONDS", 1)
    report = judging.judge(
        puzzle, Submission(str(path)), judging.Plan(time_limit=None if verdict == "TLE" else 10)
    )
    assert (report.verdict, {misreading.id for misreading in report.misreadings}) == (verdict, misreadings)
    if verdict == "AC":
        assert (report.counterexample, report.notes) == (None, [])
        return
    found = report.counterexample
    assert puzzle.within_limits(found.board)
    assert gridcoach.check(found.board, found.got) is not None
    if puzzle.name == "shark":
        assert found.expected == f"{oracles.shark_score(found.board.rows)}\n"
    if misreadings:
        assert found.board.size <= 3
        assert report.story.chapters[0].compared
    elif verdict == "WA":
        assert any("No known misreading" in note for note in report.notes)


def test_every_misreading_has_a_program():
    covered = {name for program in PROGRAMS for name in declared(program.values[1])[1]}
    known = {
        each.id
        for puzzle in catalog.all_puzzles()
        for theory in puzzle.variants
        for each in theory.misreadings
    }
    assert covered == known
