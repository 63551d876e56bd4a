"""What Visual Studio, older GCC and newer standards accept. Each program prints 18 for the input 3."""

import pytest

from gridcoach.core.errors import GridcoachError
from gridcoach.core.text import decode_output
from gridcoach.run.instrumentation import Instrumentation
from tests.run.support import LIMITS, fake_tool, program_of, result
from tests.support import need, write

CPP = '#include <cstdio>\n{}\nint main() {{ int n = 0; scanf("%d", &n); {} printf("%d", 6 * n); }}\n'
JAVA = """public class Main {{
    static int six = 6;
    {} {{ System.out.print(six++ * new java.util.Scanner(System.in).nextInt()); }}
}}"""
DIALECTS = {
    "checked.c": (
        '#include <stdio.h>\nint main() { int n; scanf_s("%d", &n); printf_s("%d", 6 * n); }',
        ["calls scanf_s"],
    ),
    "checked.cpp": (
        CPP.format("int index;", 'char a[4], b[4]; sprintf_s(a, "%d", n); strcpy_s(b, a); n = *b - 48;'),
        ["calls sprintf_s"],
    ),
    "opens.c": (
        '#include <stdio.h>\nint main() { FILE *f; fopen_s(&f, "in", "r"); printf("%d", fgetc(f) - 33); }',
        ["calls fopen_s"],
    ),
    "void.cpp": (CPP.format("", "").replace("int main", "void main"), ["void main"]),
    "words.cpp": (
        CPP.format("", "if (!words) return;").replace("int main()", "void main(int, char **words)"),
        ["void main"],
    ),
    "errno.cpp": (CPP.format("", "errno_t failed = 0; n += failed;"), ["errno_t"]),
    "wide.cpp": (CPP.format("", "unsigned __int64 wide = n; n = wide;"), ["__int64"]),
    "byte.cpp": (CPP.format("", "uint8_t cell = n; n = cell;"), ["uint8_t without #include <cstdint>"]),
    "headers.cpp": (
        CPP.format(
            "#include <utility>\nusing namespace std;\nint map[1], queue[1];",
            "tuple<int, int> t(n, 0); array<int, 1> a{n}; std::function<int()> f = [&] { return a[0]; };",
        ),
        ["#include <tuple>", "#include <array>", "#include <functional>"],
    ),
    "twenty.cpp": (CPP.format("consteval int one() { return 1; }", "n *= one();"), ["newer than 17"]),
    "all.cpp": (
        CPP.format("consteval int one() { return 1; }", "n += INT_MAX * 0;").replace("scanf", "scanf_s"),
        ["calls scanf_s", "#include <climits>", "newer than 17"],
    ),
}


@pytest.mark.parametrize("name", DIALECTS)
@pytest.mark.variations
def test_a_dialect_is_judged_with_a_note_followed_alike_and_refused_when_strict(name, tmp_path):
    source, expected = DIALECTS[name]
    with program_of(tmp_path / name, source) as program:
        assert result(program) == "18", program.build_errors
        notes = [note for note in program.notes(b"3\n", LIMITS) if "reads a file" not in note]
    assert len(notes) == len(expected)
    assert all(any(words in note for note in notes) for words in expected), notes
    with program_of(tmp_path / name, source, Instrumentation(flags=["-O0", "-w"])) as program:
        assert result(program) == "18"
    with program_of(tmp_path / name, source, strict=True) as program:
        assert result(program) == "CE"
        assert "gridcoach" not in program.build_errors


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ('void main() { int n; scanf("%d", &n); printf("%d", 6 * n); }', "void main"),
        ('int main() { long long n = -1; scanf("%I64d", &n); printf("%I64d", n > 0 ? 18LL : n); }', "%I64d"),
    ],
)
def test_a_habit_that_compiles_and_then_misbehaves_is_judged_with_a_note(tmp_path, source, words):
    for strict in (False, True):
        with program_of(tmp_path / "a.c", f"#include <stdio.h>\n{source}", strict=strict) as program:
            assert (result(program) == "18", words in program.notes(b"", LIMITS)[0]) == (not strict, True)


def test_scanf_s_takes_a_size_after_each_text(tmp_path):
    source = r"""#include <stdio.h>
int main() {
    char word[9], letter, set[9], line[9]; int a, b; long long c;
    int count = scanf_s("%d %8s %*s %c%% %[]%s] %d %lld ", &a, word, 9, &letter, 1, set, sizeof set, &b, &c);
    gets_s(line, sizeof line);
    printf("%d %d %s %c %s %d %lld %s", count, a, word, letter, set, b, c, line);
    sscanf_s("x 4", "%c %d", &letter, 1, &a);
    printf(" %c %d", letter, a);
}"""
    with program_of(tmp_path / "a.c", source) as program:
        assert result(program, b"1 ab no c% ]s% 2 3\nd e\n") == "6 1 ab c ]s% 2 3 d e x 4"


@pytest.mark.parametrize("guard", ["#define scanf_s scanf", "#ifdef _MSC_VER\n#define scanf scanf_s\n#endif"])
def test_scanf_s_that_a_contest_judge_never_meets_gets_no_note(tmp_path, guard):
    call = "scanf_s" if guard.endswith("scanf") else "scanf"
    source = f'#include <stdio.h>\n{guard}\nint main() {{ int n; {call}("%d", &n); printf("%d", 6 * n); }}'
    with program_of(tmp_path / "a.c", source, strict=True) as program:
        assert (result(program), program.notes(b"", LIMITS)) == ("18", [])


def test_a_library_that_has_scanf_s_as_mingws_does_changes_nothing(tmp_path, monkeypatch):
    header = write(tmp_path / "mingw.h", "#define scanf_s scanf\n#define printf_s printf")
    fake_tool(monkeypatch, tmp_path, "gcc", f'exec {need("gcc")} -include {header} "$@"')
    for strict, expected in ((False, "18"), (True, "CE")):
        with program_of(tmp_path / "a.c", DIALECTS["checked.c"][0], strict=strict) as program:
            assert (result(program), "calls scanf_s" in program.notes(b"", LIMITS)[0]) == (expected, True)


def test_a_real_error_is_shown_alone_and_gets_no_theory(tmp_path):
    source = CPP.format("", "oops;").replace("scanf", "scanf_s")
    with program_of(tmp_path / "a.cpp", source) as program:
        assert (program.build_errors.count("error:"), "oops" in program.build_errors) == (1, True)
        assert program.notes(b"", LIMITS) == []


def test_a_compiler_that_knows_no_cpp23_builds_cpp20_and_is_never_quoted_on_it(tmp_path, monkeypatch):
    refusal = "g++: error: unrecognized command line option -std=gnu++2b"
    script = f'case "$*" in *gnu++2b*) echo "{refusal}"; exit 1;; esac; exec {need("g++")} "$@"'
    fake_tool(monkeypatch, tmp_path, "g++", script)
    with program_of(tmp_path / "a.cpp", DIALECTS["twenty.cpp"][0]) as program:
        assert (result(program), len(program.notes(b"", LIMITS))) == ("18", 1)
    with program_of(tmp_path / "a.cpp", CPP.format("", "oops; again;")) as program:
        assert "oops" in program.build_errors


def test_mingw_8_whose_own_header_fails_builds_as_cpp14(tmp_path, monkeypatch):
    write(tmp_path / "bits/fs_path.h", "#if __cplusplus >= 201703L\nbool broken = path() != path();\n#endif")
    write(tmp_path / "bits/stdc++.h", "#include <bits/fs_path.h>")
    fake_tool(monkeypatch, tmp_path, "g++", f'exec {need("g++")} -I {tmp_path} "$@"')
    for slip, expected in (("", "18"), ("oops;", "CE")):
        source = CPP.format("#include <bits/stdc++.h>", slip)
        with program_of(tmp_path / "a.cpp", source, strict=not slip) as program:
            [note] = program.notes(b"", LIMITS)
            assert (result(program), "built as C++14" in note) == (expected, True)
            assert "fs_path" not in (program.build_errors or "")


def test_a_header_that_the_learners_own_macro_breaks_is_not_blamed_on_the_compiler(tmp_path, monkeypatch):
    write(tmp_path / "bits/fs_path.h", "struct path;")
    write(tmp_path / "bits/stdc++.h", "#include <bits/fs_path.h>")
    fake_tool(monkeypatch, tmp_path, "g++", f'exec {need("g++")} -I {tmp_path} "$@"')
    with program_of(tmp_path / "a.cpp", CPP.format("#define path\n#include <bits/stdc++.h>", "")) as program:
        assert ("fs_path.h:1:" in program.build_errors, program.notes(b"", LIMITS)) == (True, [])


@pytest.mark.parametrize(("user", "is_told"), [("홍길동", True), ("A B", True), ("plain", False)])
def test_mingw_in_a_folder_that_its_linker_cannot_name_is_told_to_move(tmp_path, monkeypatch, user, is_told):
    complaint = "x86_64-w64-mingw32/bin/ld.exe: cannot find crt2.o: No such file or directory"
    fake_tool(monkeypatch, tmp_path / user / "mingw64", "g++", f'echo "{complaint}" >&2; exit 1')
    with pytest.raises(GridcoachError) as raised, program_of(tmp_path / "a.cpp", "int main() {}"):
        pass
    assert ("Move its folder to C:\\mingw64" in str(raised.value)) == is_told


@pytest.mark.parametrize(
    "main",
    [
        "static void main()",
        pytest.param("void main()", marks=pytest.mark.thorough),
        pytest.param("static void main(String[] words)", marks=pytest.mark.thorough),
        pytest.param("public void main(String... words)", marks=pytest.mark.thorough),
    ],
)
@pytest.mark.thorough
def test_a_main_of_java_25_runs_warm_with_a_note_and_is_refused_when_strict(tmp_path, main):
    for strict, expected in ((False, "18"), (True, "RE")):
        with program_of(tmp_path / "Main.java", JAVA.format(main), strict=strict) as program:
            [note] = program.notes(b"", LIMITS)
            assert (result(program), "Only Java 25" in note) == (expected, True)
            if not strict:
                runs = [program.workers[0].run(b"3", LIMITS, warm=True) for _run in range(2)]
                assert {(run.warm, run.output) for run in runs} == {(True, b"18")}
                crash = program.tidy(decode_output(program.workers[0].run(b"", LIMITS).errors))
                assert crash.splitlines()[-1] == "\tat Main.main(Main.java:3)"


@pytest.mark.thorough
def test_java_speaks_utf8_whatever_its_streams_would_choose(tmp_path, monkeypatch):
    # JDK 18 takes these from the locale. An older one has to be told.
    plain = [f"-D{name}.encoding=US-ASCII" for name in ("stdout", "stderr", "sun.stdout", "sun.stderr")]
    javac, java = need("javac"), need("java")
    fake_tool(monkeypatch, tmp_path, "java", f'exec {java} {" ".join(plain)} "$@"')
    fake_tool(monkeypatch, tmp_path, "javac", f'exec {javac} -J{" -J".join(plain)} "$@"')
    source = 'class Main { public static void main(String[] a) { throw new Error("상어"); } }'
    with program_of(tmp_path / "Main.java", source) as program:
        assert "상어" in decode_output(program.workers[0].run(b"", LIMITS).errors)
    with program_of(tmp_path / "Main.java", "class Main { 상어 a; }", strict=True) as program:
        assert "상어" in program.build_errors
