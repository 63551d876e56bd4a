"""Sources as learners really save them. Each program prints 18 only if it has read the board."""

import pytest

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
    "write.py": (PYTHON.format('name = "TARGET"; sys.stdout = open(name, "w")'), "writes its answer", "WA"),
    "cp949.py": (PYTHON.format("'상어'").encode("cp949"), "UTF-8", "CE"),
    "read.c": (C.format('freopen("21609.txt", "r", stdin);'), "reads a file", "WA"),
    "both.cpp": (
        "#include <cstdio>\n"
        + C.format('const char *to = "TARGET"; std::freopen("in", "rt", stdin); freopen(to, "w", stdout);'),
        "reads a file",
        "WA",
    ),
    "streams.cpp": (
        CPP.format('ifstream in("input.txt"); std::ofstream out; out.open("TARGET"); in >> n; out << 6 * n;'),
        "reads a file",
        "WA",
    ),
    "three.cpp": (
        C.format(
            'n = 1\'000; freopen("a", "r", stdin); freopen("b", "w", stdout); freopen("c", "w", stderr); '
            "fputc('x', stderr);"
        ),
        "reads a file",
        "WA",
    ),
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
    "deep.c": "void down(volatile int n) { volatile char room[200]; if (n) down(n - 1); room[0] = 0; }\n"
    + C.format("down(200000);"),
    "guarded.cpp": C.format('\n#ifndef ONLINE_JUDGE\nfreopen("input.txt", "r", stdin);\n#endif').encode(
        "cp949"
    ),
    "globals.cpp": "int map[3], visit[3];\n" + CPP.format("cin >> n; cout << 6 * n + map[0] + visit[0];"),
    "Solution.java": JAVA.format("// package boj;\n", "Main", 'String s = "class Other";'),
}


def judge(tmp_path, name, content, *options):
    """Judge a source in an awkward folder, and make sure that nothing there changes."""
    need_compiler_for(name)
    folder = tmp_path / "백준 풀이 (1)"
    target = write(folder / "output.txt", "precious")
    data = content if isinstance(content, bytes) else content.replace("TARGET", target.as_posix()).encode()
    source, board = write(folder / name, data), write(tmp_path / "board.txt", SHARK)
    report = run_json(
        "judge", "shark", source, "--input", board, "--time-limit", 10, *options, cwd=folder, LC_ALL="C"
    )
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == {
        name: data,
        "output.txt": b"precious",
    }
    return report


@pytest.mark.parametrize("name", REFUSED)
def test_a_habit_is_judged_on_its_logic_unless_strict_and_always_named(name, tmp_path):
    content, words, strict_verdict = REFUSED[name]
    for options, verdict in (([], "AC"), (["--strict"], strict_verdict)):
        report = judge(tmp_path, name, content, *options)
        assert report["verdict"] == verdict, report
        assert any(words in note and "contest judge" in note for note in report["notes"])


@pytest.mark.parametrize("name", ACCEPTED)
def test_what_a_contest_judge_accepts_gets_no_note(name, tmp_path):
    report = judge(tmp_path, name, ACCEPTED[name])
    assert (report["verdict"], report["notes"]) == ("AC", []), report


def test_a_compile_error_names_the_learners_file_and_line(tmp_path):
    report = judge(tmp_path, "풀이.c", C.format('freopen("a", "r", stdin); oops;'))
    assert report["verdict"] == "CE"
    assert "풀이.c:2:" in report["errors"]


def test_a_traceback_shows_the_learners_own_lines_and_nothing_of_ours(tmp_path):
    report = judge(tmp_path, "mine.py", PYTHON.format('# sys.stdin = open("input.txt")\n[][3]'))
    assert report["errors"].startswith('Traceback (most recent call last):\n  File "mine.py", line 3')
    assert "[][3]" in report["errors"]
    assert len(report["notes"]) == 1


@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        ("return.cpp", "int f() {}\nint main() { f(); }", "without returning"),
        ("silent.py", "pass", "never flushed"),
        ("fraction.py", "print(18.0)", "No known misreading"),
    ],
)
def test_a_common_slip_gets_its_own_hint(tmp_path, name, source, words):
    assert words in judge(tmp_path, name, source)["notes"][-1]
