"""Whole programs, written apart from the product's misreadings. Each one's first line gives its verdict."""

import pytest

import gridcoach
from gridcoach import catalog
from gridcoach.judge.judge import Plan
from gridcoach.render.account import Account
from tests import oracles
from tests.locate.programs import judged_until
from tests.support import ROOT, need_compiler_for

QUICK = {"right_priority_queue.java", "anchor_rainbow.cpp", "two_regions.py"}
PROGRAMS = [
    pytest.param(
        puzzle,
        path,
        id=f"{puzzle.name}/{path.name}",
        marks=[] if path.name in QUICK else pytest.mark.thorough,
    )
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
    first_line = (
        "expect: AC" if path.name == "solution.py" else path.read_text(encoding="utf-8").split("\n")[0]
    )
    verdict, *misreadings = first_line.split("expect:")[1].split()
    return verdict, set(misreadings)


@pytest.mark.parametrize(("puzzle", "path"), PROGRAMS)
@pytest.mark.thorough
def test_a_program_gets_its_verdict_and_diagnosis(puzzle, path):
    need_compiler_for(path)
    verdict, misreadings = declared(path)
    report = judged_until(
        puzzle, path, Plan(time_limit=None if verdict == "TLE" else 10), lambda report: True
    )
    assert (report.verdict, {misreading.id for misreading in report.misreadings}) == (verdict, misreadings)
    if verdict == "AC":
        assert report.counterexample is None
        assert report.cases >= (1600 if puzzle.name == "shark" else len(puzzle.standard_boards))
        assert all("standard boards passed" in note for note in report.notes)
        return
    found = report.counterexample
    assert puzzle.within_limits(found.board)
    assert verdict == "TLE" or gridcoach.check(found.board, found.got) is not None
    if puzzle.name == "shark":
        assert found.expected == f"{oracles.shark_score(found.board.rows)}\n"
    if misreadings:
        assert found.board.size <= max(witness.size for witness in puzzle.witnesses)
        assert Account(report).story.chapters[0].compared


@pytest.mark.parametrize("name", ["shark", "border"])
def test_every_misreading_has_a_program(name):
    puzzle = catalog.by_name(name)
    covered = {
        each for program in PROGRAMS if program.values[0] is puzzle for each in declared(program.values[1])[1]
    }
    assert covered == {each.id for each in puzzle.misreadings if not each.lookalike}
