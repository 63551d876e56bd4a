"""`judge --cases` on one of our puzzles."""

import shutil
import textwrap

import pytest

from tests.support import ROOT, need, run, run_json, write
from tests.ui.serving import address_of, serving

HERE = ROOT / "tests/cases"
RAIN = """\
n, m = map(int, input().split())
a = [list(map(int, input().split())) for _ in range(n)]
clouds = {(n - 1, 0), (n - 1, 1), (n - 2, 0), (n - 2, 1)}
for _ in range(m):
    d, s = map(int, input().split())
    dr, dc = [(0, -1), (-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1)][d - 1]
    wet = {((r + dr * s) % n, (c + dc * s) % n) for r, c in clouds}
    for r, c in wet:
        a[r][c] += 1
    for r, c in wet:
        a[r][c] += sum(a[x][y] > 0 for x in (r - 1, r + 1) for y in (c - 1, c + 1) if 0 <= x < n > y >= 0)
    clouds = {(r, c) for r in range(n) for c in range(n) if a[r][c] >= 2 and (r, c) not in wet}
    for r, c in clouds:
        a[r][c] -= 2
print(sum(map(sum, a)))
"""
RIGHT = "for tc in range(1, int(input()) + 1):\n" + textwrap.indent(RAIN, "    ").replace(
    "print(", 'print(f"#{tc}", '
)
KEEPS_ITS_SUM = "total = 0\n" + RIGHT.replace(
    'print(f"#{tc}", sum(map(sum, a)))', 'total += sum(map(sum, a))\n    print(f"#{tc}", total)'
)


def judged(tmp_path, source, *options, command="judge"):
    return run_json(command, "rain", write(tmp_path / "main.py", source), "--cases", *options)


@pytest.mark.thorough
def test_clouds_that_are_kept_are_named_and_the_saved_input_fails_again(tmp_path):
    need("g++")
    source = write(tmp_path / "main.cpp", (HERE / "rain_no_reset.cpp.txt").read_text())
    report = run_json("judge", "rain", source, "--cases", "--save", tmp_path / "two.txt")
    assert (report["verdict"], report["location"]["lines"]) == ("WA", [7, 29])
    assert "Case #2 is right alone, and wrong after case #1." in report["notes"][1]
    assert "leaves in `cloud` is not reset" in report["notes"][1]
    found = report["counterexample"]
    assert found["input"].startswith("2\n2 ")
    assert run("solve", "--cases", "--puzzle", "rain", tmp_path / "two.txt").stdout == found["expected"]


def test_a_given_input_loses_cases_and_keeps_its_boards(tmp_path):
    case = (HERE / "rain_two_cases.txt").read_text().split("\n", 7)[7].strip() + "\n"
    report = judged(tmp_path, KEEPS_ITS_SUM, "--input", write(tmp_path / "in.txt", "4\n" + 4 * case))
    assert report["counterexample"] == {
        "input": "2\n" + 2 * case,
        "expected": "#1 340\n#2 340\n",
        "got": "#1 340\n#2 680\n",
    }
    assert (report["cases"], report["location"]["lines"]) == (1, [1, 17])


@pytest.mark.thorough
def test_without_the_flag_the_report_points_to_it_and_praises_nothing(tmp_path):
    done = run("judge", "rain", write(tmp_path / "main.py", KEEPS_ITS_SUM), COLUMNS="300")
    assert done.returncode == 1
    assert done.stdout.endswith("main.py --cases\n")
    assert "look right" not in done.stdout


def test_an_untouched_starter_is_told_so_or_is_told_of_the_flag(tmp_path):
    run("new", "rain", "--cases", cwd=tmp_path)
    assert "Nothing is written" in run_json("judge", "rain.py", "--cases", cwd=tmp_path)["notes"][-1]
    report = run_json("judge", "rain.py", cwd=tmp_path)
    assert ("Add --cases" in report["notes"][-1], report["location"]) == (True, None)


@pytest.mark.thorough
def test_a_right_program_passes(tmp_path):
    report = judged(tmp_path, RIGHT)
    assert (report["verdict"], set(report["rules"].values())) == ("AC", {"pass"})


@pytest.mark.thorough
def test_a_case_that_is_wrong_alone_is_followed_as_usual(tmp_path):
    report = judged(tmp_path, RIGHT.replace(">= 2", "> 2"))
    assert (report["rules"]["clouds"], report["location"]["line"], report["hint"]["line"]) == ("fail", 13, 13)
    found = report["counterexample"]
    assert (found["input"][:2], found["expected"][:3], found["got"][:3]) == ("1\n", "#1 ", "#1 ")


@pytest.mark.thorough
def test_a_hunt_joins_cases_too(tmp_path):
    report = judged(tmp_path, KEEPS_ITS_SUM, "--seed", 1, "--seconds", 100, command="hunt")
    assert "leaves in `total`" in report["notes"][1]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (RAIN, "without --cases"),
        (RIGHT.replace('f"#{tc}", ', ""), "label #1"),
        (RIGHT.replace("#{tc}", "#1"), "label #2"),
        (RIGHT + "    break\n", "No variable was found"),
    ],
    ids=["no loop", "no label", "one label", "leaves the loop"],
)
@pytest.mark.variations
def test_a_fault_of_the_form_blames_no_variable_and_no_rule(tmp_path, source, words):
    report = judged(tmp_path, source)
    assert words in report["notes"][-1]
    assert (report["location"], set(report["rules"].values())) == (None, {"unknown"})


@pytest.mark.parametrize(("limit", "verdict"), [(2, "AC"), (0.6, "TLE")])
@pytest.mark.thorough
def test_a_stated_limit_is_for_the_whole_of_a_given_input(tmp_path, limit, verdict):
    slow = "import time\n" + RIGHT + "    while time.process_time() < 0.3 * tc: pass\n"
    given = write(tmp_path / "in.txt", "4\n" + 4 * "2 1\n0 0\n0 0\n1 1\n")
    assert judged(tmp_path, slow, "--input", given, "--time-limit", limit)["verdict"] == verdict


@pytest.mark.thorough
def test_the_page_tells_the_form_from_the_program_and_keeps_the_learners_choice(tmp_path):
    folder, report = tmp_path / "work", address_of("21610.py")
    with serving(folder, tmp_path / "cache") as server:
        write(folder / "21610.py", KEEPS_ITS_SUM)
        server.wait_for("leaves in total is not reset", report)
        write(folder / "21610.py", RAIN)
        server.wait_for("Every test passed", report)
        server.do("cases", file=report.rpartition("/")[2], form="many")
        server.wait_for("lacks a loop over the cases", report)
    with serving(folder, tmp_path / "cache") as server:
        assert "Go back to one board in each run" in server.text(report)
        write(folder / "21610.py", "\n" + RAIN)
        server.wait_for("lacks a loop over the cases", report)


@pytest.mark.thorough
def test_a_folder_that_is_put_back_is_judged_in_its_form_again(tmp_path):
    folder, report = tmp_path / "work", address_of("21610/main.py")
    with serving(folder, tmp_path / "cache") as server:
        write(folder / "21610/main.py", "")
        server.wait_for("main.py", report)
        server.do("cases", file=report.rpartition("/")[2], form="many")
        shutil.rmtree(folder / "21610")
        server.wait_for("This file is gone", report)
        write(folder / "21610/main.py", RIGHT)
        server.wait_for("Every test passed", report)
