"""`--cases` on a problem of the learner's own, which is to count the different numbers in a list."""

import json
import shlex

import pytest

from tests.support import need_compiler_for, run, write

LOOP = "for tc in range(1, int(input()) + 1):\n    input()\n"
FILES = {
    "right.py": LOOP + "    print(f'#{tc}', len(set(input().split())))\n",
    "kept.py": "seen = set()\n" + LOOP + "    seen.update(input().split())\n    print(f'#{tc}', len(seen))\n",
    "exam.py": LOOP + "    print(f'#{tc} {len({*input().split()})}')\n",
    "plain.py": "input()\nprint(len({*input().split()}))\n",
    "one.txt": "N = 2..4\nN values of 1..3\n",
    "many.txt": "T = 1..50\nT times\n  N = 2..4\n  N values of 1..3\n",
    "gen.py": "import sys\nprint(2)\nprint(int(sys.argv[1]) % 5, 2)\n",
    "gen_many.py": "print('2\\n2\\n1 1\\n3\\n1 2 3')\n",
    "whole/sample_input.txt": "3\n2\n1 1\n3\n1 2 2\n4\n3 2 1 3\n",
    "whole/sample_output.txt": "#1 1\n#2 2\n#3 3\n",
    "single/1.in": "2\n1 1\n",
    "single/1.out": "1\n",
    "single/2.in": "3\n1 2 3\n",
    "single/2.out": "3\n",
    "uneven/1.in": "2\n1\n7\nany words at all\n8 9\n",
    "uneven/1.out": "#1 1\n#2 2\n",
}
SUPPLIES = [
    "--tests whole",
    "--tests single",
    "--against plain.py --format one.txt",
    "--against exam.py --format one.txt --tests whole",
    "--against exam.py --format many.txt",
    pytest.param("--against exam.py --generator gen.py", marks=pytest.mark.thorough),
]


@pytest.fixture
def command(tmp_path):
    for name, text in FILES.items():
        write(tmp_path / name, text)
    return lambda line: run("judge", *shlex.split(line), "--json", cwd=tmp_path)


@pytest.mark.parametrize("supply", SUPPLIES)
@pytest.mark.variations
def test_every_kind_of_supply_finds_what_is_kept_and_accepts_what_is_right(command, supply):
    kept, right = map(json.loads, command(f"kept.py right.py --cases {supply}").stdout.splitlines())
    assert (kept["verdict"], kept["location"]["lines"], right["verdict"]) == ("WA", [1, 4], "AC")
    assert kept["counterexample"]["input"].startswith("2\n")


def test_inputs_that_were_joined_are_not_counted_as_given(command):
    report = json.loads(command("right.py --cases --tests whole").stdout)
    assert report["inputs"] == {"given": 1, "joined": report["cases"] - 1}


def test_a_test_whose_cases_cannot_be_told_apart_is_used_as_it_is(command):
    kept, right = map(json.loads, command("kept.py right.py --cases --tests uneven").stdout.splitlines())
    assert (right["verdict"], right["cases"]) == ("AC", 1)
    assert (kept["verdict"], kept["location"]) == ("WA", None)
    assert kept["counterexample"]["input"] == FILES["uneven/1.in"]


def test_without_the_flag_a_failing_test_of_many_cases_points_to_it(command):
    report = json.loads(command("kept.py --tests uneven").stdout)
    assert (report["verdict"], any("Add --cases" in note for note in report["notes"])) == ("WA", True)


def test_joined_answers_may_pass_the_usual_limit_on_output(command, tmp_path):
    write(tmp_path / "long/1.in", "1\n1\n")
    write(tmp_path / "long/1.out", "7" * 400_000)
    write(tmp_path / "sevens.py", LOOP + "    input()\n    print(f'#{tc}', '7' * 400_000)\n")
    assert json.loads(command("sevens.py --cases --tests long").stdout)["verdict"] == "AC"


def test_the_folder_has_a_key_for_it(command, tmp_path):
    write(tmp_path / "gridcoach.toml", 'version = 1\ntests = "single"\ncases = true\n')
    assert "leaves in `seen`" in command("kept.py").stdout
    write(tmp_path / "gridcoach.toml", 'version = 1\ntests = "single"\ncases = 10\n')
    assert "gridcoach.toml:3: Expected true or false." in command("kept.py").stderr


def test_a_generator_of_many_cases_is_refused(command):
    done = command("right.py --cases --against exam.py --generator gen_many.py")
    assert (done.returncode, "must print one" in done.stderr) == (2, True)


C = """#include <stdio.h>
int cases, n, x, count;
int is_new(int x) {
    static int seen[9];
    return seen[x]++ == 0;
}
int main(void) {
    scanf("%d", &cases);
    for (int tc = 1; tc <= cases; tc++) {
        scanf("%d", &n);
        while (n--) {
            scanf("%d", &x);
            count += is_new(x);
        }
        printf("#%d %d\\n", tc, count);
    }
}
"""
CPP = """#include <bits/stdc++.h>
using namespace std;
set<int> seen[2];
int main() {
    ostringstream out;
    int cases, n, x, tc = 0;
    cin >> cases;
    while (cases--) {
        for (cin >> n; n--;) {
            cin >> x;
            seen[x % 2].insert(x);
        }
        out << '#' << ++tc << ' ' << seen[0].size() + seen[1].size() << endl;
    }
    cout << out.str();
}
"""
JAVA = """import java.util.*;
class Solution {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        StringBuilder out = new StringBuilder();
        final Set<Integer> seen = new HashSet<>();
        int cases = in.nextInt(), n;
        for (int tc = 1; tc <= cases; tc++) {
            n = in.nextInt();
            while (n-- > 0) seen.add(in.nextInt());
            out.append("#" + tc + " " + seen.size() + "\\n");
        }
        System.out.print(out);
    }
}
"""


@pytest.mark.parametrize(
    ("name", "source", "variables", "lines"),
    [
        ("main.c", C, "count, seen", [2, 4, 13]),
        ("main.cpp", CPP, "seen", [3, 11]),
        ("Solution.java", JAVA, "seen", [6, 10]),
    ],
    ids=["c", "cpp", "java"],
)
@pytest.mark.variations
def test_the_variable_is_found_among_those_that_must_last(command, tmp_path, name, source, variables, lines):
    need_compiler_for(write(tmp_path / name, source))
    report = json.loads(command(f"{name} --cases --against plain.py --format one.txt").stdout)
    assert f"leaves in {variables} is not reset" in report["notes"][1].replace("`", "")
    assert report["location"]["lines"] == lines
    assert not any("Rename" in note for note in report["notes"])
