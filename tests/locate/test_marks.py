"""Which lines are marked, in what order, and which of them are sure."""

import pytest

from gridcoach.locate.edits.catalogue import Edit
from gridcoach.locate.edits.scoring import Result
from gridcoach.locate.findings import Crashed, Mark, Wrote
from gridcoach.locate.marks import choosing, marks_of, repairs_of
from tests.locate.programs import subject


@pytest.fixture
def outline(tmp_path):
    return subject(tmp_path, "a.py", "x = 0\n" * 6).outline


def tried(outline, line, mended, failing=10):
    edit = Edit(outline.statements[line - 1], line, [], 0)
    return Result(edit, {sample: sample < mended for sample in range(failing)})


def marked(outline, results, stops=(), wrote=None, leading=(), is_proven=True):
    repairs = repairs_of(results, {stop.line for stop in stops}, leading)
    marks = marks_of(outline, results, repairs, repairs[0] if repairs and is_proven else None, stops, wrote)
    return [(mark.line, mark.is_sure) for mark in marks]


def test_a_repair_is_sure_only_if_it_is_proven_on_ten_inputs_and_no_other_line_has_one(outline):
    first, again, other, lead = (tried(outline, *each) for each in ((1, 10), (1, 10), (2, 10), (3, 9)))
    assert marked(outline, [first, again, lead]) == [(1, True)]
    assert (
        marked(outline, [first], is_proven=False)
        == marked(outline, [tried(outline, 1, 9, 9)])
        == [(1, False)]
    )
    assert marked(outline, [first, other], leading={2}) == [(2, False), (1, False)]


def test_a_crash_comes_first_unless_only_other_lines_mend_it(outline):
    crash, (one, here) = [Mark(5, None, Crashed(), True)], (tried(outline, line, 10) for line in (1, 5))
    assert marked(outline, [one], crash) == [(1, True), (5, True)]
    assert marked(outline, [one, here], crash) == [(5, True), (1, False)]
    assert marked(outline, [tried(outline, 1, 9)], crash) == [(5, True), (1, False)]


def test_at_most_two_leads_stand_before_the_line_that_wrote_the_wrong_value(outline):
    results = [tried(outline, line, mended) for line, mended in ((1, 9), (2, 8), (3, 7))]
    assert marked(outline, results, wrote=Mark(6, None, Wrote("x", "0"))) == [
        (1, False),
        (2, False),
        (6, False),
    ]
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
