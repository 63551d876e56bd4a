"""Reading and writing the exam's form, with no program to judge."""

import json

import pytest

from gridcoach import catalog
from gridcoach.core.cases import USUAL
from gridcoach.core.deadline import Deadline
from gridcoach.core.errors import InputError
from gridcoach.core.many_cases import ManyCases
from gridcoach.core.material import STARTER_FILES, starter
from gridcoach.core.puzzle import Limits
from gridcoach.run.program import built
from gridcoach.run.submission import Submission
from tests.support import BORDER, ROOT, SHARK, need_compiler_for, run, write

TWO_CASES = ROOT / "tests/cases/rain_two_cases.txt"


@pytest.mark.parametrize(
    ("output", "words", "line"),
    [
        ("#1 340\n#2 340\n", None, None),
        ("\n#1\n340\n#2   340", None, None),
        ("#1 340\n#2\n352\n", "Case #2: Expected the sum 340", 3),
        ("340\n340\n", "label #1", 1),
        ("#0 340\n#1 340\n", "label #1", 1),
        ("#1340\n#2340\n", "label #1", 1),
        ("#1 340\n#1 340\n", "label #2", 2),
        ("#1 340#2 340", "label #2", 1),
        ("#1 340\n", "No answer has the label #2", None),
        ("#1 340\n#2 340\n#3 340\n", "Case #2: Expected one number", 2),
    ],
)
def test_each_answer_follows_its_label(output, words, line):
    reading = catalog.read_cases(TWO_CASES.read_bytes())
    fault = ManyCases(reading.puzzle).check(reading.board, output, Deadline())
    assert (words in fault.message and fault.line == line) if words else fault is None


@pytest.mark.parametrize("gap", [" ", "\n"])
def test_a_drawing_follows_its_label_on_that_line_or_the_next(gap):
    reading, drawing = catalog.read_cases(f"2\n{BORDER}{BORDER}"), run("solve", stdin=BORDER).stdout
    assert drawing.startswith("yes\n###")
    assert (
        ManyCases(reading.puzzle).check(reading.board, f"#1{gap}{drawing}#2{gap}{drawing}", Deadline())
        is None
    )
    assert ManyCases(reading.puzzle).check(reading.board, f"#1{gap}{drawing}#2{gap}no", Deadline())


@pytest.mark.parametrize(
    ("text", "words", "line"),
    [
        (SHARK, "count of cases alone", 1),
        (f"2\n{SHARK}", "ends before its last case", 5),
        (f"1\n{SHARK}{SHARK}", "found more", 6),
        (f"2\n{SHARK}1 1\n7\n", 'found "7"', 7),
        (f"0\n{SHARK}", "count of cases T from 1", 1),
    ],
)
def test_a_bad_input_is_refused_at_its_line(text, words, line):
    with pytest.raises(InputError, match=words) as caught:
        catalog.read_cases(text, catalog.by_name("shark"))
    assert caught.value.line == line


def test_solve_and_explain_read_the_form(tmp_path):
    saved = write(tmp_path / "in.txt", "\ufeff" + TWO_CASES.read_text().replace("\n", "\r\n"))
    assert run("solve", "--cases", saved).stdout == "#1 340\n#2 340\n"
    assert "--cases" in run("solve", saved).stderr
    both = f"2\n{SHARK}1 1\n1\n"
    stories = run("explain", "--cases", "--json", stdin=both).stdout.splitlines()
    assert [json.loads(story)["size"] for story in stories] == [3, 1]
    assert run("explain", "--case", 2, "--json", stdin=both).stdout.splitlines() == stories[1:]
    refused = run("explain", "--cases", "-o", tmp_path / "steps.html", stdin=both)
    assert (refused.returncode, "--case 1" in refused.stderr) == (2, True)


def test_the_standard_inputs_put_large_before_small_and_small_before_large():
    batches = ManyCases(catalog.by_name("rain")).standard_boards
    sizes = [[case.size for case in batch.cases] for batch in batches]
    assert any(each[0] == 50 and each[-1] < 10 for each in sizes)
    assert any(each[0] < 10 and each[-1] == 50 for each in sizes)


@pytest.mark.parametrize("language", STARTER_FILES)
@pytest.mark.parametrize(
    "name",
    [
        pytest.param(puzzle.name, marks=() if puzzle.name == "firestorm" else pytest.mark.thorough)
        for puzzle in catalog.all_puzzles()
    ],
)
def test_a_starter_reads_every_case_and_labels_each_answer(tmp_path, name, language):
    puzzle = catalog.by_name(name)
    path = write(tmp_path / STARTER_FILES[language], starter(puzzle, language, cases=True))
    need_compiler_for(path)
    batch = USUAL.join(puzzle.standard_boards[len(puzzle.standard_boards) // 2], *puzzle.witnesses[:2])
    with built(Submission(str(path), strict=True, framing=USUAL), 512) as program:
        assert (program.build_errors, program.notes(b"", Limits(10, 512))) == (None, [])
        done = program.workers[0].run(str(batch).encode(), Limits(10, 512))
    answer = {"border": "no", "firestorm": "0 0"}.get(name, "0")
    assert (done.code, done.output.decode().split()) == (0, f"#1 {answer} #2 {answer} #3 {answer}".split())
