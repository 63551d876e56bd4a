"""Each program spends nearly all of its time on a line that it names, and never ends by itself."""

from collections import Counter

import pytest

from gridcoach.core.deadline import Deadline
from gridcoach.core.puzzle import Limits
from gridcoach.locate.slow.marks import marks_of
from gridcoach.locate.slow.profile import Profile, profile_of
from gridcoach.render.evidence import reason_for
from tests.locate.programs import subject
from tests.support import board

# The library's work comes after a function has returned, in a loop's condition, or in a called function.
PROGRAMS = {
    "after_a_call.py": """seen = list(range(99999))
def key(x):
    return -x
while True:
    if key(1) in seen:  # HERE
        print("never")
""",
    "condition.py": """seen, k = list(range(99999)), 0
while -1 not in seen:  # HERE
    k += 1
    continue
""",
    "called.py": """\ufeff\"\"\"한글\"\"\"\r
from __future__ import annotations\r
import copy\r
class Game:\r
    def cells(self):\r
        yield from range(9)\r
    def step(self, grid):\r
        return copy.deepcopy(grid)  # HERE\r
while True:\r
    for _ in Game().cells():\r
        Game().step([[0] * 50 for _ in range(50)])  # CALLER\r
""",
    "called.c": """#include <string.h>
char mmap[1 << 22];
void clear(int k) {
    memset(mmap, k, sizeof mmap); // HERE
}
int main(void) {
    for (int k = 0; mmap[k & 7] != 9; k = (k + 1) % 7)
        clear(k); // CALLER
}
""",
    "condition.cpp": """#include <algorithm>
#include <vector>
constexpr int twice(int k) { return 2 * k; }
int main() {
    std::vector<int> seen(twice(99999));
    auto key = [](int k) { return k % 5 + 1; };
    int k = 0;
    while (std::find(seen.begin(), seen.end(), key(k)) == seen.end()) // HERE
        k = (k + 1) % 9;
}
""",
    "Called.java": """import java.util.*;
public class Main {
    static List<Integer> seen = new ArrayList<>(Collections.nCopies(99999, 0));
    static int key(int k) { return k % 5 + 1; }
    static boolean has(int k) {
        return seen.contains(key(k)); // HERE
    }
    public static void main(String[] words) {
        int k = 0;
        turns: while (true) {
            if (has(k++ & 7)) break turns; // CALLER
        }
    }
}
""",
}
ANY_BOARD, LIMITS = "1 1/1", Limits(0.7, 512)


def line_with(text, word):
    return next((number for number, line in enumerate(text.split("\n"), 1) if word in line), None)


@pytest.mark.parametrize("name", PROGRAMS)
@pytest.mark.variations
def test_a_librarys_time_counts_for_the_line_that_called_it(tmp_path, name):
    text, program = PROGRAMS[name], subject(tmp_path, name, PROGRAMS[name])
    profile = profile_of(program, board(ANY_BOARD), LIMITS, Deadline())
    main, caller = marks_of(program.outline, profile)[0], line_with(text, "CALLER")
    assert (main.line, main.is_sure, profile.is_whole) == (line_with(text, "HERE"), True, False)
    assert reason_for(main).endswith(f"called from line {caller}." if caller else "of the time.")


def test_a_copy_that_crashes_gives_no_profile(tmp_path):
    program = subject(tmp_path, "a.py", "import time\ntime.sleep(0.2)\n1 / 0\n")
    assert profile_of(program, board(ANY_BOARD), LIMITS, Deadline()) is None


SEARCH = "def bfs():\n    a = 1\n    b = 2\n    c = 3\n    d = 4\nfor _ in cells:\n    bfs()\nbfs()\n"


@pytest.mark.parametrize(
    ("looks", "lines", "words"),
    [
        (
            {(2, 7): 85, (3, 7): 9, (6, 0): 6},
            (2,),
            "Line 2 took 85% of the time, mostly when called from line 7",
        ),
        ({(2, 7): 30, (3, 7): 25, (4, 7): 20, (5, 7): 15, (6, 0): 10}, (7, 2, 3), "`bfs()` took 90%"),
        ({(2, 8): 40, (3, 8): 25, (4, 8): 20, (5, 8): 15}, (2, 3, 4), "Line 2 took 40% of the time."),
    ],
)
def test_at_most_three_lines_are_marked_and_a_loops_call_leads_where_no_line_does(
    tmp_path, looks, lines, words
):
    marks = marks_of(subject(tmp_path, "a.py", SEARCH).outline, Profile(Counter(looks), 1, True))
    assert (tuple(mark.line for mark in marks), words in reason_for(marks[0])) == (lines, True)
    assert [mark.is_sure for mark in marks] == [mark.evidence.share > 0.5 for mark in marks]
