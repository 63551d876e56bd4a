"""The counts of a loop's turns, beside what arithmetic says."""

import pytest

from gridcoach.core.deadline import Deadline
from gridcoach.locate.slow.turns import counting_copy
from gridcoach.run.process import never
from tests.locate.programs import subject
from tests.support import board

# The loop at line 3 goes round 5 times. The one at line 4 goes round 20 times on end, and 100 in all.
PROGRAMS = {
    "a.py": "i = 0\nfor _ in range(1): j = 0\nwhile (i := i + 1) <= 5:\n    while (j := j + 1) % 21: pass\n",
    "a.c": "int main(void) {\nint i = 0;\ndo\nfor (int j = 0; j < 20; j++);\nwhile (++i < 5);\n}\n",
    "a.java": "public class Main { public static void main(String[] words) {\nfor (String w : words) {}\n"
    "outer: for (int i = 0; i < 5; i++)\nfor (int j = 1; ; j++) if (j == 20) continue outer;\n}}\n",
}


@pytest.mark.parametrize("name", PROGRAMS)
@pytest.mark.variations
def test_turns_on_end_are_counted_and_stop_the_copy(tmp_path, name):
    with counting_copy(subject(tmp_path, name, PROGRAMS[name]), 512, Deadline()) as copy:
        counts = [
            copy.count(copy.workers[0], board("1 1/1"), 10, never, stop)
            for stop in (None, (copy.loops[1], 8), None)
        ]
    found = [(each.ended, {loop.line: turns for loop, turns in each.turns.items()}) for each in counts]
    assert found == [(True, {3: 4, 4: 16}), (False, {3: 1, 4: 8}), (True, {3: 4, 4: 16})]
