"""Which lines are marked, in what order, and which of them are sure."""

import pytest

from gridcoach.follow.edits.catalogue import Edit, all_edits, edited_source
from gridcoach.follow.edits.scoring import Result
from gridcoach.follow.hazards import Hazard
from gridcoach.follow.marks import choosing, marks_of, repairs_of
from gridcoach.locate.findings import Findings, Location
from tests.follow.programs import subject


@pytest.fixture
def outline(tmp_path):
    return subject(tmp_path, "a.py", "x = 0\n" * 6).outline


def tried(outline, line, mended, failing=10):
    edit = Edit(outline.statements[line - 1], line, [], 0)
    return Result(edit, {sample: sample < mended for sample in range(failing)})


def marked(outline, results, stops=(), wrote=None, leading=()):
    repairs = repairs_of(results, [*stops, *filter(None, [wrote])], leading)
    marks = marks_of(outline, results, repairs, stops, wrote)
    findings = Findings(location=Location(marks), mended=tuple((each.edit.line, "") for each in repairs))
    proven = findings.with_proof(repairs[0].edit.line) if repairs else findings
    return [(mark.line, mark.is_sure) for mark in proven.location.marks]


def test_a_proven_repair_is_sure_only_if_no_other_line_has_one(outline):
    first, again, other, lead = (tried(outline, *each) for each in ((1, 10), (1, 10), (2, 10), (3, 9)))
    assert marked(outline, [first, again, lead]) == [(1, True)]
    assert marked(outline, [first, other], leading=outline.statements[1:2]) == [(2, False), (1, False)]


def test_a_crash_comes_first_unless_one_other_line_mends_it(outline):
    crash, (one, other) = [Hazard(5, "")], (tried(outline, line, 10) for line in (1, 2))
    assert marked(outline, [one], crash) == [(1, True), (5, True)]
    assert marked(outline, [one, other], crash) == [(5, True), (1, False), (2, False)]


def test_at_most_two_leads_stand_before_the_line_that_wrote_the_wrong_value(outline):
    results = [tried(outline, line, mended) for line, mended in ((1, 9), (2, 8), (3, 7))]
    assert marked(outline, results, wrote=Hazard(6, "")) == [(1, False), (2, False), (6, False)]
    assert marked(outline, [tried(outline, 1, 4)]) == []


def test_a_test_or_two_mark_nothing(outline):
    assert marked(outline, [tried(outline, 1, 2, failing=2)]) == []


def test_a_wrong_choice_leads_to_what_compares(tmp_path):
    text = """best = 0
def better(a, b):
    return a.size > b.size
for size in [2, 3]:
    if size < 9:
        print(size)
    if size > best:
        best = size
"""
    assert {each.line for each in choosing(subject(tmp_path, "a.py", text).outline.statements)} == {3, 7}


@pytest.mark.parametrize(
    ("name", "text", "mended"),
    [
        ("a.py", "def go(k):\n    path.append(k)\n    go(k + 1)\n", "    go(k + 1)\n    path.pop()\n"),
        (
            "a.c",
            "int u[9];\nvoid go(int k) {\n  u[k] = 1;\n  if (k < 8) go(k + 1);\n}\n",
            "1);\n  u[k] = 0;\n",
        ),
        ("a.py", "g = [[0]]\nnew = g[:]\n", "new = [row[:] for row in g]\n"),
        ("a.py", "n = 2\ng = [[0] * n] * n\n", "g = [[0] * n for _ in range(n)]\n"),
    ],
)
def test_a_missing_undo_and_shared_rows_have_an_edit(tmp_path, name, text, mended):
    program = subject(tmp_path, name, text)
    edits = all_edits(program.outline, program.variables)
    assert any(mended in edited_source(program.outline, edit) for edit in edits)
