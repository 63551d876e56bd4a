"""`judge` and `hunt` on a problem of the learner's own: the larger of two numbers."""

import json
import shlex

import pytest

from tests.support import ROOT, need, run, write

READ = "a, b = map(int, input().split())\n"
FILES = {
    "right.py": READ + "print(max(a, b))\n",
    "ref.py": READ + "print(a if a > b else b)\n",
    "wrong.py": READ + "print(a if a > b else b if b > a else 0)\n",
    "first.py": READ + "print(a)\n",
    "t/1.in": "3 1\n",
    "t/1.out": "3\n",
    "t/2.in": "1 2\n",
    "t/2.out": "2\n",
    "tie.txt": "7 7\n",
    "format.txt": "A = 1..3, B = 1..3\n",
    "gen.py": "import sys\nprint(int(sys.argv[1]) % 3 + 1, 2)\n",
}
SETTINGS = 'version = 1\ntests = "t"\nreference = "ref.py"\nformat = "format.txt"\n'


@pytest.fixture
def command(tmp_path):
    for name, text in FILES.items():
        write(tmp_path / name, text)
    return lambda line: run(*shlex.split(line), cwd=tmp_path, COLUMNS="200")


def reports(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_tests_alone_accept_and_say_how_little_was_tried(command):
    done = command("judge wrong.py --tests t --json")
    [report] = reports(done)
    assert (done.returncode, report["verdict"], report["cases"]) == (0, "AC", 2)
    assert (report["puzzle"], report["rules"], report["departure"]) == (None, {}, None)
    assert report["notes"] == [
        "Only inputs of one line were tried, and so not its speed on larger ones.",
        "No difference was found. Inputs tried: 2 that you gave.",
    ]


def test_a_failing_test_is_named_and_the_next_command_repeats_the_flags(command):
    done = command("judge first.py --tests t")
    assert done.returncode == 1
    assert "2.in" in done.stdout
    assert "never changes" not in done.stdout
    assert done.stdout.endswith("gridcoach judge first.py --tests t -o report.html\n")


def test_a_narrow_format_is_tried_whole_and_nothing_is_said_to_be_left_out(command):
    [report] = reports(command("judge right.py --against ref.py --format format.txt --tests t --json"))
    assert (report["verdict"], report["inputs"]) == ("AC", {"given": 2, "format": 7})
    assert len(report["notes"]) == 1


@pytest.mark.thorough
def test_a_folder_needs_no_flags_and_its_reference_is_not_judged(command, tmp_path):
    write(tmp_path / "gridcoach.toml", SETTINGS)
    for name in ("first.py", "gen.py"):
        (tmp_path / name).unlink()
    done = command("judge . --json")
    right, wrong = reports(done)
    assert (done.returncode, right["verdict"], wrong["verdict"]) == (1, "AC", "WA")
    assert wrong["counterexample"] == {"input": "1 1\n", "expected": "1\n", "got": "0\n"}
    assert "ref.py: It is the problem's reference" in done.stderr


@pytest.mark.thorough
def test_input_alone_decides_and_its_hint_claims_no_more(command):
    assert command("judge first.py --against ref.py --input tie.txt --format format.txt").returncode == 0
    write_up = command("judge wrong.py --against ref.py --input tie.txt")
    assert write_up.returncode == 1
    assert "the reference may be the wrong one" in write_up.stdout
    assert "whole judge" not in write_up.stdout


@pytest.mark.thorough
def test_a_difference_on_a_guessed_input_is_unsure_and_a_wrong_program_outranks_it(command, tmp_path):
    write(tmp_path / "sample.txt", "3\n1 5 2\n")
    read = "input()\nvalues = list(map(int, input().split()))\n"
    for name, answer in {"ref": "max(values)", "middle": "values[len(values) // 2]", "zero": "0"}.items():
        write(tmp_path / f"{name}.py", f"{read}print({answer})\n")
    done = command("judge middle.py --against ref.py --sample sample.txt")
    assert done.returncode == 3
    assert "UNSURE (Check that this input is legal)" in done.stdout
    assert "The guessed format" in done.stdout
    done = command("judge middle.py zero.py --against ref.py --sample sample.txt --json")
    assert (done.returncode, [each["verdict"] for each in reports(done)]) == (1, ["UNSURE", "WA"])


@pytest.mark.thorough
def test_a_hunt_takes_a_generator(command):
    done = command("hunt wrong.py --against ref.py --generator gen.py --seed 1 --json")
    assert (done.returncode, reports(done)[0]["counterexample"]["input"]) == (1, "2 2\n")


def test_a_reference_that_answers_by_chance_convicts_nobody(command, tmp_path):
    write(tmp_path / "ref.py", "import os\nprint(os.urandom(8).hex())\n")
    done = command("judge right.py --against ref.py --input tie.txt")
    assert (done.returncode, done.stdout) == (2, "")
    assert "varies from run to run" in done.stderr


def test_a_group_is_told_of_a_bad_problem_once_and_where_its_page_is(command):
    done = command("judge right.py wrong.py --tests gone -o all.html")
    assert (done.returncode, done.stderr.count("gone:")) == (2, 1)
    assert "report is in" not in done.stdout
    done = command("judge right.py first.py --tests t -o all.html --force")
    assert "Each failure's report is in all.html." in done.stdout
    assert "add -o" not in done.stdout


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("judge shark right.py --tests t", "Leave out the puzzle shark"),
        ("judge right.py --against ref.py", "needs inputs"),
        ("judge right.py --against ref.py --format format.txt --generator gen.py", "not both"),
        ("judge right.py --against ref.py --format tie.txt --tests t", "tie.txt:1"),
        ("judge right.py --against gone.py --tests t", "gone.py: There is no such file"),
        ("judge ref.py --against ref.py --tests t", "so it is not judged"),
        ("hunt right.py --tests t", "A hunt needs new inputs"),
        ("judge first.py --tests t --save t/1.in --force", "is an input too"),
    ],
)
@pytest.mark.variations
def test_bad_usage_is_refused_with_its_cause(command, line, words):
    done = command(line)
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr


@pytest.mark.parametrize("option", ["--save gridcoach.toml", "-o problem.md", "-o problem.ko.md"])
@pytest.mark.variations
def test_a_folders_settings_and_statements_are_never_replaced(command, tmp_path, option):
    path = write(tmp_path / option.split()[1], SETTINGS)
    write(tmp_path / "gridcoach.toml", SETTINGS)
    for flags in ("", "--tests t"):
        done = command(f"judge first.py {flags} {option} --force")
        assert (done.returncode, "is an input too" in done.stderr, path.read_text()) == (2, True, SETTINGS)


@pytest.mark.thorough
def test_the_worked_example_parts_from_its_reference():
    need("g++")
    [report] = reports(run("judge", "examples/snail/main.py", "--json", cwd=ROOT))
    departure = report["departure"]
    assert (report["verdict"], departure["program"]["function"]) == ("WA", "sprout")
    assert departure["reference"]["source"].endswith("reference.cpp")
    assert departure["expected"] != departure["got"]
    assert departure["program"]["variable"] == "garden"
    assert report["location"]["lines"] == [departure["program"]["line"]] == [21]
