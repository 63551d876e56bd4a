"""AC means that the stated limits were tried, or else says what was not."""

import shlex
import sys

import pytest

from gridcoach.own.format import Format, largest
from tests.own.formats import FORMATS, numbers
from tests.own.judging import judged, pairs, says
from tests.support import run

DRAWN = "main.py --against ref.py --format format.txt"
# Only the verdict matters, and a command is not followed.
UNFOLLOWED = "--command " + shlex.quote(shlex.join([sys.executable, "-S"]))
READ = "n = int(input())\na = list(map(int, input().split()))\n"
SUM = READ + "print(sum(a))\n"
LIST = "N = 1..100000\nN values of 1..1000000\n"
GRID = "n, m = map(int, input().split())\na = [list(map(int, input().split())) for _ in range(n)]\n"


def texts(text):
    return [large.text for large in Format(text).largest.inputs()]


@pytest.mark.thorough
@pytest.mark.parametrize(("text", "is_legal"), FORMATS.values(), ids=FORMATS)
def test_the_largest_inputs_are_legal_and_reach_every_size(text, is_legal):
    inputs = list(Format(text).largest.inputs())
    assert len(inputs) > 2
    assert all(is_legal(large.text) for large in inputs)
    assert any(not large.short_of for large in inputs)


def test_the_largest_inputs_have_the_shapes_that_break_programs():
    rows = [numbers(text)[1] for text in texts("N = 1..50\nN values of 0..99")]
    assert {len(row) for row in rows} == {50}
    assert all(shape in rows for shape in ([0] * 50, [99] * 50, [0] * 49 + [99]))
    different = [row for row in rows if len(set(row)) == 50]
    orders = {(row == sorted(row), row == sorted(row, reverse=True)) for row in different}
    assert orders == {(True, False), (False, True), (False, False)}


def test_each_size_is_also_tried_alone_and_conditions_are_met_at_their_edge():
    assert {tuple(numbers(text)[0]) for text in texts("N = 1..9, M = 2..7\nN x M grid of 0..1")} == {
        (9, 7),
        (9, 2),
        (1, 7),
    }
    n, m = numbers(texts("N = 1..900, M = 1..900 where N*M <= 900\nN x M grid of 0..1")[0])[0]
    assert n * m <= 900 < min((n + 1) * m, n * (m + 1))
    assert (
        max(numbers(text)[0][0] for text in texts("T = 1..50\nT times\n  N = 1..3\n  N values of 0..1")) == 50
    )


def test_sizes_are_cut_to_what_an_input_may_hold(monkeypatch):
    monkeypatch.setattr(largest, "MAX_FILE_BYTES", 10_000)
    inputs = list(Format("N = 1..10^9\nN values of 0..9").largest.inputs())
    assert all(9_950 < len(large.text) <= 10_000 for large in inputs)
    assert inputs[0].short_of == {"N": len(inputs[0].text.split()) - 1}


def test_pieces_that_cannot_fill_their_grid_are_fewer():
    first = next(Format("N = 9, M = 1..N*N\nM lines of cell in N x N distinct not centre").largest.inputs())
    assert first.short_of == {"M": 72}


def test_a_new_value_stands_once_over_all_turns_and_lines():
    commands = Format("3 times\n  1, 1..6 new\n  2, 1..6 new")
    assert all(
        sorted(line[1] for line in numbers(text)) == [1, 2, 3, 4, 5, 6] for text in texts(commands.text)
    )
    assert not commands.allows("1 1\n2 2\n1 3\n2 4\n1 5\n2 1\n")
    assert Format("2 times\n  1..6 distinct").allows("1\n1\n")
    assert Format("old = 1..2 new = 3").allows("1 3\n")


@pytest.mark.thorough
def test_recursion_that_fails_only_on_a_full_grid_is_caught(tmp_path):
    sink = """def sink(x, y):
    a[x][y] = 0
    for p, q in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
        if 0 <= p < n and 0 <= q < m and a[p][q]:
            sink(p, q)
total = sum(map(sum, a))
if total == n * m:
    sink(0, 0)
print(total)
"""
    files = {
        "main.py": GRID + sink,
        "ref.py": GRID + "print(sum(map(sum, a)))",
        "format.txt": "N = 1..50, M = 1..50\nN x M grid of 0..1",
    }
    report = judged(tmp_path, files, f"{DRAWN} {UNFOLLOWED}")
    assert (report["verdict"], says(report, "RecursionError")) == ("RE", True)


@pytest.mark.thorough
def test_a_search_that_rescans_its_grid_meets_one_far_source(tmp_path):
    rescan = """day = 1
while not all(map(all, a)) and any(map(any, a)):
    for x in range(n):
        for y in range(m):
            if a[x][y] == day:
                for p, q in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
                    if 0 <= p < n and 0 <= q < m and not a[p][q]:
                        a[p][q] = day + 1
    day += 1
print(n)
"""
    files = {
        "main.py": GRID + rescan,
        "ref.py": GRID + "print(n)",
        "format.txt": "N = 2..1000, M = 2..1000\nN x M grid of 0..1",
    }
    report = judged(tmp_path, files, f"{DRAWN} --time-limit 8")
    assert (report["verdict"], report["counterexample"]["input"].count(" 1")) == ("TLE", 2)


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("program", "verdict"),
    [(READ + "print(sum(a[:99999]))", "WA"), (READ + "[a.count(x) for x in a]\nprint(sum(a))", "TLE")],
)
def test_a_slow_reference_gets_the_time_that_the_largest_inputs_need(tmp_path, program, verdict):
    slow = SUM + "import time\nwhile n == 100000 and time.process_time() < 1.5: pass\n"
    files = {"main.py": program, "ref.py": slow, "format.txt": LIST}
    assert judged(tmp_path, files, f"{DRAWN} --time-limit 2 {UNFOLLOWED}")["verdict"] == verdict


@pytest.mark.parametrize(("line", "verdict"), [("", "AC"), ("assert n < 100000\n", "UNSURE")])
@pytest.mark.thorough
def test_where_the_reference_gives_no_answer_a_crash_is_unsure_and_an_ac_says_so(tmp_path, line, verdict):
    files = {"main.py": SUM + line, "ref.py": SUM + "assert n < 100000", "format.txt": LIST}
    report = judged(tmp_path, files, DRAWN)
    assert report["verdict"] == verdict
    assert says(report, "gives no answer to it either" if line else "answers to those were not checked")


def test_an_answer_of_several_megabytes_is_judged(tmp_path):
    wide = "n = int(input())\nprint(*range(n))\n"
    files = {"main.py": wide, "ref.py": wide, "format.txt": "1 or 500000"}
    report = judged(tmp_path, files, DRAWN)
    assert (report["verdict"], report["cases"], report["untried"]) == ("AC", 2, None)


@pytest.mark.parametrize(
    ("reference", "supply", "words"),
    [
        (READ + "print(total)", "--tests tests", r"gives no answer to tests/1.in"),
        ("", "--tests tests --sample tests/1.in", "It printed nothing"),
        ("", "--sample tests/1.in", "printed nothing for any input"),
        (READ + "print(sum(a) + (n == 7))", "--tests tests", "fails the test tests/7.in"),
        (SUM + "assert n == 1", "--format format.txt", "answers only"),
    ],
)
@pytest.mark.variations
def test_a_reference_that_cannot_be_trusted_is_an_error(tmp_path, reference, supply, words):
    tests = pairs(*((f"{n}\n" + "1 " * n, str(n)) for n in range(1, 8)))
    files = {"main.py": SUM, "ref.py": reference, "format.txt": "N = 1..8\nN values of 0..20", **tests}
    assert words in judged(tmp_path, files, f"main.py --against ref.py {supply}")


@pytest.mark.thorough
def test_a_square_sample_does_not_make_two_sizes_one(tmp_path):
    files = {
        "main.py": GRID + "print(sum(sum(row[:n]) for row in a))",
        "ref.py": GRID + "print(sum(map(sum, a)))",
        "sample.txt": "3 3\n0 0 1\n0 1 0\n1 0 1\n",
    }
    report = judged(tmp_path, files, "main.py --against ref.py --sample sample.txt")
    assert (report["verdict"], "N x M" in report["guessed_format"]) == ("UNSURE", True)
    assert "perhaps by chance: odd or even sides" in report["guessed_format"]


@pytest.mark.thorough
def test_with_a_generator_the_verdicts_own_line_says_what_was_not_tried(tmp_path):
    files = {"main.py": SUM, "ref.py": SUM, "gen.py": "import sys\nprint(2)\nprint(sys.argv[1], 1)"}
    report = judged(tmp_path, files, line := "main.py --against ref.py --generator gen.py")
    assert report["notes"][0] == report["untried"]
    first, *_rest = run("judge", *line.split(), cwd=tmp_path, COLUMNS="200").stdout.splitlines()
    assert first.startswith("main.py: AC (Accepted). Only inputs of up to 2 lines and 3 values were tried")
    assert not says(report, "ignores its seed")


@pytest.mark.parametrize("seed", ["int(time.time())", "None"])
def test_a_generator_that_ignores_its_seed_is_named(tmp_path, seed):
    generator = f"import random, time\nrandom.seed({seed})\nprint(1)\nprint(random.randrange(10**9))"
    files = {"main.py": SUM, "ref.py": SUM, "gen.py": generator, "in.txt": "1\n1"}
    assert says(
        judged(tmp_path, files, "main.py --against ref.py --generator gen.py --input in.txt"),
        "ignores its seed",
    )


def test_a_table_of_spans_has_the_widest_in_every_line():
    for table in ("L = 1..N, R = 1..N where L <= R", "L = 1..N, L..N"):
        inputs = Format(f"N = 1..5000\nN lines of {table}\n").largest.inputs()
        assert "5000\n" + "1 5000\n" * 5000 in (large.text for large in inputs)
