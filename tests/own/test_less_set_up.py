"""Shrinking with no format, naming a command, and trying the limits with no reference."""

import random

import pytest

from tests.own.judging import judged, pairs, says
from tests.support import ROOT, run

QUEUE = """import heapq
heap, gone = [], set()
for turn in range(int(input())):
    code, *values = map(int, input().split())
    if code == 200:
        heapq.heappush(heap, (-values[1], {tie}, values[0]))
    elif code == 300:
        gone.add(values[0])
    else:
        while heap and heap[0][2] in gone:
            heapq.heappop(heap)
        print(heapq.heappop(heap)[2] if heap else -1)
"""
PROGRAMS = {"main.py": QUEUE.format(tie="-turn"), "ref.py": QUEUE.format(tie="turn")}
GENERATOR = """import random, sys
random.seed(int(sys.argv[1]))
lines, ids = [], random.sample(range(1, 9999), 300)
for turn, new in enumerate(ids):
    lines.append(f"200 {new} {random.randint(1, 20)}")
    lines.append(random.choice(["400", f"300 {random.choice(ids[: turn + 1])}"]))
print(len(lines), *lines, sep="\\n")
"""
TEST = ("6\n200 5 3\n400\n200 7 2\n200 8 2\n400\n400\n", "5\n7\n8\n")
SUMS = "N = 1..3000\nN values of 1..9\n"
ADDING = """#include <stdio.h>
int a[{size}], n, sum;
int main(void) {{
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    for (int i = {first}; i < n; i++) sum += a[i];
    printf("%d\\n", sum);
}}
"""


@pytest.mark.thorough
def test_a_generators_input_shrinks_and_the_verdict_rests_on_the_original(tmp_path):
    report = judged(
        tmp_path, {**PROGRAMS, "gen.py": GENERATOR}, "main.py --against ref.py --generator gen.py"
    )
    found = report["counterexample"]
    assert (report["verdict"], found["input"].count("\n")) == ("WA", 601)
    assert found["smaller"]["input"] == "3\n200 1 1\n200 2 1\n400\n"
    assert says(report, "may break a promise")


@pytest.mark.thorough
def test_a_test_shrinks_with_its_count_kept_right_and_save_writes_the_original(tmp_path):
    line = "main.py --against ref.py --tests tests --save saved.txt"
    found = judged(tmp_path, {**PROGRAMS, **pairs(TEST)}, line)["counterexample"]
    assert found == {
        "input": TEST[0],
        "expected": TEST[1],
        "got": "5\n8\n7\n",
        "command": {"line": 6, "text": "400"},
        "smaller": {
            "input": "3\n200 5 2\n200 6 2\n400\n",
            "expected": "5\n",
            "got": "6\n",
            "command": {"line": 4, "text": "400"},
        },
    }
    assert (tmp_path / "saved.txt").read_text() == TEST[0]


@pytest.mark.thorough
def test_a_grid_loses_rows_columns_and_rounds(tmp_path):
    game = "n, k = map(int, input().split())\n"
    game += "print(k * sum(min(int(v), {}) for _ in range(n) for v in input().split()))\n"
    rows = [random.Random(row).choices(range(30), k=12) for row in range(12)]
    test = (
        "12 40\n" + "".join(" ".join(map(str, row)) + "\n" for row in rows),
        f"{40 * sum(map(sum, rows))}\n",
    )
    files = {"main.py": game.format(20), "ref.py": game.format(99), **pairs(test)}
    small = judged(tmp_path, files, "main.py --against ref.py --tests tests")["counterexample"]["smaller"][
        "input"
    ]
    assert (small.split()[:2], max(map(int, small.split()))) == (["2", "1"], 21)


@pytest.mark.thorough
def test_an_input_that_is_given_alone_stays_as_it_is(tmp_path):
    found = judged(tmp_path, {**PROGRAMS, "in.txt": TEST[0]}, "main.py --against ref.py --input in.txt")[
        "counterexample"
    ]
    assert (found["input"], found["command"]["line"], "smaller" in found) == (TEST[0], 6, False)


@pytest.mark.thorough
def test_a_command_that_prints_nothing_where_it_should_is_the_one_named(tmp_path):
    silent = PROGRAMS["ref.py"].replace(
        "print(heapq.heappop(heap)[2] if heap else -1)", "heap and print(heapq.heappop(heap)[2])"
    )
    files = {**PROGRAMS, "main.py": silent, "in.txt": "4\n300 1\n400\n200 7 2\n400\n"}
    assert (
        judged(tmp_path, files, "main.py --against ref.py --input in.txt")["counterexample"]["command"][
            "line"
        ]
        == 3
    )


def test_tests_alone_name_the_command_unless_the_output_depends_on_later_ones(tmp_path):
    report = judged(tmp_path, {"main.py": PROGRAMS["main.py"], **pairs(TEST)}, "main.py --tests tests")
    assert says(report, 'the command "400", at line 6 of the input')
    files = {"main.py": "print(5, input(), sep='\\n')\n"}
    assert "command" not in judged(tmp_path, files, "main.py --tests tests")["counterexample"]


@pytest.mark.parametrize(("tests", "verdict"), [({}, "UNSURE"), (pairs(("1\n4\n", "4\n")), "AC")])
@pytest.mark.variations
def test_with_no_reference_nothing_is_said_of_the_other_answers(tmp_path, tests, verdict):
    files = {"main.py": "input()\nprint(input()[0])\n", "format.txt": SUMS, **tests}
    report = judged(tmp_path, files, "main.py --format format.txt" + " --tests tests" * bool(tests))
    assert (report["verdict"], report["counterexample"], report["inputs"]["format"] > 100) == (
        verdict,
        None,
        True,
    )
    assert "not checked" in report["untried"]


def test_with_no_reference_a_crash_gets_a_small_input_its_line_and_no_hint(tmp_path):
    files = {"main.py": "n = int(input())\nprint(1 // (input().count('7') - 2))\n", "format.txt": SUMS}
    report = judged(tmp_path, files, "main.py --format format.txt")
    assert (report["verdict"], report["counterexample"]["input"]) == ("RE", "2\n7 7\n")
    assert (report["location"]["lines"], report["hint"]) == ([2], None)


@pytest.mark.thorough
@pytest.mark.parametrize(("size", "first", "verdict", "line"), [(2999, 0, "RE", 5), (3000, -1, "UNSURE", 6)])
def test_with_no_reference_an_array_that_is_too_small_fails_and_a_habit_gets_a_note(
    tmp_path, size, first, verdict, line
):
    files = {"main.c": ADDING.format(size=size, first=first), "format.txt": SUMS}
    report = judged(tmp_path, files, "main.c --format format.txt")
    assert (report["verdict"], says(report, f"Line {line} ")) == (verdict, True)


@pytest.mark.thorough
def test_with_no_reference_a_slow_program_gets_its_growth_beside_its_line(tmp_path):
    slow = "n = int(input())\na = input().split()\nprint(sum(x < y for x in a for y in a))\n"
    files = {"main.py": slow, "format.txt": "N = 1..30000\nN values of 1..9\n"}
    report = judged(tmp_path, files, "main.py --format format.txt --time-limit 1")
    assert (report["verdict"], report["location"]["line"]) == ("TLE", 3)
    assert report["notes"][1].startswith("Its time grows with the input")
    assert report["notes"][1].count(" values") > 2
    assert not says(report, "right")


@pytest.mark.thorough
def test_the_bakerys_program_passes_its_tests_and_fails_on_a_tie():
    folder = ROOT / "examples" / "bakery"
    assert run("judge", "main.py", "--tests", "tests", cwd=folder).returncode == 0
    said = run("judge", "main.py", cwd=folder).stdout
    assert all(
        words in " ".join(said.split()) for words in ('the command "400 2", at line 5', "--> main.py:13")
    )


def test_a_groups_table_claims_no_comparison_where_there_was_none(tmp_path):
    for name in ("a.py", "b.py"):
        (tmp_path / name).write_text("print(1)\n")
    (tmp_path / "format.txt").write_text("1..3\n")
    said = " ".join(run("judge", "a.py", "b.py", "--format", "format.txt", cwd=tmp_path).stdout.split())
    assert ("within the limits" in said, "No difference" in said) == (True, False)
