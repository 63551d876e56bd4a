"""A shown value is the program's own: by an oracle, by inserted prints, and type by type."""

import pytest

from benchmarks.tracing.prints import disagreements
from gridcoach.run.submission import Submission
from gridcoach.trace.tracer import tracing
from tests.support import ROOT, need
from tests.trace.tracing import GOATS, last_values, play, program, shown, source, states, traced

thorough = pytest.mark.thorough


def numbers_of(goat):
    return list(goat.values() if isinstance(goat, dict) else goat)


@pytest.mark.parametrize(
    ("name", "options", "environment"),
    [
        *((name, [], {}) for name in ("goats.py", "goats_class.py", "goats.c", "goats.cpp", "goats.java")),
        ("goats_recursive.cpp", [], {}),
        pytest.param("goats.py", ["--pypy"], {}, marks=thorough),
        pytest.param("goats.cpp", [], {"CXX": "clang++ -stdlib=libc++"}, marks=thorough),
        pytest.param("goats.c", [], {"CC": "clang"}, marks=thorough),
    ],
)
@pytest.mark.variations
def test_each_phase_leaves_what_the_rules_give(name, options, environment):
    for tool in ["pypy3"] * len(options) + ["clang"] * len(environment):
        need(tool)
    trace = traced(program(name), GOATS, *options, **environment)
    seen = []
    for step, values in states(trace):
        if step["round"] and step["function"] != "play":
            own = values.get("game", values)
            board = [row[:4] for row in own["board"][:4]]
            seen.append(
                (step["round"], step["function"], board, list(map(numbers_of, own["goats"])), own["score"])
            )
    assert seen == list(play(GOATS))
    assert (trace["output"], trace["notes"]) == (f"{seen[-1][-1]}\n", [])


def test_a_program_with_no_functions_has_its_loops_as_phases():
    steps = states(traced(program("goats_flat.py"), GOATS))
    seen = [
        (step["round"], values["board"], list(values["goats"].values()), values["score"])
        for step, values in steps
        if step["line"] in (9, 14, 17)
    ]
    assert seen == [(number, *rest) for number, _phase, *rest in play(GOATS)]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("examples/shark/right_bfs.py", "board.txt"),
        pytest.param("examples/shark/anchor_rainbow.cpp", "board.txt", marks=thorough),
        pytest.param("examples/shark/right_priority_queue.java", "board.txt", marks=thorough),
        pytest.param("examples/snail/reference.cpp", "tests/2.in", marks=thorough),
    ],
)
def test_a_value_is_what_a_print_at_that_place_gives(path, text):
    path = program(ROOT / path)
    with tracing(Submission(str(path)), (path.parent / text).read_text()) as tracer:
        compared, wrong = disagreements(tracer, tracer.phases())
    assert (compared > 20, wrong) == (True, [])


def test_python_values(tmp_path):
    text = """
from collections import defaultdict, deque, namedtuple
Place = namedtuple("Place", "x y")
class Loud:
    def __init__(self): self.n = 1
    def __repr__(self): raise SystemExit("called")
    __eq__ = __len__ = __iter__ = __repr__
queue, seen, owners, loop = deque([(1, 2)]), {3}, defaultdict(list), []
place, loud, word, huge, part, none = Place(1, 2), Loud(), '가"\\n', 10**30, 0.1, None
owners[1, 2].append(True)
loop.append(loop)
far = float("inf")
"""
    assert last_values(traced(source(tmp_path, "a.py", text), "")) == {
        "queue": [[1, 2]],
        "seen": [3],
        "owners": {"[1, 2]": [True]},
        "loop": [None],
        "place": {"x": 1, "y": 2},
        "loud": {"n": 1},
        "word": '가"\n',
        "huge": 10**30,
        "part": 0.1,
        "none": None,
        "far": "inf",
    }


def test_cpp_values(tmp_path):
    text = """#include <map>
#include <queue>
#include <set>
#include <string>
#include <tuple>
#define int long long
using namespace std;
class Base { int secret = 7; };
struct Node : Base { int v; Node *next; };
map<int, string> names; set<int> seen; queue<tuple<int, char>> waiting; vector<bool> flags(2);
pair<int, double> both; Node pool[2]; unsigned char byte_ = 200;
signed main() {
    int n = 2;
    int varying[n][n];
    int *heap = new int[n]();
    names[1] = "가\\""; seen.insert(-4); waiting.push(make_tuple(1, 'a')); flags[1] = true;
    both = {1LL << 60, 0.1};
    pool[0].next = &pool[1]; pool[1].v = 5;
    varying[0][0] = varying[0][1] = varying[1][0] = 1; varying[1][1] = heap[1] = 3;
}
"""
    second = {"secret": 7, "v": 5, "next": None}
    assert last_values(traced(source(tmp_path, "a.cpp", text), "")) == {
        "names": {"1": '가"'},
        "seen": [-4],
        "waiting": [[1, "a"]],
        "flags": [False, True],
        "both": {"first": 2**60, "second": 0.1},
        "pool": [{"secret": 7, "v": 0, "next": second}, second],
        "byte_": 200,
        "n": 2,
        "varying": [[1, 1], [1, 3]],
        "heap": [0, 3],
    }


@pytest.mark.thorough
def test_java_values(tmp_path):
    text = """import java.util.*;
class Solution {
    enum Way { UP, DOWN }
    static Map<String, List<Integer>> names = new TreeMap<>();
    static Deque<java.awt.Point> waiting = new ArrayDeque<>();
    public static void main(String[] words) {
        char[][] picture = {"a#".toCharArray()};
        Way way = Way.DOWN;
        long huge = 1L << 60;
        names.computeIfAbsent("가", key -> new ArrayList<>()).add(1);
        waiting.add(new java.awt.Point(1, 2));
        System.out.println(way);
    }
}
"""
    values = last_values(traced(source(tmp_path, "a.java", text), ""))
    wanted = {"names": {"가": [1]}, "waiting": [{"x": 1, "y": 2}], "picture": [["a", "#"]], "way": "DOWN"}
    assert values.items() >= {**wanted, "huge": 2**60}.items()


def test_rows_that_are_one_object_are_said_to_be(tmp_path):
    text = """
rows = [[0] * 2] * 2
board = [[0] * 2 for _ in range(2)]
old = board[:]
for turn in range(2):
    rows[turn][0] += 1
    board[turn][0] = old[0][0] + 1
"""
    said = " ".join(shown(source(tmp_path, "a.py", text), "").split())
    assert "Some rows of rows are one object" in said
    assert "old shares rows with board" in said
