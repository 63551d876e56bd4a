from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest

from gridcoach.core.deadline import Deadline
from gridcoach.core.errors import InputError
from gridcoach.core.puzzle import Limits
from gridcoach.core.seeded import SeededRandom
from gridcoach.judge.shrink import shrink
from gridcoach.judge.tester import Tester as ProgramTester
from gridcoach.own.board import OwnBoard
from gridcoach.own.folder import read_folder
from gridcoach.own.generator import built_generator
from gridcoach.own.materials import Materials
from gridcoach.own.problem import OwnProblem
from gridcoach.run.program import built
from gridcoach.run.submission import Submission
from tests.support import ROOT, need, need_compiler_for, write

SUM = "input()\nvalues = list(map(int, input().split()))\nprint(sum(values))\n"
FORMAT = "N = 1..1000\nN values of 0..9"
SNAIL = ROOT / "examples" / "snail"


@pytest.fixture
def problem_of(tmp_path):
    def problem_of(reference=SUM, inputs=(), test=None, **texts):
        paths = {key: str(write(tmp_path / f"{key}.py", text)) for key, text in texts.items()}
        if test:
            paths["tests"] = str(write(tmp_path / "1.in", test[0]))
            write(tmp_path / "1.out", test[1])
        source = reference and Submission(str(write(tmp_path / "friend.py", reference)))
        given = tuple(str(write(tmp_path / f"failed{at}.txt", text)) for at, text in enumerate(inputs))
        return OwnProblem(Materials(reference=source, inputs=given, limits=Limits(0.3, 256), **paths))

    return problem_of


def values(board):
    return list(map(int, board.rows[1].split()))


def extras(problem, count):
    return list(islice(problem.extra_boards(SeededRandom(1)), count))


def test_tests_alone_need_no_reference(problem_of):
    with problem_of(None, test=("2\n3 4", "7")).running() as problem:
        (board,) = problem.standard_boards
        assert (board.origin, problem.extra_count, list(problem.smaller(board))) == ("given", 0, [])
        assert problem.check(board, "7\n", Deadline()) is None
        assert problem.answers_within(board, "#1 7")[0] == "7\n"
        assert problem.answers_within(board, "1 7") == []


def test_any_thread_gets_the_references_answers(problem_of):
    with problem_of(format=FORMAT).running() as problem, ThreadPoolExecutor(4) as pool:
        boards = [*problem.standard_boards, *(OwnBoard.of(f"2\n{n} {n}") for n in range(40))]
        answers = pool.map(lambda board: int(str(problem.solve(board, Deadline()))), boards)
        assert list(answers) == [sum(values(board)) for board in boards]
        assert {board.origin for board in problem.standard_boards} == {"format"}
        assert max(len(values(board)) for board in problem.standard_boards) == 1000
        assert problem.confirm(boards[0])


@pytest.mark.parametrize(
    ("trouble", "is_bad"),
    [("1 / 0", "7 in values"), ("while True: pass", "values == [9]")],
)
def test_an_input_without_an_answer_is_thrown_away(problem_of, trouble, is_bad):
    reference = SUM.replace("print", f"if {is_bad}:\n    {trouble}\nprint")
    with problem_of(reference, format=FORMAT).running() as problem:
        bad = OwnBoard.of("1\n9" if "9" in is_bad else "1\n7", "format")
        assert not problem.within_limits(bad)
        boards = [*problem.standard_boards, *extras(problem, 40)]
        assert not any(bad.rows[1] in board.rows[1] if "7" in is_bad else board == bad for board in boards)


def test_the_extra_boards_end_when_there_are_few(problem_of):
    with problem_of(format="1\n1..2").running() as problem:
        assert sorted(map(values, problem.standard_boards + extras(problem, 10))) == [[1], [2]]


def test_guessed_boards_are_marked_and_never_stand_for_a_given_one(problem_of):
    with problem_of(sample="4\n1 5 2 2").running() as problem:
        (sample,) = problem.standard_boards
        guessed = extras(problem, 10)
        steps = [step for board in guessed for step in problem.smaller(board)]
        assert {board.origin for board in guessed} == {step.origin for step in steps} == {"guessed"}
        assert list(problem.smaller(sample)) == []
    with problem_of(inputs=["4\n1 5 2 2"]).running() as problem:
        assert (problem.searches, extras(problem, 1)) == (False, [])
        assert problem.small_board(SeededRandom(1)).origin == "guessed"


def test_an_answer_that_varies_is_not_confirmed(problem_of):
    with problem_of(
        "import random\nprint(random.SystemRandom().random())", format="1..2"
    ).running() as problem:
        board = problem.standard_boards[0]
        assert not problem.confirm(board)
        assert not problem.within_limits(board)


@pytest.mark.parametrize(
    ("parts", "error"),
    [
        ({"reference": "print(", "format": FORMAT}, r"(?s)friend\.py: The reference does not build.*line 1"),
        ({"reference": "1 / 0", "format": FORMAT}, r"friend\.py: .* answers only 0 .*ZeroDivisionError"),
        ({"inputs": ["1\nx"]}, r"friend\.py: .* no answer to .*failed0\.txt"),
        ({"test": ("1\n1", "2")}, r"friend\.py: The reference fails the test .*1\.in"),
        ({"test": ("1 1\n1", "1"), "format": FORMAT}, r"1\.in:1: This does not fit line 1"),
        ({"generator": "print("}, r"generator\.py: The generator does not build"),
        ({"generator": "[][0]"}, r'(?s)generator\.py: .* seed \d+.*"generator\.py", line 1'),
        ({"generator": "1", "format": FORMAT}, "not both"),
    ],
)
@pytest.mark.variations
def test_a_problem_that_cannot_be_used_is_refused(problem_of, parts, error):
    with pytest.raises(InputError, match=error), problem_of(**parts).running():
        pass


@pytest.mark.thorough
def test_a_generators_boards_tell_their_seeds(problem_of):
    with problem_of(generator="import sys\nprint(1)\nprint(sys.argv[1])").running() as problem:
        boards = [*problem.standard_boards, *extras(problem, 3)]
        assert all((board.origin, values(board)) == ("generator", [int(board.source)]) for board in boards)
        assert len(set(boards)) == len(boards) > 3


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("gen.c", "#include <stdio.h>\nint main(int n, char **words) { puts(words[1]); return 0; }"),
        ("gen.cpp", "#include <iostream>\nint main(int, char **words) { std::cout << words[1]; }"),
        ("Gen.java", "public class Gen { public static void main(String[] w) { System.out.print(w[0]); } }"),
        ("gen.js", "console.log(process.argv[2]);"),
    ],
)
def test_a_generator_in_any_language_gets_its_seed(tmp_path, name, source):
    need("node") if name.endswith(".js") else need_compiler_for(name)
    with built_generator(str(write(tmp_path / name, source))) as generator:
        assert generator.input_for(42) == "42\n"


def test_a_generator_may_use_the_files_beside_it_and_print_megabytes(tmp_path):
    need("gcc")
    write(tmp_path / "size.h", "#define SIZE 800000")
    write(tmp_path / "size.py", "SIZE = 800000")
    sources = {
        "gen.c": '#include <stdio.h>\n#include "size.h"\nint main() { for (int n = SIZE; n--;) puts("1"); }',
        "gen.py": "from size import SIZE\nprint(end='1\\n' * SIZE)",
    }
    for name, source in sources.items():
        with built_generator(str(write(tmp_path / name, source))) as generator:
            assert generator.input_for(1) == "1\n" * 800_000


@pytest.mark.thorough
def test_the_worked_example_passes_its_tests_and_fails_a_small_drawn_input(tmp_path):
    need("g++")
    text = (SNAIL / "main.py").read_text(encoding="utf-8")
    mended = text.replace("def sprout():", "def sprout():\n    old = [row[:] for row in garden]")
    right = write(tmp_path / "right.py", mended.replace("garden[a][b] > 0", "old[a][b] > 0"))
    with OwnProblem(read_folder(SNAIL)).running() as problem:
        boards = [*problem.standard_boards, *extras(problem, 150)]
        with built(Submission(str(right)), 512) as program:
            assert not any(
                trial.failed for trial in ProgramTester(problem, program, problem.limits).each(boards)
            )
        with built(Submission(str(SNAIL / "main.py")), 512) as program:
            tester = ProgramTester(problem, program, problem.limits)
            assert [trial.verdict for trial in tester.each(problem.examples)] == ["AC", "AC"]
            failure, _tried = tester.search(boards, lambda trial: trial.failed)
            small, _is_minimal = shrink(tester, failure, Deadline(60))
        assert (small.verdict, problem.format.allows(str(small.board))) == ("WA", True)
        assert len(str(small.board).split()) <= 2 + 3 * 3 + 2
