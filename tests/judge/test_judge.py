import json
import shlex
import subprocess
import sys

import pytest
from rich.cells import cell_len

from tests.support import COMMAND, ROOT, SHARK, need, run, run_json, write

RIGHT, WRONG = ROOT / "examples/shark/right_bfs.py", ROOT / "examples/shark/rainbow_visited.py"


def right_but(tmp_path, ending):
    return write(tmp_path / "main.py", RIGHT.read_text().replace("print(score)", ending))


@pytest.fixture
def one_board(tmp_path):
    return "--input", write(tmp_path / "board.txt", SHARK)


@pytest.mark.thorough
def test_the_report_its_json_and_the_saved_board(tmp_path):
    done = run("judge", "shark", WRONG, "--save", tmp_path / "small.txt")
    assert done.returncode == 1
    assert "Input:\n2 2\n1 0\n2 2\n\nExpected:\n9\n\nGot:\n8\n" in done.stdout
    assert "behaves as if a rainbow stays visited" in done.stdout
    report = run_json("judge", "21609", WRONG, "--input", tmp_path / "small.txt")
    assert report["counterexample"] == {"input": "2 2\n1 0\n2 2\n", "expected": "9\n", "got": "8\n"}
    assert [report[key] for key in ("source", "verdict", "misreadings", "cases")] == [
        str(WRONG),
        "WA",
        ["rainbow-visited"],
        1,
    ]
    assert run("judge", "shark", RIGHT, "--input", tmp_path / "small.txt").returncode == 0


@pytest.mark.thorough
def test_the_board_is_saved_even_if_the_report_is_not_read(tmp_path):
    command = [*COMMAND, "judge", "shark", WRONG, "--save", tmp_path / "small.txt"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        process.stdout.close()
    assert (tmp_path / "small.txt").read_text() == "2 2\n1 0\n2 2\n"


def test_several_sources_give_a_line_each(tmp_path, one_board):
    broken = write(tmp_path / "고장.py", "def (")
    done = run("judge", "shark", RIGHT, tmp_path / "missing.py", broken, *one_board, "--json")
    assert [json.loads(line)["verdict"] for line in done.stdout.splitlines()] == ["AC", "CE"]
    assert done.returncode == 2


@pytest.mark.thorough
def test_shrinking_ends_at_the_simplest_board_that_fails_alike(tmp_path):
    need("gcc")
    right = (ROOT / "tests/programs/shark/right_dfs.c").read_text().replace("main(", "right(")
    source = """int main(void) { int n, block, rainbows = 0; scanf("%d %*d", &n);
        while (scanf("%d", &block) == 1) rainbows += block == 0;
        rewind(stdin);
        return n >= 5 && rainbows >= 2 ? 7 : right(); }"""
    report = run_json("judge", "shark", write(tmp_path / "main.c", right + source))
    assert report["verdict"] == "RE"
    blocks = report["counterexample"]["input"].split()
    assert (blocks[:2], sorted(blocks[2:])) == (["5", "1"], ["-1"] * 23 + ["0"] * 2)


@pytest.mark.thorough
def test_a_program_that_only_resembles_a_misreading_gets_no_diagnosis(tmp_path):
    source = WRONG.read_text().replace("print(score)", "print(score + (n == 5))")
    assert source != WRONG.read_text()
    report = run_json("judge", "shark", write(tmp_path / "main.py", source))
    assert (report["verdict"], report["misreadings"]) == ("WA", [])


@pytest.mark.parametrize(
    ("ending", "words"),
    [
        ("print(*board, sep='\\n'); print(score)", "debug prints"),
        ("print(f'#1: {score}')", "debug prints"),
        ("print(score); print('done')", "debug prints"),
    ],
)
@pytest.mark.variations
def test_text_round_a_right_answer_is_named_as_the_cause(tmp_path, ending, words):
    report = run_json("judge", "shark", right_but(tmp_path, ending))
    assert (report["verdict"], report["misreadings"]) == ("WA", [])
    assert words in report["notes"][-1]


@pytest.mark.thorough
def test_a_loop_over_test_cases_is_named_as_the_cause(tmp_path):
    source = "cases = int(input())\n" + RIGHT.read_text().replace("print(score)", "print('#1', score)")
    report = run_json("judge", "shark", write(tmp_path / "main.py", source))
    assert report["verdict"] == "RE"
    assert "count of test cases" in report["notes"][-1]


@pytest.mark.parametrize(
    ("start", "cause"),
    [("print('start', 7)", "any label such as #1"), ("cases = int(input())", "this input is one case")],
)
@pytest.mark.thorough
def test_a_misreading_is_named_through_stray_output(tmp_path, start, cause):
    report = run_json("judge", "shark", write(tmp_path / "main.py", f"{start}\n{WRONG.read_text()}"))
    assert report["misreadings"] == ["rainbow-visited"]
    assert f"{cause}. Even without that" in " ".join(report["notes"])


@pytest.mark.thorough
def test_a_badly_laid_out_drawing_is_wrong_with_the_reason(tmp_path):
    source = (ROOT / "examples/border/right_paths.py").read_text().replace("4 * n + 3", "4 * n + 2")
    report = run_json("judge", "border", write(tmp_path / "main.py", source))
    assert (report["verdict"], report["misreadings"]) == ("WA", [])
    assert "line 2: Expected a line of 11 characters, but found 10" in report["notes"][0]


@pytest.mark.thorough
def test_a_hunt_repeats_by_its_seed_and_reports_as_the_judge_does():
    reports = [run_json("hunt", "shark", WRONG, "--seed", 5, "--seconds", 120) for _run in range(2)]
    assert reports[0]["misreadings"] == ["rainbow-visited"]
    assert len({(report["cases"], report["counterexample"]["input"]) for report in reports}) == 1
    assert run_json("hunt", "shark", RIGHT, "--seconds", 0.5)["verdict"] == "AC"


def test_any_command_can_be_judged_and_no_shell_reads_its_name(tmp_path, one_board):
    source = write(tmp_path / "a b; $(x).txt", RIGHT.read_bytes())
    for arguments in (
        [source.name, "--command", f'"{sys.executable}" {{}}'],
        ["--command", f'"{sys.executable}" "{source.name}"'],
    ):
        assert run_json("judge", "shark", *arguments, *one_board, cwd=tmp_path)["verdict"] == "AC"


def test_pypy(one_board):
    need("pypy3")
    report = run_json("judge", "shark", RIGHT, "--pypy", *one_board)
    assert (report["language"], report["verdict"]) == ("PyPy", "AC")


def test_a_missing_compiler_is_status_2_with_how_to_install_it(tmp_path):
    done = run("judge", "shark", write(tmp_path / "a.cpp", ""), PATH=str(tmp_path))
    assert done.returncode == 2
    assert "g++ was not found. Install it" in done.stderr


def test_a_programs_output_cannot_steer_the_terminal(tmp_path):
    done = run("judge", "shark", write(tmp_path / "main.py", r"print('\x1b[2J[bold]x')"))
    assert "\x1b" not in done.stdout
    assert "Got:\n\\x1b[2J[bold]x\n" in done.stdout


@pytest.mark.parametrize("language", ["en", pytest.param("ko", marks=pytest.mark.thorough)])
@pytest.mark.thorough
def test_the_last_screen_holds_the_rule_the_place_and_a_command_that_works(tmp_path, language):
    write(tmp_path / "내 풀이.py", (ROOT / "tests/programs/shark/clockwise_tie_no_rainbow.py").read_bytes())
    lines = run("judge", "shark", "내 풀이.py", "--lang", language, cwd=tmp_path).stdout.splitlines()
    assert [at for at, line in enumerate(lines) if ": WA (" in line] == [0]
    screen = "\n".join(lines[-23:])
    assert max(map(cell_len, lines[:-1])) <= 80
    assert all(words in screen for words in ("[turn]", "[rainbow-count]", "--> 내 풀이.py:", "board[c::n]"))
    if language == "en":
        assert run(*shlex.split(lines[-1].partition("gridcoach")[2]), cwd=tmp_path).returncode == 1
        assert (tmp_path / "report.html").exists()


@pytest.mark.thorough
def test_the_json_has_a_result_for_each_rule_and_the_place():
    report = run_json("judge", "shark", WRONG)
    ids = "group shared-rainbow size rainbow-count anchor anchor-row anchor-column fall turn score end"
    assert list(report["rules"]) == ids.split()
    assert [rule for rule, result in report["rules"].items() if result == "fail"] == ["shared-rainbow"]
    place = report["location"]
    assert (place["round"], place["step"], 0 < len(place["lines"]) <= 10) == (1, "choose", True)
