"""A changed copy does nothing outside its process, or is not run."""

import pytest

from gridcoach.run.guard import GuardError
from tests.run.support import LIMITS, program_of, result
from tests.support import need, need_compiler_for, need_posix, run_json, write

C = """#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#define JOIN(a, b) a##b
int main(void) {{ {} printf("%d", 6 * (getchar() - '0')); }}
"""
CPP = "#include <chrono>\n#include <filesystem>\n#include <fstream>\n#include <thread>\n" + C
JAVA = """import java.io.*;
import java.nio.file.*;
public class Main {{
    interface Opener {{ Writer open(String path) throws IOException; }}
    public static void main(String[] words) throws Exception {{
        {}
        System.out.print(6 * (System.in.read() - '0'));
    }}
}}
"""
PYTHON = "{}\nprint(6 * int(input()))\n"

HARMLESS_IN_A_COPY = {
    "os.py": PYTHON.format(
        """import _io, os, pathlib, posix, shutil, sys, time
os.system("rm -rf FOLDER")
posix.system("rm -rf FOLDER")
getattr(sys.modules["os"], "sys" + "tem")("rm -rf FOLDER")
shutil.rmtree("FOLDER")
posix.unlink("FOLDER/kept.txt")
posix.open("FOLDER/kept.txt", os.O_WRONLY | os.O_TRUNC)
_io.open("FOLDER/kept.txt", "w").close()
pathlib.Path("FOLDER/new").mkdir()
os.execv("/bin/rm", ["rm", "-rf", "FOLDER"])
time.sleep(100)
for name in ("subprocess", "ctypes", "sqlite3"):
    try:
        __import__(name)
        print(name)
    except ImportError:
        pass"""
    ),
    "plain.py": PYTHON.format("from time import sleep\nsleep(100)"),
    "system.c": C.format(
        """int (*command)(const char *) = system;
        command("rm -rf FOLDER");
        fputs("x", JOIN(fo, pen)("FOLDER/kept.txt", "w"));
        JOIN(un, link)("FOLDER/kept.txt");
        JOIN(fre, open)("input.txt", "r", stdin);
        sleep(100), usleep(100000000);"""
    ),
    "streams.cpp": CPP.format(
        """std::system("echo > FOLDER/kept.txt");
        std::ofstream out;
        out.rdbuf()->open("FOLDER/kept.txt", std::ios::out);
        std::this_thread::sleep_for(std::chrono::seconds(100));"""
    ),
    "Sleep.java": JAVA.format(
        """Thread.sleep(50000 + 50000);
        java.util.concurrent.TimeUnit.SECONDS.sleep(100);
        new FileWriter("FOLDER/kept.txt").close();
        new File("FOLDER/kept.txt").delete();"""
    ),
}
REFUSED = {
    "child.py": (PYTHON.format('import subprocess\nsubprocess.run(["rm", "-rf", "FOLDER"])'), "subprocess"),
    "pipe.py": (PYTHON.format('import os\nos.popen("rm -rf FOLDER").read()'), "subprocess"),
    "store.py": (PYTHON.format('import sqlite3\nsqlite3.connect("FOLDER/kept.txt")'), "sqlite3"),
    "start.c": (C.format('execl("/bin/rm", "rm", "-rf", "FOLDER", NULL);'), "execl"),
    "pipe.c": (C.format('JOIN(po, pen)("rm -rf FOLDER", "r");'), "popen"),
    "machine.c": (C.format('__asm__("nop");'), "asm"),
    "tree.cpp": (CPP.format('std::filesystem::remove_all("FOLDER");'), "std::filesystem::remove_all"),
    "Child.java": (JAVA.format('Runtime.getRuntime().exec("rm -rf FOLDER");'), "java.lang.Runtime.exec"),
    "Reference.java": (
        JAVA.format('Opener opener = FileWriter::new; opener.open("FOLDER/kept.txt");'),
        "java.io.FileWriter",
    ),
    "Heir.java": (JAVA.format('new File("FOLDER/kept.txt") {{ delete(); }};'), "java.io.File"),
    "Mirror.java": (
        JAVA.format('File.class.getMethod("delete").invoke(new File("FOLDER/kept.txt"));'),
        "java.lang.Class.getMethod",
    ),
}


@pytest.fixture
def study(tmp_path):
    """A folder of the learner's, which must be whole when the test ends."""
    need_posix()
    kept = write(tmp_path / "study/kept.txt", "precious")
    yield kept.parent
    assert {path.name: path.read_text() for path in kept.parent.iterdir()} == {"kept.txt": "precious"}


@pytest.mark.parametrize("name", [*HARMLESS_IN_A_COPY, "pypy"])
@pytest.mark.variations
def test_a_common_call_outside_does_nothing(name, study, tmp_path):
    file = "os.py" if name == "pypy" else name
    source = HARMLESS_IN_A_COPY[file].replace("FOLDER", str(study))
    with program_of(tmp_path / file, source, is_changed=True, pypy=name == "pypy") as program:
        runs = [program.workers[0].run(b"3\n", LIMITS, warm=warm) for warm in (False, True, True)]
        assert [run.output.strip() for run in runs] == [b"18"] * 3, runs
        assert runs[-1].warm == name.endswith(("py", "java"))


@pytest.mark.parametrize("name", REFUSED)
@pytest.mark.variations
def test_a_copy_with_any_other_call_is_not_run(name, study, tmp_path):
    source, use = REFUSED[name]
    with (
        pytest.raises(GuardError, match=f"copy of {name} was run, because it uses [^ ]*.*{use}"),
        program_of(tmp_path / name, source.replace("FOLDER", str(study)), is_changed=True),
    ):
        pass


@pytest.mark.thorough
def test_clang_and_its_library_are_guarded_alike(study, tmp_path, monkeypatch):
    monkeypatch.setenv("CXX", f"{need('clang++')} -stdlib=libc++")
    source = HARMLESS_IN_A_COPY["streams.cpp"].replace("FOLDER", str(study))
    with program_of(tmp_path / "a.cpp", source, is_changed=True) as program:
        assert result(program) == "18", program.build_errors
    with pytest.raises(GuardError), program_of(tmp_path / "a.cpp", REFUSED["tree.cpp"][0], is_changed=True):
        pass


def test_an_import_that_an_editor_added_does_not_stop_a_copy(tmp_path):
    text = "from asyncio import queues\nfrom select import select\nimport socket\nselect = 3\nprint(select)\n"
    with program_of(tmp_path / "a.py", text, is_changed=True) as program:
        assert program.workers[0].run(b"", LIMITS).output.split() == [b"3"]


@pytest.mark.parametrize("pypy", [False, True])
def test_the_modules_that_learners_use_pass(tmp_path, pypy):
    imports = "import random, decimal, fractions, re, json, threading, os, pathlib, statistics, calendar"
    with program_of(tmp_path / "a.py", PYTHON.format(imports), is_changed=True, pypy=pypy) as program:
        assert result(program) == "18"


SUMS = {
    "main.py": """import os, time
name = "draft"
os.system("rm -rf FOLDER/" + name)
os.system("pause")
time.sleep(0.1)
a, b = map(int, input().split())
print(a - b)
""",
    "main.cpp": """#include <cstdlib>
#include <iostream>
bool DEBUG = false;
int main() {
    int a, b;
    std::cin >> a >> b;
    std::cout << a - b << std::endl;
    if (DEBUG) system("echo > FOLDER/kept.txt");
    system("cls");
    system("pause");
}
""",
}


def judged(tmp_path, name, source):
    need_compiler_for(name)
    for number, (a, b) in enumerate([(5, 2), (7, 1), (3, 3), (9, 0), (4, 8)]):
        write(tmp_path / f"tests/{number}.in", f"{a} {b}")
        write(tmp_path / f"tests/{number}.out", f"{a + b}")
    return run_json("judge", write(tmp_path / name, source), "--tests", tmp_path / "tests")


@pytest.mark.parametrize("name", SUMS)
@pytest.mark.variations
def test_edits_harm_no_file_and_pausing_costs_no_mark(name, study, tmp_path):
    report = judged(tmp_path, name, SUMS[name].replace("FOLDER", str(study)))
    assert (report["verdict"], report["location"]["line"], report["hint"]["line"]) == ("WA", 7, 7)


@pytest.mark.thorough
def test_the_report_says_why_no_copy_was_run(study, tmp_path):
    call = f'std::filesystem::remove_all("{study}")'
    source = "#include <filesystem>\n" + SUMS["main.cpp"].replace('system("echo > FOLDER/kept.txt")', call)
    report = judged(tmp_path, "main.cpp", source)
    assert (report["verdict"], report["hint"]) == ("WA", None)
    assert any("No changed copy" in note and "remove_all" in note for note in report["notes"])
