"""`--repair`, through the command."""

import json
import subprocess
import sys

import pytest

from benchmarks.repairs.checks import with_diff
from benchmarks.repairs.disguises import as_reply
from tests.locate.programs import CPP, JAVA, PYTHON
from tests.repair.problem import (
    FAULTS,
    FAULTY_LINES,
    FLAGS,
    HALF_MENDED,
    RIGHT,
    WRONG,
    chat,
    folder_with,
    with_a_slip,
)
from tests.support import need_compiler_for, run, run_json, write

thorough = pytest.mark.thorough
NOISY = RIGHT.replace("total += take(at)", "gain = take(at)\n    total = total + gain")
ALONE = ["--tests", "tests", "--format", "format.txt"]


def output_of(source, text):
    return subprocess.run([sys.executable, "-c", source], input=text, capture_output=True, text=True).stdout


def proven(folder, repair, *flags, program=WRONG, name="reply.md"):
    write(folder_with(folder, program) / name, repair)
    return run_json("judge", "main.py", *(flags or FLAGS), "--repair", name, cwd=folder)


def test_two_faults_are_cut_out_of_a_reply_each_with_an_input_that_needs_it(tmp_path):
    report = proven(tmp_path, as_reply(WRONG, NOISY, "Python", False)[0])
    repair, marks = report["repair"], report["location"]["marks"]
    assert (report["verdict"], repair["verdict"], repair["changes"], repair["needed"]) == ("WA", "AC", 4, 2)
    assert sorted((each["line"], each["sure"]) for each in marks) == [(line, True) for line in FAULTY_LINES]
    assert "\n".join(with_diff(WRONG.split("\n"), report["hint"]["diff"])) == RIGHT
    for mark, example in zip(marks, [report["counterexample"], *repair["examples"]], strict=True):
        without = RIGHT.replace(*FAULTS[FAULTY_LINES.index(mark["line"])])
        assert (
            output_of(without, example["input"]) != example["expected"] == output_of(RIGHT, example["input"])
        )
    assert (tmp_path / "main.py").read_text() == WRONG


@pytest.mark.thorough
def test_the_first_difference_is_shown_and_the_diff_is_not(tmp_path):
    folder_with(tmp_path, RIGHT.replace(*FAULTS[1]))
    write(tmp_path / "in.txt", "2 2\n0 7\n1 2\n")
    done = run(
        "judge", "main.py", *FLAGS, "--input", "in.txt", "--repair", "-", stdin=chat(NOISY), cwd=tmp_path
    )
    words = " ".join(done.stdout.split())
    assert done.returncode == 1
    assert (
        "In round 1, after line 19, `coins[1]` is 1. With the change, it is 0. Line 12 wrote that." in words
    )
    assert "Cut down to 1 of its 3 changes, it passes too. Add --hint" in words
    assert ("coins[at] = 0" in words, "I am sure" in words) == (False, False)


@pytest.mark.thorough
def test_a_repair_that_fails_gets_its_own_small_input(tmp_path):
    report = proven(tmp_path, chat(HALF_MENDED))
    found = report["repair"]["counterexample"]
    assert (report["verdict"], report["repair"]["verdict"], report["hint"]) == ("WA", "WA", None)
    assert found["got"] == output_of(HALF_MENDED, found["input"]) != found["expected"]
    assert len(found["input"].split()) <= 6
    assert not any(each["sure"] for each in (report["location"] or {"marks": []})["marks"])


@pytest.mark.thorough
def test_with_no_reference_a_difference_is_unsure(tmp_path):
    write(folder_with(tmp_path) / "fixed.py", RIGHT)
    done = run("judge", "main.py", *ALONE, "--repair", "fixed.py", "--json", "-o", "r.html", cwd=tmp_path)
    report = json.loads(done.stdout)
    found = report["counterexample"]
    assert (done.returncode, report["verdict"], report["repair"]["verdict"], report["hint"]) == (
        3,
        "UNSURE",
        "AC",
        None,
    )
    assert (found["got"], found["expected"]) == (
        output_of(WRONG, found["input"]),
        output_of(RIGHT, found["input"]),
    )
    assert "your tests (1), and the limits on" in " ".join(report["notes"])
    assert not any(each["sure"] for each in report["location"]["marks"])
    assert "The repair prints" in (tmp_path / "r.html").read_text(encoding="utf-8")


@thorough
def test_with_no_reference_a_failed_test_stays_the_verdict_and_one_test_makes_no_line_sure(tmp_path):
    report = proven(tmp_path, chat(RIGHT), *ALONE, program=WRONG.replace("= total = 0", "= total = 3"))
    assert (report["verdict"], report["cases"], report["hint"]["line"]) == ("WA", 1, 16)
    assert any("passes your tests (1), and the limits on" in note for note in report["notes"])
    assert [each["sure"] for each in report["location"]["marks"]] == [False]
    assert report["repair"]["disagreement"]["got"] != report["repair"]["disagreement"]["expected"]


@thorough
def test_a_repair_that_would_reach_a_file_does_not(tmp_path):
    victim = write(tmp_path / "notes.txt", "mine")
    report = proven(tmp_path, chat(f"import os\nos.remove({str(victim)!r})\n{RIGHT}"))
    assert (victim.read_text(), "remove" in report["hint"]["diff"]) == ("mine", False)
    report = proven(tmp_path, chat(f"import ctypes\nctypes.CDLL(None).unlink({bytes(victim)!r})\n{RIGHT}"))
    assert (victim.read_text(), report["verdict"], report["repair"]) == ("mine", "WA", None)
    assert any(note.startswith("The repair was not run. It uses ctypes") for note in report["notes"])


@thorough
@pytest.mark.parametrize(
    ("program", "repair", "verdicts", "line"),
    [
        (RIGHT.replace("in steps:", "in steps"), RIGHT, ("CE", "AC"), 17),
        (RIGHT.replace("(at + step) % n", "at + step"), NOISY, ("RE", "AC"), 7),
        (WRONG, RIGHT.replace("in steps:", "in steps"), ("WA", "CE"), None),
        (RIGHT, WRONG, ("AC", "WA"), None),
    ],
)
def test_the_verdict_is_the_programs_whatever_the_repair_gets(tmp_path, program, repair, verdicts, line):
    report = proven(tmp_path, repair, program=program, name="fixed.py")
    assert (report["verdict"], report["repair"]["verdict"]) == verdicts
    assert (report["hint"] and report["hint"]["line"]) == line


@thorough
def test_a_rewrite_in_another_language_is_judged_and_not_cut_down(tmp_path):
    rewrite = (
        '#include <stdio.h>\nint n, k, c[9], p, s, t;\nint main() {\n  scanf("%d %d", &n, &k);\n'
        '  for (int i = 0; i < n; i++) scanf("%d", c + i);\n'
        '  while (k--) {\n    scanf("%d", &s);\n    p = (p + s) % n;\n    t += c[p];\n    c[p] = 0;\n  }\n'
        '  printf("%d\\n", t);\n}\n'
    )
    need_compiler_for("a.c")
    report = proven(tmp_path, rewrite, name="friend.c")
    assert (report["repair"]["verdict"], report["repair"]["needed"], report["hint"]) == ("AC", None, None)


@thorough
@pytest.mark.parametrize("path", [PYTHON, CPP, JAVA], ids=lambda path: path.suffix)
def test_a_reply_of_functions_mends_one_of_our_puzzles(tmp_path, path):
    need_compiler_for(path)
    right = path.read_text(encoding="utf-8")
    source, line = with_a_slip(right)
    wrong = write(tmp_path / path.name, source)
    language = {".py": "Python", ".cpp": "C++", ".java": "Java"}[path.suffix]
    reply = write(tmp_path / "reply.txt", as_reply(source, right, language, True)[0].encode("utf-16"))
    report = run_json("judge", "shark", wrong, "--repair", reply)
    assert (report["repair"]["needed"], report["hint"]["line"]) == (1, line)


@thorough
def test_a_missing_reset_is_proven_in_the_exams_form(tmp_path):
    body = "".join(f"    {line}" for line in RIGHT.replace("print(", 'print(f"#{case}", ').splitlines(True))
    right = "total = 0\nfor case in range(1, int(input()) + 1):\n" + body
    report = proven(
        tmp_path, chat(right), *FLAGS, "--cases", program=right.replace("at = total = 0", "at = 0")
    )
    assert (report["verdict"], report["repair"]["verdict"], report["location"]["lines"]) == ("WA", "AC", [18])


def test_the_options_take_one_program_and_never_overwrite_the_repair(tmp_path):
    folder_with(tmp_path, other_py=WRONG, reply_md=chat(RIGHT))
    for words, cause in [
        (["other.py", "--repair", "reply.md"], "one program at a time"),
        (["--repair", "reply.md", "-o", "reply.md", "--force"], "is an input too"),
        (["--repair", "missing.md"], "missing.md"),
    ]:
        done = run("judge", "main.py", *words, *FLAGS, cwd=tmp_path)
        assert (done.returncode, cause in done.stderr) == (2, True)
