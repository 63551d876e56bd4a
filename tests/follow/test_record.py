"""The probes see a variable's value in every language, and it is read as the state that it stands for."""

import json

import pytest

from gridcoach.core.deadline import Deadline
from gridcoach.follow.record import Window, recorder_of
from gridcoach.follow.record.log import read_log
from gridcoach.follow.states.readings import Number, Places, Rectangle, Shape, read
from tests.follow.programs import subject

thorough = pytest.mark.thorough
FILL = "for (int k = 0; k < 2; k++)"
PROGRAMS = {
    "lists.py": "a = [[0, 0], [0, 0]]\nfor k, row in enumerate(a):\n    row[1] = k + 1\n",
    "member.py": "class Game:\n    def play(self):\n        self.a = [[0, 1], [0, 2]]\nGame().play()\n",
    "pointer.c": f"int a[9][9];\nint main() {{ int *p = &a[0][1]; {FILL} p[9 * k] = k + 1; }}",
    "local.cpp": f"int main() {{ int n = 2, a[n][n]; {FILL} a[k][0] = 0, a[k][1] = k + 1; }}",
    "shadow.cpp": "int main() { { int a = 1; a++; }\n int a[2][2] = {{0, 1}, {0, 2}}; a[0][0] = 0; }",
    "queue.cpp": "#include <queue>\nstruct P { int r, c; };\n"
    f"int main() {{ std::queue<P> a; {FILL} a.push({{0, k + 1}}); }}",
    "Main.java": "import java.util.*;\npublic class Main { static class P { int r, c; P(int k) { c = k; } }\n"
    f"public static void main(String[] w) {{ List<P> a; a = new ArrayList<>();"
    f"{FILL} a.add(new P(k + 1)); }} }}",
}


def last_value(folder, name, text):
    with recorder_of(subject(folder, name, text), Deadline()) as recorder:
        (recording,) = recorder.record([("", Window(6, 10))])
    passings = sorted(
        (each for found in recording.passings.values() for each in found), key=lambda each: each.order
    )
    return json.loads(
        [
            text
            for each in passings
            for name, text in each.values.items()
            if name in ("a", "self.a") and text != "null"
        ][-1]
    )


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[thorough] * name.endswith(("cpp", "java"))) for name in PROGRAMS]
)
def test_a_grid_is_seen_however_it_is_kept_and_written(tmp_path, name):
    assert last_value(tmp_path, name, PROGRAMS[name]) == [[0, 1], [0, 2]]


def test_a_log_that_the_program_has_garbled_is_cut_there():
    recording = read_log("0 1 -2\n1 99\n0", [], [], statements=2)
    assert (recording.trace, recording.was_cut, recording.statements()) == ([0, 1, -2], True, {0, 1})


SHAPE = Shape(2, 2, blank=-2, track=[(0, 0), (1, 0), (1, 1), (0, 1)])


@pytest.mark.parametrize(
    ("reading", "value", "state"),
    [
        (Rectangle("grid", (1, 1)), [[9, 9, 9, 9], [9, 1, 2, 9], [9, 3]], ((1, 2), (3, 0))),
        (Rectangle("grid", field=1), [[[0, 1], [0, 2]], [[0, 3], None]], ((1, 2), (3, -2))),
        (Rectangle("flat", (0, 1)), [9, 1, 3, 4], ((1, 0), (3, 4))),
        (Rectangle("pieces"), [[0, 1, 2], [1, 0, 3]], ((-2, 2), (3, -2))),
        (Places(1, column=0), [[1, 2], [2, 2]], {(0, 1), (1, 1)}),
        (Places(0), [[0, 1], [0, 1]], {(0, 1), (1, 1)}),
        (Number(1), 5, 4),
        (Number(), [5], None),
    ],
)
def test_a_value_is_read_as_a_state(reading, value, state):
    assert read(reading, json.dumps(value), SHAPE, padding=0) == state
