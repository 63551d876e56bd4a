"""Sources as learners really save them. Each program prints 18 only if it has read the board."""

import sys

import pytest

from gridcoach.core.text import decode_output
from tests.run.support import LIMITS, program_of, result
from tests.support import SHARK, need_compiler_for, run_json, write

PYTHON = "import sys\n{}\nprint(6 * int(sys.stdin.read().split()[0]))  # 점수\n"
C = """#include <stdio.h>
int main(void) {{ int n = 0; {}
scanf("%d", &n); printf("%d\\n", 6 * n); }} // 점수
"""
CPP = "#include <iostream>\n#include <fstream>\nusing namespace std;\nint main() {{ int n = 0; {} }}\n"
JAVA = """{}import java.io.*;
public class {} {{ // 점수
    static class 칸 {{ int n; }}
    public static void main(String[] words) throws Exception {{
        {}
        칸 cell = new 칸();
        cell.n = new java.util.Scanner(System.in).nextInt();
        System.out.println(6 * cell.n);
    }}
}}
"""

REFUSED = {
    "read.py": (PYTHON.format('sys.stdin = open("../input.txt")'), "reads a file", "RE"),
    "path.py": (
        PYTHON.format('import pathlib; sys.stdin = pathlib.Path("t.txt").open()'),
        "reads a file",
        "RE",
    ),
    "write.py": (PYTHON.format('name = "TARGET"; sys.stdout = open(name, "w")'), "writes its answer", ""),
    "cp949.py": (PYTHON.format("'상어'").encode("cp949"), "UTF-8", "CE"),
    "read.c": (C.format('freopen("21609.txt", "r", stdin);'), "reads a file", "0"),
    "both.cpp": (
        "#include <cstdio>\n"
        + C.format('const char *to = "TARGET"; std::freopen("in", "rt", stdin); freopen(to, "w", stdout);'),
        "reads a file",
        "",
    ),
    "streams.cpp": (
        CPP.format('ifstream in("input.txt"); std::ofstream out; out.open("TARGET"); in >> n; out << 6 * n;'),
        "reads a file",
        "",
    ),
    "three.cpp": (
        C.format(
            'n = 1\'000; freopen("a", "r", stdin); freopen("b", "w", stdout); freopen("c", "w", stderr); '
            "fputc('x', stderr);"
        ),
        "reads a file",
        "",
    ),
    "debug.cpp": (
        "#define _GLIBCXX_DEBUG\n#include <vector>\n"
        + CPP.format('using std::ifstream; ifstream in(string("input.txt")); in >> n; cout << 6 * n;'),
        "reads a file",
        "0",
    ),
    "read.js": ('console.log(6 * parseInt(require("fs").readFileSync("input.txt")))', "reads a file", "RE"),
    "record.java": (JAVA.format("", "Main", "record Block(int n) {}"), "newer than 11", "CE"),
    "second.java": (JAVA.format("", "Main", "") + "public class Block {}", "second public", "CE"),
    "imports.java": (JAVA.format("package boj; import boj.Main.칸;\n", "Main", ""), "package line", "RE"),
    "package.java": (JAVA.format("package boj.삼성;\n", "Main", ""), "package line", "RE"),
    "other.java": (JAVA.format("", "상어중학교", ""), "Rename it Main", "CE"),
    "cp949.java": (JAVA.format("", "Main", "").encode("cp949"), "UTF-8", "CE"),
    "bom.java": (JAVA.format("", "Main", "").encode("utf-8-sig"), "BOM", "CE"),
    "files.java": (
        JAVA.format(
            "",
            "Main",
            'System.setIn(new FileInputStream("res/" + "input.txt")); '
            'System.setOut(new PrintStream(new File("TARGET")));',
        ),
        "reads a file",
        "RE",
    ),
}
ACCEPTED = {
    "bom.py": PYTHON.format("").replace("\n", "\r\n").encode("utf-8-sig"),
    "declared.py": ("# coding: cp949\n" + PYTHON.format("")).encode("cp949"),
    "comment.py": PYTHON.format('# sys.stdin = open("input.txt")\nsys.stdin = open(0)'),
    "fallback.py": PYTHON.format('try: sys.stdin = open("input.txt")\nexcept OSError: pass'),
    "device.cpp": CPP.format('ifstream in("/dev/stdin"); (in ? in : cin) >> n; cout << 6 * n;'),
    "log.py": PYTHON.format('print("trace", file=open("TARGET", "w")); print("trace", file=sys.stderr)'),
    "optional.py": PYTHON.format("try: import numpy\nexcept ImportError: pass"),
    "stdin.js": 'console.log(6 * parseInt(require("fs").readFileSync("/dev/stdin")))',
    "own.c": "int open(int n) { return n; }\n" + C.format("open(1);"),
    "deep.c": "void down(volatile int n) { volatile char room[200]; if (n) down(n - 1); room[0] = 0; }\n"
    + C.format("down(200000);"),
    "guarded.cpp": C.format('\n#ifndef ONLINE_JUDGE\nfreopen("input.txt", "r", stdin);\n#endif').encode(
        "cp949"
    ),
    "globals.cpp": "int map[3], visit[3];\n" + CPP.format("cin >> n; cout << 6 * n + map[0] + visit[0];"),
    "Solution.java": JAVA.format("// package boj;\n", "Main", 'String s = "class Other";'),
}


@pytest.fixture(autouse=True)
def plain_locale(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")


def outcome(tmp_path, name, content, **options):
    """Run a source from an awkward folder, and make sure that nothing there changes."""
    folder = tmp_path / "백준 풀이 (1)"
    target = write(folder / "output.txt", "precious")
    data = content if isinstance(content, bytes) else content.replace("TARGET", target.as_posix()).encode()
    with program_of(folder / name, data, **options) as program:
        found = result(program), program.notes(b"3\n", LIMITS)
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == {
        name: data,
        target.name: b"precious",
    }
    return found


@pytest.mark.parametrize("name", REFUSED)
@pytest.mark.variations
def test_a_habit_is_judged_on_its_logic_unless_strict_and_always_named(name, tmp_path):
    content, words, strict_result = REFUSED[name]
    lenient, strict = (outcome(tmp_path, name, content, strict=strict) for strict in (False, True))
    assert (lenient[0], strict[0]) == ("18", strict_result)
    # A strict judge leaves a newer Java to the compiler's own words.
    for _result, notes in [lenient] if name == "record.java" else [lenient, strict]:
        assert any(words in note and "contest judge" in note for note in notes), notes


@pytest.mark.parametrize("name", ACCEPTED)
@pytest.mark.variations
def test_what_a_contest_judge_accepts_gets_no_note(name, tmp_path):
    assert outcome(tmp_path, name, ACCEPTED[name]) == ("18", [])


def test_a_program_whose_output_varies_is_not_said_to_read_a_file(tmp_path):
    assert outcome(tmp_path, "a.py", "import os; print(os.urandom(9), open(0).read())")[1] == []


def test_an_installed_package_gets_a_note_and_is_missing_when_strict(tmp_path, monkeypatch):
    # The tests' own Python stands in for a base Python that has packages.
    monkeypatch.setattr("gridcoach.run.tools.Tool.find", lambda tool: [sys.executable])
    for strict, expected in ((False, "18"), (True, "RE")):
        printed, [note] = outcome(tmp_path, "a.py", PYTHON.format("import psutil"), strict=strict)
        assert (printed, "psutil, which is not in Python's standard library" in note) == (expected, True)


@pytest.mark.parametrize(
    ("name", "source", "neighbour", "verdict"),
    [
        ("a.py", "from grid import turn", "grid.py", "RE"),
        ("a.c", '#include "grid.h"\nint main() {}', "grid.h", "CE"),
        pytest.param(
            "Main.java",
            "class Main { Grid grid; public static void main(String[] words) {} }",
            "Grid.java",
            "CE",
            marks=pytest.mark.thorough,
        ),
    ],
)
def test_a_file_beside_the_source_is_named_as_the_cause(tmp_path, name, source, neighbour, verdict):
    write(tmp_path / neighbour, "")
    with program_of(tmp_path / name, source) as program:
        assert result(program) == verdict
        assert f"needs {neighbour}, which is beside it, but only one file" in program.notes(b"", LIMITS)[0]


def test_a_name_that_only_cpp14_leaves_free_is_built_so_with_a_note(tmp_path):
    source = CPP.replace("int main", "int size;\nint main").format("cin >> n; size = 6; cout << size * n;")
    printed, [note] = outcome(tmp_path, "a.cpp", source)
    assert (printed, "only as C++14" in note) == ("18", True)


def test_a_compile_error_shows_the_learners_file_line_and_words(tmp_path):
    with program_of(tmp_path / "풀이.c", C.format('freopen("a", "r", stdin); oops;')) as program:
        assert "풀이.c:2:" in program.build_errors
        assert "int main(void)" in program.build_errors
        assert "gridcoach" not in program.build_errors


@pytest.mark.parametrize("warm", [False, True])
@pytest.mark.parametrize("line", ["[][3]", 'open("input.txt")'])
def test_a_traceback_shows_the_learners_own_lines_and_nothing_of_ours(tmp_path, line, warm):
    with program_of(tmp_path / "mine.py", PYTHON.format(line), strict=True) as program:
        errors = program.tidy(decode_output(program.workers[0].run(b"", LIMITS, warm=warm).errors))
    assert errors.splitlines()[:3] == [
        "Traceback (most recent call last):",
        '  File "mine.py", line 2, in <module>',
        f"    {line}",
    ]
    assert errors.count("  File ") == 1


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        ("return.cpp", "int f() {}\nint main() { f(); }", "return"),
        ("silent.py", "pass", "never flushed"),
        ("read.py", PYTHON.format('sys.stdin = open("input.txt")'), "reads a file"),
    ],
)
def test_a_common_slip_gets_its_own_hint_from_the_judge(tmp_path, name, source, words):
    need_compiler_for(name)
    report = run_json(
        "judge", "shark", write(tmp_path / name, source), "--input", write(tmp_path / "b", SHARK)
    )
    assert any(words in note for note in report["notes"])
