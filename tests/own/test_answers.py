"""Answers are compared as judges compare them."""

import zipfile

import pytest

from gridcoach.own.comparison import Comparison
from tests.own.judging import judged, pairs, says


def accepts(answer, output, known=(), tolerance=None):
    return Comparison(tolerance).knowing(known).fault(answer, output) is None


def test_outputs_are_compared_word_by_word():
    difference = Comparison().fault
    assert difference("1 2\n3\n", "  1\n\n2 3") is None
    fault = difference("1 2\n3 4\n", "1 2\n3 04\n")
    assert (fault.message, fault.line, fault.column) == ('Expected "4", but found "04".', 2, 3)
    assert difference("1 2", "1").message == 'Expected "2", but found the end of the output.'
    assert difference("", "2").message == 'Expected the end of the output, but found "2".'


@pytest.mark.parametrize(
    ("answer", "output", "known", "tolerance", "is_right"),
    [
        ("0.333333333", "0.3333333333333333", [], None, True),
        ("0.000000000", "0", [], None, True),
        ("0.000000000", "-1e-06", [], None, True),
        ("0.000000000", "0.0000011", [], None, False),
        ("5000000.000000", "5000004.9", [], None, True),
        ("5000000.000000", "5000005.1", [], None, False),
        ("1.000000", "nan", [], None, False),
        ("1.000000", "1e999", [], None, False),
        ("1e-09", "0.0", [], None, True),
        ("1000000000 0.500000", "1000000001 0.5", [], None, False),
        ("3 0.500000", "3.0 0.5", [], None, False),
        ("3", "3.0", [], None, False),
        ("3", "3.0", ["0.333333"], None, True),
        ("3", "3.0000001", ["0.333333"], None, False),
        ("0.50", "0.5", ["1.25"], None, False),
        ("0.12345", "0.1234501", [], None, False),
        ("0.5", "0.500000", ["0.25"], None, True),
        ("0.50", "0.509", [], 0.01, True),
        ("0.500000", "0.5000001", [], 0, False),
        ("1.2.3", "1.2.30", ["0.333333"], None, False),
        ("  *\n **\n***\n", "*\n**\n***\n", [], None, False),
        ("  *\n **\n***\n", "  *  \n **\n***", [], None, True),
        (" *\n* *\n", " *\n*  *\n", [], None, False),
        (" *\n* *\n", " * * *\n", [], None, False),
        (" 1\n 2\n", "1 2", [], None, True),
    ],
)
def test_numbers_and_pictures(answer, output, known, tolerance, is_right):
    assert accepts(answer, output, known, tolerance) == is_right


MEAN = "a, b = map(int, input().split())\nprint({})\n"


@pytest.mark.parametrize("supply", ["--tests tests", "--against ref.py --format format.txt"])
def test_a_fraction_may_have_other_places(tmp_path, supply):
    files = {
        "main.py": MEAN.format("a / b"),
        "ref.py": MEAN.format("f'{a / b:.9f}'"),
        "format.txt": "0..3, 1..7",
    }
    assert judged(tmp_path, files | pairs(("1 3", "0.333333333")), f"main.py {supply}")["verdict"] == "AC"


@pytest.mark.parametrize(("setting", "verdict"), [("", "WA"), ("tolerance = 1e-2", "AC")])
def test_a_folder_can_change_the_tolerance(tmp_path, setting, verdict):
    files = {
        "main.py": MEAN.format("round(a / b, 3)"),
        "gridcoach.toml": f"version = 1\ntests = 'tests'\n{setting}",
    }
    assert judged(tmp_path, files | pairs(("1 3", "0.333333333")), "main.py")["verdict"] == verdict


@pytest.mark.thorough
def test_an_empty_answer_is_an_answer(tmp_path):
    ones = "ones = [at for at, cell in enumerate(input().split()) if cell == '1']\n"
    files = {
        "ref.py": ones + "for at in ones: print(at)",
        "logs.py": ones + "open('log.txt', 'w').write('seen')\nfor at in ones: print(at)",
        "main.py": ones + "print(ones[0], *ones[1:])",
        "format.txt": "3 values of 0..1",
        **pairs(("0 0 0", ""), ("0 1 0", "1")),
    }
    report = judged(tmp_path, files, "main.py --against ref.py --format format.txt")
    assert (report["verdict"], report["counterexample"]["input"]) == ("RE", "0 0 0\n")
    assert judged(tmp_path, files, "logs.py --tests tests")["verdict"] == "AC"


def test_a_picture_without_its_spaces_is_wrong(tmp_path):
    files = {"main.py": "for i in range(int(input())): print('*' * (i + 1))", **pairs(("3", "  *\n **\n***"))}
    assert says(judged(tmp_path, files, "main.py --tests tests"), "its spaces count")


ROUTE = "n, m = map(int, input().split())\nprint('R' * m + 'D' * n)\n"
CHECKERS = {
    "check.py": """import sys
from letters import letters
given, output, answer = (open(name).read() for name in sys.argv[1:])
if letters(output) != letters(answer):
    sys.exit("the route ends elsewhere")
""",
    "check.cpp": """#include <fstream>
#include <iostream>
#include "letters.h"
int main(int, char **names) {
    std::string output, answer;
    std::ifstream(names[2]) >> output, std::ifstream(names[3]) >> answer;
    if (letters(output) != letters(answer)) return std::cerr << "the route ends elsewhere", 1;
}""",
    "Check.java": """import java.nio.file.*;
public class Check {
    public static void main(String[] names) throws Exception {
        String output = Files.readString(Paths.get(names[1])), answer = Files.readString(Paths.get(names[2]));
        if (Letters.of(output) == Letters.of(answer)) return;
        System.err.print("the route ends elsewhere");
        System.exit(2);
    }
}""",
    "check.js": """const fs = require("fs"), letters = require("./letters");
const [output, answer] = process.argv.slice(3).map((name) => letters(fs.readFileSync(name, "utf8")));
if (output !== answer) console.error("the route ends elsewhere"), process.exit(1);""",
}
BESIDE = {
    "letters.py": "def letters(text): return sorted(text.strip())",
    "letters.h": "#include <set>\nauto letters(std::string s) {\n"
    "return std::multiset<char>(s.begin(), s.end()); }",
    "Letters.java": "class Letters { static int of(String text) { return text.trim().chars().sum(); } }",
    "letters.js": "module.exports = (text) => [...text.trim()].sort().join();",
}


@pytest.mark.parametrize(
    "name",
    [name if name == "check.py" else pytest.param(name, marks=pytest.mark.thorough) for name in CHECKERS],
)
def test_a_checker_accepts_any_right_answer_and_is_built_with_the_files_beside_it(tmp_path, name):
    beside = {each: text for each, text in BESIDE.items() if each[-2:] == name[-2:].replace("pp", ".h")}
    files = {"main.py": ROUTE, "short.py": ROUTE.replace("* n", "* 0"), name: CHECKERS[name], **beside}
    files |= pairs(("1 1", "DR"), ("2 1", "DRD"))
    assert judged(tmp_path, files, f"main.py --tests tests --checker {name}")["verdict"] == "AC"
    report = judged(tmp_path, files, f"short.py --tests tests --checker {name}")
    assert (report["verdict"], says(report, "the route ends elsewhere"), says(report, "one answer")) == (
        "WA",
        True,
        False,
    )
    assert not list(tmp_path.glob("__pycache__")) + list(tmp_path.glob("*.class"))


def test_without_a_checker_the_report_says_that_it_compared_with_one_answer(tmp_path):
    files = {"main.py": ROUTE, **pairs(("1 1", "DR"))}
    assert says(judged(tmp_path, files, "main.py --tests tests"), "compared with one answer")


def test_a_folders_checker_gets_labelled_cases_as_its_tests_have_them(tmp_path):
    files = {
        "main.py": "for tc in range(int(input())):\n    print(f'#{tc + 1}', 'R' + 'D' * int(input()))",
        "check.py": CHECKERS["check.py"] + "assert given.startswith('1\\n') and output.startswith('#1 ')",
        "letters.py": BESIDE["letters.py"],
        "gridcoach.toml": "version = 1\ntests = 'tests'\nchecker = 'check.py'\ncases = true",
        **pairs(("2\n1\n2", "#1 DR\n#2 DDR")),
    }
    assert judged(tmp_path, files, ".")["verdict"] == "AC"


@pytest.mark.parametrize(
    ("checker", "words"),
    [
        ("raise SystemExit(3)", "checker itself fails"),
        ("[][0]", "IndexError"),
        ("raise SystemExit(1)", "rejects the very answer"),
        ("print(", "checker does not build"),
    ],
)
@pytest.mark.variations
def test_a_checkers_own_fault_is_no_verdict(tmp_path, checker, words):
    files = {"main.py": ROUTE, "check.py": checker, **pairs(("1 1", "DR"))}
    assert words in judged(tmp_path, files, "main.py --tests tests --checker check.py")


@pytest.mark.parametrize(
    ("answers", "printed"),
    [(["***\n*   *\n"], "***\n* *"), (["  *\n", " *\n***\n"], "*"), ([" *\n***\n"], " *\n\n***")],
    ids=["hollow", "another answer is a picture", "blank lines"],
)
def test_a_picture_with_other_spaces_is_wrong(answers, printed):
    comparison = Comparison().knowing(answers)
    assert comparison.fault(answers[0], printed)
    assert not comparison.fault(answers[0], f"\n{answers[0].rstrip()}  \n\n")


def test_a_whole_number_among_fractions_has_a_stated_tolerance():
    comparison = Comparison(1e-4).knowing(["0.3333333333\n"])
    assert not comparison.fault("2\n", "1.9999999999999998")
    assert comparison.fault("1000000000\n", "1000000001.0")


def test_a_value_that_differs_only_in_its_places_is_told_of_the_tolerance():
    assert "set tolerance" in Comparison().knowing(["0.5\n", "2.5\n"]).fault("0.5\n", "0.500000").message


def test_a_debug_file_is_not_taken_for_an_empty_answer(tmp_path):
    evens = "for x in input().split():\n    if int(x) % 2 == 0:\n        print(x)\n"
    files = {"main.py": 'open("debug.txt", "w").write("seen")\n' + evens, "ref.py": evens}
    files |= pairs(("2 3\n", "2\n"), ("1\n", ""))
    report = judged(tmp_path, files, "main.py --against ref.py --tests tests --input tests/2.in")
    assert (report["verdict"], says(report, "to a file")) == ("AC", False)


def test_a_checker_gets_only_what_the_program_printed(tmp_path):
    checker = (
        "import sys\nwords = open(sys.argv[2]).read().split()\n"
        "sys.exit(3 if not words[1].isdigit() else int(len(words) != 2))\n"
    )
    files = {"main.py": 'print("2 3")\nprint("debug")\n', "check.py": checker, **pairs(("5\n", "1 4\n"))}
    assert judged(tmp_path, files, "main.py --tests tests --checker check.py")["verdict"] == "WA"


def test_a_zip_beside_unpacked_tests_is_left_out_and_one_of_two_folders_is_read(tmp_path):
    files = {"main.py": "print(input())\n", **pairs(("1\n", "1\n"))}
    (tmp_path / "tests").mkdir()
    with zipfile.ZipFile(tmp_path / "tests" / "old.zip", "w") as archive:
        archive.writestr("input/input00.txt", "2\n")
        archive.writestr("output/output00.txt", "3\n")
    report = judged(tmp_path, files, "main.py --tests tests")
    assert (report["verdict"], says(report, "old.zip")) == ("AC", True)
    assert judged(tmp_path, {}, "main.py --tests tests/old.zip")["verdict"] == "WA"


def test_a_test_of_cph_with_no_answer_filled_in_is_left_out(tmp_path):
    saved = '{"tests": [{"input": "1", "output": "1"}, {"input": "2", "output": ""}]}'
    report = judged(tmp_path, {"main.py": "print(input())\n", "a.prob": saved}, "main.py --tests a.prob")
    assert (report["verdict"], says(report, "test 2 of a.prob")) == ("AC", True)
