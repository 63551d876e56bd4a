"""Runs of other shapes: many cases, recursion, a crash, a hang, and more than the budget holds."""

import pytest

from tests.trace.tracing import last_values, shown, source, states, traced

CASES = """
for case in range(1, int(input()) + 1):
    n, k = map(int, input().split())
    row = list(map(int, input().split()))
    for turn in range(k):
        row = row[1:] + row[:1]
        row[0] += turn
    print(f"#{case}", *row)
"""
TWO_CASES = "2\n3 2\n1 2 3\n4 1\n4 5 6 7\n"
CRASHES = {
    "a.py": """a = [0, 0, 0]
def part(k):
    left = 2 - k
    return 10 // left
for t in range(3):
    a[t] = 1
    a[0] += part(t)
""",
    "a.c": """int a[3];
int part(int k) {
    volatile int left = 2 - k;
    return 10 / left; }
int main() { for (int t = 0; t < 3; t++) {
    a[t] = 1;
    a[0] += part(t); } return a[0] < 0; }
""",
    "a.java": """class Main { static int[] a = new int[3];
static int part(int k) {
    int left = 2 - k;
    return 10 / left; }
public static void main(String[] words) { for (int t = 0; t < 3; t++) {
    a[t] = 1;
    a[0] += part(t); } } }
""",
}


def test_each_case_counts_its_own_rounds(tmp_path):
    path = source(tmp_path, "a.py", CASES)
    steps = [step for step in traced(path, TWO_CASES)["steps"] if step["line"] == 7]
    assert [(step["case"], step["round"]) for step in steps] == [(1, 1), (1, 2), (2, 1)]
    assert "Case 1 of 2 is shown. For another, add --case 2." in shown(path, TWO_CASES)
    second = shown(path, TWO_CASES, "--case", 2)
    assert ("Case 2, round 1" in second.replace("Round", "round"), "Case 1" in second) == (True, False)


def test_a_search_with_no_main_loop_shows_each_level(tmp_path):
    text = """
path = []
def extend(depth):
    if depth == 2:
        print(*path)
        return
    for digit in range(2):
        path.append(digit)
        extend(depth + 1)
        path.pop()
extend(0)
"""
    trace = traced(source(tmp_path, "a.py", text), "")
    printing = [(values["path"], step["printed"]) for step, values in states(trace) if step["printed"]]
    assert printing == [([a, b], f"{a} {b}\n") for a in (0, 1) for b in (0, 1)]
    assert {step["round"] for step in trace["steps"]} == {None}


def test_a_search_that_calls_itself_twice_is_followed_down(tmp_path):
    text = """
picked = []
def choose(k):
    if k == 2:
        print(picked)
        return
    picked.append(k)
    choose(k + 1)
    picked.pop()
    choose(k + 1)
choose(0)
"""
    steps = states(traced(source(tmp_path, "a.py", text), ""))
    assert [values["picked"] for step, values in steps if step["printed"]] == [[0, 1], [0], [1], []]


def test_a_round_names_the_branch_that_it_took(tmp_path):
    text = """
stock = []
def buy(): stock.append(1)
def sell(): stock.pop()
for _ in range(3):
    command = int(input())
    if command == 100:
        buy()
    elif command == 200:
        sell()
    else:
        print(stock)
"""
    path = source(tmp_path, "a.py", text)
    steps = [step for step in traced(path, "100\n300\n200\n")["steps"] if step["round"] and step["line"] > 6]
    assert [(step["line"], step["function"]) for step in steps] == [(8, "buy"), (12, None), (10, "sell")]
    assert "command: 300 (was 100)" in shown(path, "100\n300\n200\n")


def test_a_call_that_was_not_made_is_not_named(tmp_path):
    text = """
def note(turn):
    seen.append(turn)
seen = []
for turn in range(2):
    if turn > 5:
        note(turn)
    seen += [0 for _ in range(turn)]
"""
    assert {step["function"] for step in traced(source(tmp_path, "a.py", text), "")["steps"]} == {None}


@pytest.mark.parametrize("name", CRASHES)
@pytest.mark.variations
def test_a_crash_keeps_what_came_before(tmp_path, name):
    trace = traced(source(tmp_path, name, CRASHES[name]), "")
    last, values = trace["steps"][-1], last_values(trace)
    assert (last["round"], last["line"], last["function"]) == (3, 4, "part")
    assert (values["a"], values["left"], len(trace["notes"])) == ([16, 1, 1], 0, 1)


def test_a_hang_stops_in_its_loop(tmp_path):
    text = """a = [0, 0, 0]
def fall(t):
    r = 0
    while r < 3: r += t != 1
for t in range(3):
    a[t] += 1
    fall(t)
"""
    trace = traced(source(tmp_path, "a.py", text), "", "--time-limit", 0.5)
    last = trace["steps"][-1]
    assert (last["round"], last["line"], last_values(trace)["a"]) == (2, 4, [1, 1, 0])


@pytest.mark.thorough
def test_past_the_budget_it_says_how_to_see_a_later_round(tmp_path):
    text = """
row = list(range(2000))
for turn in range(3000):
    row = [cell + 10**14 + turn for cell in row]
"""
    path = source(tmp_path, "a.py", text)
    trace = traced(path, "", "--show", "turn")
    reached = max(step["round"] or 0 for step in trace["steps"])
    assert (100 < reached < 3000, "--round" in trace["notes"][0]) == (True, True)
    late = traced(path, "", "--round", 3000)
    assert last_values(late)["row"][0] == 3000 * 10**14 + sum(range(3000))


def test_a_line_that_our_parser_misreads_costs_only_its_own_step(tmp_path):
    text = """int a;
int main() {
    for (int t = 0; t < 2; t++) {
        if (t)
            int unused = 1;
        a += 2;
    }
}
"""
    steps = traced(source(tmp_path, "a.cpp", text), "")["steps"]
    assert [(step["round"], step["values"]["a"]) for step in steps if step["line"] == 6] == [(1, 2), (2, 4)]


def test_the_exams_driver_is_built_with_the_source(tmp_path):
    driver = "void run(int);\nint main() { run(3); }\n"
    text = "int total;\nvoid run(int k) {\n  for (int t = 1; t <= k; t++)\n    total += t;\n}\n"
    path = source(tmp_path, "user.cpp", text)
    trace = traced(path, "", "--with", source(tmp_path, "main.cpp", driver))
    assert [values["total"] for step, values in states(trace) if step["round"]] == [1, 3, 6]
