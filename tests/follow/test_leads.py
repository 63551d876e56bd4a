"""The lines that are marked where no edit is sure."""

import pytest

from gridcoach.follow.hazards import Hazard
from gridcoach.follow.leads import leading_to, never_read, where_it_chose, where_it_ended, where_it_printed
from gridcoach.follow.marks import marks_of
from tests.follow.programs import subject

SOURCE = """#include <stdio.h>
int total, n = 3;
void other() { int step = n; }
int main() {
    int step = 2;
    for (int r = 0; r < n; r++) {
        int inside = r + 1 < n;
        if (r > 0)
            total += step;
        printf("#");
    }
    printf("%d", total);
}
"""


@pytest.fixture
def program(tmp_path):
    return subject(tmp_path, "a.c", SOURCE)


def test_a_value_that_nothing_uses_is_found_by_its_own_scope(program):
    assert never_read(program) == [
        Hazard(7, "Nothing uses inside, which is set here."),
        Hazard(3, "Nothing uses step, which is set here."),
    ]


def test_what_leads_to_a_statement_is_no_constant_and_no_local_of_another_function(program):
    statements = program.outline.statements
    assert [statement.line for statement in leading_to(statements[-1:], statements, 9)] == [12, 9, 8, 6]


def test_a_game_that_goes_on_too_long_leads_to_the_test_that_should_have_ended_it(tmp_path):
    text = "while True:\n    moves = count()\n    if moves < 0:\n        break\n    play()\n"
    outline = subject(tmp_path, "a.py", text).outline
    assert [lead.line for lead in where_it_ended(outline, [0, 1, 2, 4], outline.statements[4])] == [3, 2]


def test_the_innermost_print_comes_first(program):
    every = range(len(program.outline.statements))
    assert [lead.line for lead in where_it_printed(program.outline, every)] == [10, 12]


def test_a_wrong_choice_leads_to_the_tests_that_keep_the_best(tmp_path):
    text = "best = 0\nfor size in [2, 3]:\n    if size < 9:\n        print(size)\n"
    outline = subject(tmp_path, "a.py", text + "    if size > best:\n        best = size\n").outline
    assert [lead.line for lead in where_it_chose(outline, range(len(outline.statements)))] == [5, 6, 2]


def test_kinds_of_weak_evidence_take_turns(program):
    many, few = ([Hazard(line, "") for line in lines] for lines in ([5, 5, 6, 7, 8, 9], [12, 10]))
    assert [mark.line for mark in marks_of(program.outline, (), None, (), many, few)] == [5, 12, 6, 10, 7]


def test_many_findings_of_a_sanitizer_leave_room_for_the_arrays_declaration(program):
    crash, *more = (Hazard(line, "") for line in (5, 6, 7, 8, 9, 10))
    marks = marks_of(program.outline, (), crash, [crash, *more], [Hazard(2, "")])
    assert [(mark.line, mark.is_sure) for mark in marks[:3]] == [(5, True), (6, False), (2, False)]
