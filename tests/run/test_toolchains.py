"""Other compilers than this machine's, mostly as scripts round it, and machines that are at fault."""

import errno
import os
import shutil
import tempfile
import tomllib

import pytest
from packaging.requirements import Requirement

from gridcoach.core.errors import GridcoachError
from gridcoach.run.crashes import describe_ending
from gridcoach.run.instrumentation import Instrumentation
from gridcoach.run.program import built
from gridcoach.run.submission import Submission
from tests.run.support import LIMITS, fake_tool, program_of, result
from tests.support import ROOT, SHARK, need, need_posix, run, write

C = '#include <stdio.h>\nint main(void) { puts("18"); }'
JAVA = "public class Main { public static void main(String[] words) { System.out.print(18); } }"


def test_old_c_builds_where_the_compiler_now_refuses_it(tmp_path, monkeypatch):
    errors = "-Werror=implicit-function-declaration -Werror=implicit-int -Werror=int-conversion"
    fake_tool(monkeypatch, tmp_path, "gcc", f'exec {need("gcc")} {errors} "$@"')
    source = 'main() { int a[1]; long b = a; memset(a, 0, sizeof a); printf("%d", 18 + a[0]); }'
    with program_of(tmp_path / "a.c", source) as program:
        assert result(program) == "18"
        assert "a.c:1:" in program.warnings


@pytest.mark.thorough
def test_libcxx_takes_the_catch_all_header_and_a_global_named_visit(tmp_path, monkeypatch):
    monkeypatch.setenv("CXX", f"{need('clang++')} -stdlib=libc++")
    source = """#include <bits/stdc++.h>
using namespace std;
int main() { ifstream in("input.txt"); vector<int> v(1); in >> v[0]; cout << 6 * v[0]; }
int version = _LIBCPP_VERSION;"""
    with program_of(tmp_path / "a.cpp", source) as program:
        assert result(program) == "18"


def test_a_name_that_only_libcxx_brings_in_does_not_clash(tmp_path, monkeypatch):
    # Debian's libc++ is older than the switch, so a header plays the part of Apple's.
    clash = "#ifndef _LIBCPP_REMOVE_TRANSITIVE_INCLUDES\nnamespace std { void visit(); }\n#endif"
    header = write(tmp_path / "clash.h", clash)
    fake_tool(monkeypatch, tmp_path, "g++", f'exec {need("g++")} -include {header} "$@"')
    source = (
        '#include <cstdio>\nusing namespace std;\nint visit[1];\nint main() { printf("%d", 18 + visit[0]); }'
    )
    with program_of(tmp_path / "a.cpp", source) as program:
        assert result(program) == "18"


def test_cc_chooses_the_compiler_and_a_wrong_one_is_named(tmp_path, monkeypatch):
    fake_tool(monkeypatch, tmp_path, "gcc-99", f'exec {need("gcc")} "$@"')
    monkeypatch.setenv("CC", "gcc-99 -DANSWER=18")
    with program_of(tmp_path / "a.c", '#include <stdio.h>\nint main() { printf("%d", ANSWER); }') as program:
        assert result(program) == "18"
    monkeypatch.setenv("CC", "gcc-100")
    with pytest.raises(GridcoachError, match="CC names gcc-100"), program_of(tmp_path / "a.c", C):
        pass


def test_java_home_wins_over_a_stub_and_java_8_needs_no_release(tmp_path, monkeypatch):
    javac, java = need("javac"), need("java")
    old = f'case "$*" in *--release*) echo "invalid flag: --release"; exit 2;; esac; exec {javac} "$@"'
    fake_tool(monkeypatch, tmp_path / "jdk", "javac", old)
    fake_tool(monkeypatch, tmp_path / "jdk", "java", f'exec {java} "$@"')
    for name in ("javac", "java"):
        fake_tool(monkeypatch, tmp_path, name, "exit 1")
    monkeypatch.setenv("JAVA_HOME", str(tmp_path / "jdk"))
    with program_of(tmp_path / "Main.java", JAVA, strict=True) as program:
        assert (result(program), program.notes(b"", LIMITS)) == ("18", [])


def test_a_stub_compiler_is_exit_2_and_no_verdict(tmp_path, monkeypatch):
    for name in ("javac", "java"):
        fake_tool(monkeypatch, tmp_path, name, "echo 'Unable to locate a Java Runtime.' >&2; exit 1")
    done = run("judge", "shark", write(tmp_path / "Main.java", JAVA), "--json")
    assert (done.returncode, done.stdout) == (2, "")
    assert "Unable to locate a Java Runtime." in done.stderr


def test_a_runtime_that_runs_nothing_is_no_crash_of_the_program(tmp_path, monkeypatch):
    fake_tool(monkeypatch, tmp_path, "node", '[ "$1" = --check ] || { echo broken >&2; exit 1; }')
    with (
        program_of(tmp_path / "a.js", "") as program,
        pytest.raises(GridcoachError, match=r"not yours:\nbroken"),
    ):
        result(program)


@pytest.mark.parametrize(("name", "source"), [("a.c", "oops"), ("a.py", "pass"), ("a.py", "exit(120)")])
def test_a_failure_on_a_full_disk_is_the_disks(tmp_path, monkeypatch, name, source):
    def full(**options):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(tempfile, "TemporaryFile", full)
    with pytest.raises(GridcoachError, match="is full"), program_of(tmp_path / name, source) as program:
        result(program)


def test_a_folder_that_runs_no_program_is_named(tmp_path, monkeypatch):
    fake_tool(monkeypatch, tmp_path, "gcc", ": > main")
    monkeypatch.setattr("gridcoach.run.machine._forbids_programs", lambda folder: True)
    with program_of(tmp_path / "a.c", C) as program, pytest.raises(GridcoachError, match="noexec"):
        result(program)


def test_the_learners_settings_do_not_reach_a_program(tmp_path, monkeypatch):
    for variable in ("FORCE_COLOR", "JAVA_TOOL_OPTIONS", "PYTHONOPTIMIZE"):
        monkeypatch.setenv(variable, "1")
    source = "import os\nprint(os.getenv('FORCE_COLOR'), os.getenv('JAVA_TOOL_OPTIONS'))\nassert False"
    with program_of(tmp_path / "a.py", source) as program:
        done = program.workers[0].run(b"", LIMITS)
    assert (done.output.strip(), describe_ending(done).kind) == (b"None None", "AssertionError")


def test_a_sanitizer_links_and_names_the_learners_line(tmp_path):
    source = "int a[2];\nint main(int count, char **words) { return a[count + 1]; }"
    with program_of(tmp_path / "mine.c", source, Instrumentation(flags=["-fsanitize=undefined"])) as program:
        assert "mine.c:2:" in program.tidy(program.workers[0].run(b"", LIMITS).errors.decode())


def test_an_executable_may_have_any_name(tmp_path):
    need_posix()
    path = shutil.copy(need("cat"), tmp_path / "a.san")
    with built(Submission(str(path)), LIMITS.megabytes) as program:
        assert result(program, b"18") == "18"


def test_an_escape_in_a_command_stays_text(tmp_path):
    done = run("judge", "shark", "--command", "nope\x1b[2J", "--input", write(tmp_path / "b.txt", SHARK))
    assert done.returncode == 2
    assert "nope\\x1b[2J" in done.stderr
    assert "\x1b" not in done.stderr + done.stdout


def test_a_submission_lists_every_file_that_it_names(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    paths = [write(tmp_path / name, "") for name in ("run.sh", "my lib.py", "rules.txt", "me.py")]
    files = Submission("me.py", './run.sh "my lib.py" --rules=rules.txt missing.txt').files
    assert set(map(os.path.abspath, files)) == set(map(str, paths))


@pytest.mark.parametrize(
    ("system", "machine", "python", "left_out"),
    [
        ("linux", "x86_64", "3.14", set()),
        ("darwin", "arm64", "3.14", set()),
        ("darwin", "x86_64", "3.13", set()),
        ("darwin", "x86_64", "3.14", {"numba"}),
        ("win32", "AMD64", "3.11", set()),
        ("win32", "ARM64", "3.11", {"numba", "python-sat"}),
    ],
)
def test_no_system_is_asked_for_a_package_that_has_no_wheel_there(system, machine, python, left_out):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = list(map(Requirement, project["dependencies"] + project["optional-dependencies"]["fast"]))
    where = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    asked = {package.name for package in wanted if not package.marker or package.marker.evaluate(where)}
    assert {"numba", "python-sat", "tree-sitter"} - asked == left_out
