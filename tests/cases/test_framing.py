"""The exam's real forms, as the learner's own tests show them."""

import pytest

from tests.own.judging import judged, pairs, says

ROWS = [(7 * at % 10, 3 * at % 7) for at in range(1, 11)]
SUM = "sum(map(int, input().split()))"


def form(head, case, label, rows=ROWS):
    given = head + "".join(case.format(at=at, a=a, b=b) for at, (a, b) in enumerate(rows, 1))
    return given, "".join(label.format(at=at, total=a + b) for at, (a, b) in enumerate(rows, 1))


FORMS = {
    "ten cases": (form("", "{a} {b}\n", "#{at} {total}\n"), "for at in range(1, 11):", "f'#{at}'"),
    "ten numbered": (
        form("", "{at}\n{a} {b}\n", "#{at} {total}\n"),
        "for _ in range(10):\n    at = input()",
        "f'#{at}'",
    ),
    "numbered on the line": (
        form("", "{at} 2\n{a} {b}\n", "#{at} {total}\n"),
        "for _ in range(10):\n    at = input().split()[0]",
        "f'#{at}'",
    ),
    "counted and numbered": (
        form("10\n", "#{at}\n{a} {b}\n", "#{at} {total}\n"),
        "for _ in range(int(input())):\n    at = input()",
        "at",
    ),
    "case label": (
        form("3\n", "{a} {b}\n", "Case #{at}\n{total}\n", ROWS[:3]),
        "for at in range(1, int(input()) + 1):",
        "f'Case #{at}\\n'[:-1]",
    ),
    "colon": (
        form("3\n", "{a} {b}\n", "Case {at}: {total}\n", ROWS[:3]),
        "for at in range(1, int(input()) + 1):",
        "f'Case {at}:'",
    ),
    "mark": (
        form("3 100\n", "{a} {b}\n", "#{at} {total}\n", ROWS[:3]),
        "count, mark = map(int, input().split())\nassert mark == 100\nfor at in range(1, count + 1):",
        "f'#{at}'",
    ),
}


def files_of(name):
    test, loop, label = FORMS[name]
    right = f"{loop}\n    print({label}, {SUM})\n"
    kept = f"total = 0\n{loop}\n    total += {SUM}\n    print({label}, total)\n"
    return {"right.py": right, "ref.py": right, "kept.py": kept, "format.txt": "0..9, 0..9", **pairs(test)}


@pytest.mark.parametrize("name", FORMS)
@pytest.mark.variations
def test_a_right_program_passes_and_what_is_not_reset_is_named(tmp_path, name):
    right, kept = (
        judged(tmp_path, files_of(name), f"{each}.py --cases --tests tests") for each in ("right", "kept")
    )
    assert (right["verdict"], right["inputs"]["joined"] > 3) == ("AC", True)
    assert (kept["verdict"], says(kept, "leaves in `total` is not reset")) == ("WA", True)


@pytest.mark.parametrize(
    ("name", "supply"),
    [
        ("ten cases", "--format format.txt"),
        ("ten cases", "--format whole.txt"),
        ("ten numbered", "--format format.txt --tests tests"),
        ("ten numbered", "--sample tests/1.in"),
        ("colon", "--format format.txt"),
        ("mark", "--sample tests/1.in"),
    ],
)
@pytest.mark.thorough
def test_drawn_cases_get_the_same_framing(tmp_path, name, supply):
    files = files_of(name)
    files["whole.txt"] = "10 times\n  0..9, 0..9"
    files["odd.py"] = files["right.py"].replace(SUM, f"min(17, {SUM})")
    report = judged(tmp_path, files, f"right.py --cases --against ref.py {supply}")
    assert (report["verdict"], report["cases"] > 10) == ("AC", True)
    if "format" in supply:
        found = judged(tmp_path, files, f"odd.py --cases --against ref.py {supply}")["counterexample"]
        assert "9 9\n" in found["input"]
        assert found["got"].split() == found["expected"].replace(" 18\n", " 17\n").split()


def test_values_that_only_look_like_numbers_of_cases_are_not_renumbered(tmp_path):
    files = {
        "main.py": "for at in range(int(input())):\n    print(f'#{at + 1}', int(input()) * int(input()))"
    }
    assert (
        judged(tmp_path, files | pairs(("2\n1\n5\n2\n7", "#1 5\n#2 14")), "main.py --cases --tests tests")[
            "verdict"
        ]
        == "AC"
    )


@pytest.mark.parametrize(
    ("option", "setting", "verdict"),
    [("--time-limit 0.5", "", "TLE"), ("", "[limits]\nseconds = 0.5", "TLE"), ("--time-limit 2", "", "AC")],
)
@pytest.mark.thorough
def test_a_stated_limit_is_for_the_whole_of_a_test(tmp_path, option, setting, verdict):
    source = """#include <stdio.h>
#include <time.h>
int main(void) {
    int cases;
    scanf("%d", &cases);
    for (int at = 1; at <= cases; at++) {
        while (clock() < CLOCKS_PER_SEC / 5 * at) {}
        printf("#%d 7\\n", at);
    }
}"""
    files = {"main.c": source, "gridcoach.toml": f"version = 1\ntests = 'tests'\ncases = true\n{setting}"}
    report = judged(tmp_path, files | pairs(("4\n7\n7\n7\n7", "#1 7\n#2 7\n#3 7\n#4 7")), f"main.c {option}")
    assert (report["verdict"], says(report, "all 4 cases of this input together")) == (
        verdict,
        verdict == "TLE",
    )


ADDER = "int total;\nvoid init(void) {\n    total = 0;\n}\nint add(int v) {\n    return total += v;\n}"
DRIVEN = {
    "C++": {
        "user.cpp": "static " + ADDER,
        "main.cpp": """#include <cstdio>
static int total;
void init(); int add(int);
int main() {
    int cases, mark, a, b;
    scanf("%d %d", &cases, &mark);
    for (int at = 1; at <= cases; at++)
        init(), scanf("%d %d", &a, &b), add(a), printf("#%d %d\\n", at, add(b));
}""",
    },
    "included": {
        "user.c": ADDER,
        "driver.c": """#include <stdio.h>
#include "user.c"
int main(void) {
    int cases, mark, a, b;
    scanf("%d %d", &cases, &mark);
    for (int at = 1; at <= cases; at++)
        init(), scanf("%d %d", &a, &b), add(a), printf("#%d %d\\n", at, add(b));
}""",
    },
    "Java": {
        "UserSolution.java": "public class UserSolution {\nint total;\nvoid init() { total = 0; }\n\n"
        "int add(int v) {\n    return total += v;\n}}",
        "Solution.java": """public class Solution {
    public static void main(String[] words) throws Exception {
        System.setIn(new java.io.FileInputStream("res/sample_input.txt"));
        java.util.Scanner in = new java.util.Scanner(System.in);
        UserSolution user = new UserSolution();
        for (int at = 1, cases = in.nextInt(), mark = in.nextInt(); at <= cases; at++) {
            user.init();
            user.add(in.nextInt());
            System.out.println("#" + at + " " + user.add(in.nextInt()));
        }
    }
}""",
    },
    "Python": {
        "mine.py": "def init():\n    global total\n    total = 0\ndef add(v):\n    global total\n"
        "    total += v\n    return total\n",
        "main.py": """from solution import add, init
for at in range(1, int(input().split()[0]) + 1):
    init()
    print(f"#{at}", [add(int(word)) for word in input().split()][-1])
""",
    },
}


@pytest.mark.parametrize(
    "language", [pytest.param(each, marks=[pytest.mark.thorough] * (each == "Java")) for each in DRIVEN]
)
@pytest.mark.thorough
def test_a_driver_is_built_with_the_learners_file_whose_lines_are_marked(tmp_path, language):
    (own, text), (driver, _text) = DRIVEN[language].items()
    files, line = DRIVEN[language] | pairs(FORMS["mark"][0]), f"{own} --with {driver} --cases --tests tests"
    assert judged(tmp_path, files, line)["verdict"] == "AC"
    report = judged(tmp_path, files | {own: text.replace("+= v", "-= v")}, line)
    assert (report["verdict"], report["location"]["line"], report["hint"]["line"]) == ("WA", 6, 6)
    errors = judged(tmp_path, files | {driver: ")" + _text}, line)["errors"]
    assert (driver in errors, "with1" in errors.lower()) == (True, False)


def test_a_folder_names_a_driver_for_each_language_and_gives_it_to_its_reference(tmp_path):
    files = DRIVEN["Python"] | DRIVEN["C++"] | pairs(FORMS["mark"][0])
    files["ref.cpp"] = files.pop("user.cpp")
    files["format.txt"] = "0..9, 0..9"
    files["gridcoach.toml"] = (
        "version = 1\ntests = 'tests'\ncases = true\nwith = ['main.py', 'main.cpp']\n"
        "reference = 'ref.cpp'\nformat = 'format.txt'"
    )
    report = judged(tmp_path, files, ".")
    assert (report["source"][-7:], report["verdict"], report["inputs"]["format"] > 10) == (
        "mine.py",
        "AC",
        True,
    )


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("main.py", "import math\nLIMIT = 5\ndef solution(board):\n    return 1"),
        ("main.cpp", "int solution(int n) { return n; }"),
        ("Solution.java", "class Solution { public int solution(int n) { return n; } }"),
    ],
)
def test_a_solution_function_without_a_main_is_told_what_it_is(tmp_path, name, source):
    error = judged(tmp_path, {name: source, **pairs(("1", "1"))}, f"{name} --tests tests")
    assert ("as on Programmers" in error, "Add a main" in error) == (True, True)


DEEP = {
    "main.c": """#include <stdio.h>
int main(void) {
    volatile int cells[500000];
    for (int at = 0; at < 500000; at++) cells[at] = 7;
    printf("#1 %d", cells[9]);
}""",
    "Solution.java": """class Solution {
    static int down(int n) { return n == 0 ? 7 : 0 * n + down(n - 1); }
    public static void main(String[] words) { System.out.print("#1 " + down(300000)); }
}""",
    "newer/Solution.java": """class Solution {
    public static void main(String[] words) { var seven = 7; System.out.print("#1 " + seven); }
}""",
}


@pytest.mark.parametrize(
    ("name", "words", "strict"),
    [
        ("main.c", "stack of 1 MB", "RE"),
        pytest.param("Solution.java", "stack of 1 MB", "RE", marks=pytest.mark.thorough),
        pytest.param("newer/Solution.java", "newer than 8", "CE", marks=pytest.mark.thorough),
    ],
)
@pytest.mark.thorough
def test_what_the_exam_would_refuse_gets_a_note_and_fails_when_strict(tmp_path, name, words, strict):
    files = {name: DEEP[name], "ref.py": "print(7)", "one.txt": "1\n1", **pairs(("1", "#1 7"))}
    line = f"{name} --against ref.py --input one.txt --cases"
    report = judged(tmp_path, files, line)
    assert (report["verdict"], says(report, words)) == ("AC", True)
    assert judged(tmp_path, files, f"{line} --strict")["verdict"] == strict
    assert not says(judged(tmp_path, files, f"{name} --tests tests"), words)


SUMS = "for t in range(int(input())):\n    {keep}print(f'#{{t + 1}}', sum(map(int, input().split())))\n"


@pytest.mark.thorough
def test_the_most_cases_of_a_format_are_tried(tmp_path):
    files = {
        "main.py": "kept = [0] * 20\n" + SUMS.format(keep="kept[t] = 1; "),
        "ref.py": SUMS.format(keep=""),
        "format.txt": "T = 1..50\nT times\n  1..9, 1..9\n",
    }
    assert judged(tmp_path, files, "main.py --against ref.py --format format.txt --cases")["verdict"] == "RE"


@pytest.mark.thorough
def test_ten_numbered_cases_need_no_test(tmp_path):
    program = "for _ in range(10):\n    t = input()\n    print(f'#{t}', sum(map(int, input().split())))\n"
    files = {"main.py": program, "ref.py": program, "format.txt": "10 times\n  1..10\n  8 values of 1..9\n"}
    assert judged(tmp_path, files, "main.py --against ref.py --format format.txt --cases")["verdict"] == "AC"


def test_a_framing_that_the_reference_does_not_bear_out_is_an_error(tmp_path):
    program = (
        "import sys\nwords = iter(sys.stdin.read().split() + ['0'])\n"
        "count, mark = int(next(words)), next(words)\n"
        "for t in range(count):\n    print(f'#{t + 1}', mark, next(words), next(words))\n"
    )
    files = {"main.py": program, "ref.py": program, "format.txt": "1..9, 1..9\n"}
    assert "another first line" in judged(
        tmp_path, files, "main.py --against ref.py --format format.txt --cases"
    )


def test_a_label_may_touch_its_answer(tmp_path):
    program = "for t in range(int(input())):\n    print(f'Case #{t + 1}:{sum(map(int, input().split()))}')\n"
    files = {"main.py": program, **pairs(("2\n1 2\n3 4\n", "Case #1:3\nCase #2:7\n"))}
    assert judged(tmp_path, files, "main.py --tests tests --cases")["verdict"] == "AC"


def test_a_closing_line_is_not_taken_for_a_case(tmp_path):
    files = {"main.py": "", **pairs(("1 2\n3 4\n0 0\n", "Case 1: 3\nCase 2: 7\n"))}
    assert "leave out --cases" in judged(tmp_path, files, "main.py --tests tests --cases")
