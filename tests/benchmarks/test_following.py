import json
import sys

import pytest

from benchmarks.following.cases import LANGUAGES, Case
from benchmarks.following.command import main
from benchmarks.following.labels import PARTS, right_program
from benchmarks.following.reports import Coach, Judged, Outcome, subject
from benchmarks.following.scores import score
from benchmarks.following.tables import figures
from benchmarks.following.truth import true_lines
from gridcoach import catalog

C = "int f() {\n    a();\n    if (x < 1) {\n        b();\n    }\n\n    // why\n    c();\n}\n"
PYTHON = "for x in y:\n    a(1,\n      2)\n    b()\nc()\n"


@pytest.mark.parametrize(
    ("language", "wrong", "old", "new", "lines"),
    [
        ("C", C, "x < 1", "x <= 1", [3]),
        ("C", C, "x < 1", "x<1", []),
        ("C", C, ") {\n", ")\n{\n", []),
        ("C", C, "why", "because", []),
        ("C", C, "    a();\n", "", [2]),
        ("C", C, "    c();", "    d();\n    c();", [4, 8]),
        ("C", C, "        b();\n    }\n", "    }\n    b();\n", [3, 4, 5, 8]),
        ("C", "#define N 20\nint a;\n", "20", "21", [1]),
        ("Java", 'int a;\nString s = "  ";\n', '"  "', '"   "', [2]),
        ("Python", PYTHON, "    b()", "b()", [4]),
        ("Python", PYTHON, "    ", "\t", []),
        ("Python", PYTHON, "      2", "  2", []),
        ("Python", PYTHON, "c()\n", "c()\nd()\n", [5]),
    ],
)
def test_true_lines(language, wrong, old, new, lines):
    assert true_lines(wrong, wrong.replace(old, new), language) == lines


def shark_case(rules=None):
    return Case("cases/shark/one/wrong.py", [7], rules)


@pytest.mark.parametrize(
    ("location", "expected"),
    [
        (None, (False, False, False)),
        ({"lines": [7, 8]}, (True, True, True)),
        ({"lines": [7, 8], "line": 8}, (False, True, True)),
        ({"lines": [7, 8], "line": None}, (False, True, True)),
        ({"lines": [3, 4, 5, 6, 7]}, (False, True, True)),
        ({"lines": [2, 3, 4, 5, 6, 7]}, (False, False, True)),
        ({"lines": [6, 8]}, (False, False, False)),
    ],
)
def test_only_a_true_line_itself_is_a_hit(location, expected):
    found = score(shark_case(), {"location": location})
    assert (found.is_main_line, found.is_among_five, found.is_among_all) == expected


@pytest.mark.parametrize(
    ("label", "report", "naming", "falsehoods"),
    [
        (["fall"], {"rules": {"fall": "fail", "turn": "pass"}}, "rule", []),
        (["fall"], {"misreadings": ["black-falls"]}, "rule", []),
        (["fall"], {"rules": {"fall": "fail", "turn": "fail"}}, "rule", ["blames turn"]),
        (["fall"], {"misreadings": ["clockwise"]}, None, ["blames turn"]),
        (["fall"], {"location": {"stages": ["settle"]}}, "one stage", []),
        (["fall"], {"location": {"stages": ["fall", "turn"]}}, "several stages", []),
        (["fall"], {"location": {"stages": ["turn"]}}, None, ["blames the stage turn"]),
        (["end", "group"], {"rules": {"end": "pass", "group": "unknown"}}, None, []),
        (["end", "group"], {"rules": {"end": "pass", "group": "pass"}}, None, ["passes end, group"]),
        ([], {"rules": {"fall": "pass"}}, None, []),
        ([], {"rules": {"fall": "fail"}}, None, ["blames fall"]),
        (None, {"rules": {"fall": "fail"}}, None, []),
    ],
)
def test_rules_and_false_statements(label, report, naming, falsehoods):
    found = score(shark_case(label), report)
    assert (found.naming, found.falsehoods) == (naming, falsehoods)


def test_each_share_is_of_the_cases_that_can_have_it():
    report = {"verdict": "WA", "rules": {"fall": "fail"}, "location": {"lines": [7]}}
    accepted = Judged({"verdict": "AC"}, 2, 1, None)
    found = figures(
        [
            Outcome(shark_case(["fall"]), Judged(report | {"hint": {"line": 7}}, 6, 4, 50), accepted),
            Outcome(shark_case([]), Judged(report, 1, 1, 70), Judged({"verdict": "WA"}, 1, 1, None)),
            Outcome(shark_case(), Judged({"errors": "a traceback"}, 1, 1, None)),
        ]
    )
    assert (found["among five"], found["rule named"], found["false"]) == ("2 (67%)", "1 (100%)", "1 (50%)")
    assert (found["hint"], found["wall / AC"], found["CPU / AC"], found["most MB"]) == (
        "1 (33%)",
        "3.0",
        "4.0",
        "70",
    )


def test_a_dump_is_scored_again_without_its_programs(tmp_path, capsys):
    reports = [{"verdict": "WA", "rules": {"turn": "fail"}, "location": {"lines": [7]}}, {"verdict": "AC"}]
    dump = tmp_path / "dump.jsonl"
    dump.write_text(
        "\n".join(Outcome(shark_case(["fall"]), Judged(each, 1, 1, None)).as_line() for each in reports)
    )
    main(["--rescore", str(dump)])
    printed = capsys.readouterr().out
    assert "| all | 1 | 1 (100%) |" in printed
    assert "- false, blames turn (label: fall): cases/shark/one/wrong.py" in printed
    assert "- accepted, and so left out" in printed


def test_the_command_line_that_is_run(tmp_path):
    echo = [sys.executable, "-c", "import json, sys; print(json.dumps({'words': sys.argv[1:]}))"]
    wrong = str(tmp_path / "shark/one/wrong.py")
    outcome = Coach(echo, ["--strict"], is_timed=False).outcome(Case(wrong, []))
    assert outcome.wrong.report == {"words": ["judge", "shark", wrong, "--json", "--strict"]}
    assert json.loads(outcome.as_line())["wrong"]["report"] == outcome.wrong.report


def test_another_problem_is_judged_against_its_first_reference(tmp_path):
    (tmp_path / "references").mkdir()
    wrong, first, form = tmp_path / "one/wrong.c", tmp_path / "references/a.py", tmp_path / "format.txt"
    with pytest.raises(SystemExit, match=r"format\.txt"):
        subject(wrong)
    for path in (tmp_path / "references/b.py", first, form):
        path.touch()
    assert subject(wrong) == [str(wrong), "--against", str(first), "--format", str(form)]


@pytest.mark.parametrize("puzzle", PARTS)
def test_the_labels_still_fit_the_programs_and_the_rules(puzzle):
    programs = [right_program(puzzle, name) for name in PARTS[puzzle]]
    assert [LANGUAGES[each.path.suffix] for each in programs] == ["C", "C++", "Java", "Python"]
    for program in programs:
        assert program.rules_between(0, len(program.source)) == {
            rule.id for rule in catalog.by_name(puzzle).rules
        }
