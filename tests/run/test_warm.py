"""Warm runs, against fresh processes as the oracle.

Each program takes the name of what to do from its input, so that one build serves for many behaviours.
"""

import os
import subprocess
import sys

import psutil
import pytest

from gridcoach.core.puzzle import Limits
from gridcoach.run.crashes import describe_ending
from gridcoach.run.instrumentation import Instrumentation
from tests.run.support import LIMITS, is_gone, program_of, wait_until
from tests.support import need_compiler_for, write

PYTHON = """import sys, collections
from collections import deque
seen = []
def count(items=[]):
    items.append(1); seen.append(1)
    print(len(items), len(seen), sys.argv[1:])
    print(hasattr(collections, "mark"), hasattr(collections.Counter, "mark"))
def down(n): return n and down(n - 1)
what = sys.stdin.buffer.raw.read(10).decode().strip()
if what == "count": count()
if what == "name": print(__name__, "상어", input())
if what == "open": source = open(0); print(source.read())
if what == "close":
    with open(0) as source: print(source.read())
    sys.stdout.close()
if what == "unflushed": out = open(1, "w"); out.write("late")
if what == "rebind": sys.stdin, sys.stdout = None, sys.stderr; print("elsewhere")
if what == "exit": print("before"); exit(3)
if what == "quit": print("before"); sys.exit()
if what == "message": sys.exit("why")
if what == "crash": print("before"); [][1]
if what == "raise": sys.setrecursionlimit(10**5); print(down(3000))
if what == "deep": print(down(3000))
if what == "module": collections.mark = 1
if what == "class": collections.Counter.mark = 1
if what == "list": sys.argv.append("mark")
if what == "flood":
    while True: print("x" * 9999)
if what == "errors":
    while True: print("x" * 99999, file=sys.stderr)
if what == "hang":
    while True: pass
"""
# These imports rule out one shared interpreter.
FORKED = (
    PYTHON
    + """import atexit, os, random, threading, time
if what == "thread":
    sys.setrecursionlimit(10**5); threading.stack_size(1 << 27)
    threading.Thread(target=lambda: (time.sleep(0.05), print(down(20000)))).start()
if what == "daemon": threading.Thread(target=time.sleep, args=(90,), daemon=True).start()
if what == "atexit": atexit.register(print, "last")
if what == "abrupt": print("lost"); os._exit(0)
if what == "random": print(random.random())
"""
)
PYTHON_STEPS = (
    "count count name open name close name unflushed rebind name exit quit message crash raise deep"
)
LEAKS = "module count class count list count"
JAVA = """import java.io.*;
import java.util.*;
public class Main {
    static int seen;
    static class Inner { static final List<Integer> items = new ArrayList<>(); }
    static int down(int n) { return n == 0 ? 0 : down(n - 1) + 1; }
    static void sleep(int time) { try { Thread.sleep(time); } catch (InterruptedException e) { } }
    public static void main(String[] words) throws Exception {
        Scanner in = new Scanner(System.in);
        switch (in.next()) {
        case "count": Inner.items.add(1); System.out.println(++seen + " " + Inner.items); break;
        case "name": System.out.println(Thread.currentThread().getName() + " 상어 " + in.next()); break;
        case "close": in.close(); System.out.print("a"); System.out.close(); System.out.print("b"); break;
        case "unflushed": new PrintWriter(System.out).print("lost"); System.out.write('x'); break;
        case "rebind": System.setIn(null); System.setOut(System.err); System.out.print("elsewhere"); break;
        case "exit":
            try { System.out.print("before"); System.exit(3); }
            catch (Throwable caught) { System.out.print("caught"); }
            finally { System.out.print("finally"); }
            break;
        case "quit":
            ((java.util.function.IntConsumer) System::exit).accept(0); System.out.print("after"); break;
        case "crash": System.out.print("before"); System.out.print(words[1]); break;
        case "deep": System.out.print(down(300000)); break;
        case "endless": down(-1); break;
        case "thread":
            new Thread(null, () -> { sleep(50); System.out.print(down(99999)); }, "", 1 << 26).start();
            break;
        case "stray": new Thread(() -> System.out.print(1 / seen)).start(); break;
        case "daemon":
            Thread late = new Thread(() -> { sleep(5000); while (true) System.out.print("late"); });
            late.setDaemon(true); late.start(); break;
        case "flood": while (true) System.out.println(new String(new char[9999]));
        case "errors": while (true) System.err.write(new byte[99999]);
        case "hang": while (true) seen++;
        }
    }
}
"""
JAVA_STEPS = (
    "count count name close name unflushed rebind name exit quit crash deep thread stray daemon count"
)
RUNAWAYS = "flood count errors count hang count"
INTERPRETERS = pytest.mark.parametrize(
    "pypy", [False, pytest.param(True, marks=pytest.mark.thorough)], ids=["cpython", "pypy"]
)


def behaviour(worker, step, warm):
    limits = Limits(0.2, LIMITS.megabytes) if step == "hang" else LIMITS
    run = worker.run(f"{step:10}rest\n".encode(), limits, warm=warm)
    assert run.warm == warm, step
    ending = describe_ending(run)
    return run.excess or (run.code, run.output, bool(run.errors), ending and ending.kind)


def assert_same_as_fresh(program, steps):
    worker = program.workers[0]
    warm = [(step, behaviour(worker, step, warm=True)) for step in steps.split()]
    fresh = {step: behaviour(worker, step, warm=False) for step in set(steps.split())}
    assert warm == [(step, fresh[step]) for step in steps.split()]
    assert [fresh[step] for step in ("flood", "errors", "hang")] == ["output", "errors", "time"]


@INTERPRETERS
def test_one_interpreter_behaves_as_fresh_ones(tmp_path, pypy):
    with program_of(tmp_path / "a.py", PYTHON, pypy=pypy) as program:
        assert_same_as_fresh(program, f"{PYTHON_STEPS} {RUNAWAYS} {LEAKS}")


@INTERPRETERS
def test_a_fork_behaves_as_a_fresh_process_and_windows_declines(tmp_path, pypy):
    with program_of(tmp_path / "a.py", FORKED, pypy=pypy) as program:
        worker = program.workers[0]
        assert len({worker.run(b"random", LIMITS, warm=True).output for _run in range(3)}) == 3
        assert program.is_warm == (os.name == "posix")
        if program.is_warm:
            assert_same_as_fresh(program, f"{PYTHON_STEPS} {RUNAWAYS} {LEAKS} thread daemon atexit abrupt")


@pytest.fixture(scope="module")
def java(tmp_path_factory):
    with program_of(tmp_path_factory.mktemp("java") / "Main.java", JAVA) as program:
        yield program


def test_one_interpreter_seeds_random_anew_for_each_board(tmp_path):
    source = "import random\nif input() == 'seed': random.seed(1)\nprint(random.random())"
    with program_of(tmp_path / "a.py", source) as program:
        outputs = [program.workers[0].run(word, LIMITS, warm=True).output for word in (b"seed", b"no") * 2]
        assert not program.forks
    assert (outputs[0] == outputs[2], outputs[1] == outputs[3]) == (True, False)


@pytest.mark.thorough
def test_one_jvm_behaves_as_fresh_ones(java):
    assert_same_as_fresh(java, f"{JAVA_STEPS} {RUNAWAYS}")


@pytest.mark.thorough
def test_a_rerun_tells_endless_recursion_in_java(java):
    assert [java.recurses_endlessly(step, LIMITS) for step in (b"endless", b"thread")] == [True, False]


def test_a_rerun_tells_endless_recursion_in_python(tmp_path):
    source = "import sys\nsys.setrecursionlimit(10**9)\ndef down(n): n and down(n - 1)\ndown(int(input()))"
    with program_of(tmp_path / "a.py", source) as program:
        assert [program.recurses_endlessly(depth, LIMITS) for depth in (b"-1", b"5000")] == [True, False]


@pytest.mark.parametrize(
    "statement",
    [
        'System.setProperty("mark", "1")',
        pytest.param("java.io.FileDescriptor.in.valid()", marks=pytest.mark.thorough),
    ],
    ids=["property", "descriptor"],
)
def test_java_that_could_change_the_jvm_runs_fresh(tmp_path, statement):
    source = (
        f"public class Main {{ public static void main(String[] a) throws Exception {{ {statement}; }} }}"
    )
    with program_of(tmp_path / "Main.java", source) as program:
        run = program.workers[0].run(b"", LIMITS, warm=True)
        assert (program.is_warm, run.warm, run.code) == (False, False, 0)


@pytest.mark.parametrize(
    "source",
    [
        "import math; print(hasattr(math, 'mark')); math.mark = 1",
        "import sys; print(len(sys.path)); sys.path.append('..')",
        "import os; print(os.getenv('MARK')); os.environ['MARK'] = '1'",
        "import sys; print(sys.getswitchinterval()); sys.setswitchinterval(1)",
        "import decimal; print(decimal.getcontext().prec); decimal.getcontext().prec = 3",
        "m = __import__('json'); print(hasattr(m, 'mark')); m.mark = 1",
        "print(hasattr(__builtins__, 'mark')); __builtins__.mark = 1",
        "print('x', file=open('log.txt', 'a'), flush=True)",
    ],
    ids=["attribute", "list", "environment", "setting", "context", "import", "builtin", "file"],
)
@pytest.mark.variations
def test_no_board_sees_what_another_left(tmp_path, source):
    with program_of(tmp_path / "a.py", source) as program:
        worker = program.workers[0]
        fresh = worker.run(b"", LIMITS).output
        assert fresh
        assert {worker.run(b"", LIMITS, warm=True).output for _run in range(6)} == {fresh}


def test_a_host_that_dies_costs_no_board_and_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr("gridcoach.run.adapt.source.Source.is_guarded", False)
    prelude = """import os, sys
if "run.hosts.reuse" in sys.modules: os._exit(1)
if "run.hosts.fork" in sys.modules: os.kill(os.getppid(), 9); os._exit(1)
"""
    with program_of(tmp_path / "a.py", "print(18)", Instrumentation(prelude=prelude)) as program:
        runs = [program.workers[0].run(b"", LIMITS, warm=True) for _run in range(6)]
        assert {(run.output.strip(), run.warm) for run in runs} == {(b"18", False)}
        assert not program.is_warm


def test_warm_runs_can_be_stopped(tmp_path):
    with program_of(tmp_path / "a.py", "print(18)") as program:
        assert program.workers[0].run(b"", LIMITS, warm=True).warm
        program.stop_warm_runs()
        assert (program.is_warm, program.workers[0].run(b"", LIMITS, warm=True).warm) == (False, False)


PROBED = {
    "a.py": (
        "import sys; sys.stdin = open('input.txt'); print(input()); PROBE",
        "probe()",
        "import builtins, os\n"
        "def probe():\n    with open('gridcoach.probe', 'w') as log: log.write(os.environ['SEEN'])\n"
        "builtins.probe = probe",
    ),
    "a.c": (
        '#include <stdio.h>\nint main() { freopen("input.txt", "r", stdin); putchar(getchar()); PROBE; }',
        "probe()",
        "#include <stdio.h>\n#include <stdlib.h>\n"
        'void probe(void) { fputs(getenv("SEEN"), fopen(LOG, "w")); }',
    ),
    "a.java": (
        "public class A { public static void main(String[] a) throws Exception {"
        ' System.out.print((char) new java.io.FileReader("input.txt").read()); PROBE; } }',
        "Probe.log()",
        "class Probe { static void log() throws Exception {"
        ' try (java.io.Writer log = new java.io.FileWriter("gridcoach.probe")) {'
        ' log.write(System.getenv("SEEN")); } } }',
    ),
}


@pytest.mark.parametrize("name", PROBED)
@pytest.mark.variations
def test_an_instrumented_copy_logs_unredirected_and_runs_warm(tmp_path, name):
    source, call, prelude = PROBED[name]
    flags = ['-DLOG="gridcoach.probe"', "-O0"] if name == "a.c" else []
    probes = Instrumentation(lambda text: text.replace("PROBE", call), flags, prelude, {"SEEN": "seen"})
    with program_of(tmp_path / name, source, probes) as program:
        worker = program.workers[0]
        for data in (b"1", b"2", b"3", b"4", b"5"):
            run = worker.run(data, LIMITS, warm=True)
            assert (run.output.strip(), run.warm) == (data, name != "a.c")
            assert (worker.folder / "gridcoach.probe").read_text() == "seen"
            (worker.folder / "gridcoach.probe").unlink()


@pytest.mark.parametrize("setting", ["", "sys.setrecursionlimit(4100)", "import os"])
def test_a_program_may_recurse_exactly_as_deep_as_under_plain_python(tmp_path, setting):
    source = f"""import sys
{setting}
def down(n):
    try: return down(n + 1)
    except RecursionError: return n
print(down(0))"""
    with program_of(tmp_path / "a.py", source) as program:
        outputs = {program.workers[0].run(b"", LIMITS, warm=warm).output for warm in (False, True, True)}
    assert outputs == {subprocess.check_output([sys.executable, tmp_path / "a.py"])}


KILLED_JUDGE = """import sys
from gridcoach.core.puzzle import Limits
from gridcoach.run.program import built
from gridcoach.run.submission import Submission
with built(Submission(sys.argv[1]), 1024) as program:
    program.workers[0].run(b"hang", Limits(60, 1024), lambda: print(flush=True), warm=True)
"""


@pytest.mark.parametrize(
    ("name", "source"),
    [("a.py", PYTHON), pytest.param("Main.java", JAVA, marks=pytest.mark.thorough)],
    ids=["python", "java"],
)
def test_a_hanging_host_ends_with_a_judge_that_is_killed(tmp_path, monkeypatch, name, source):
    need_compiler_for(name)
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    command = [sys.executable, "-c", KILLED_JUDGE, write(tmp_path / name, source)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as judge:
        assert judge.stdout.readline()
        hosts = psutil.Process(judge.pid).children(recursive=True)
        judge.kill()
    assert hosts
    wait_until(lambda: all(is_gone(host.pid) for host in hosts))


def test_a_hundred_boards_meet_many_hash_seeds(tmp_path):
    with program_of(tmp_path / "a.py", "print(hash('shark'))") as program:
        runs = [program.workers[0].run(b"", LIMITS, warm=True) for _run in range(128)]
    assert all(run.warm for run in runs)
    assert len({run.output for run in runs}) == 8


def test_a_slow_program_meets_a_new_seed_sooner(tmp_path, monkeypatch):
    monkeypatch.setattr("gridcoach.run.warm._LONGEST_SECONDS", 1e-6)
    with program_of(tmp_path / "a.py", "sum(range(3 * 10**6)); print(hash('shark'))") as program:
        assert len({program.workers[0].run(b"", LIMITS, warm=True).output for _run in range(3)}) == 3


@pytest.mark.thorough
def test_java_changes_hosts_only_for_a_set_whose_order_is_drawn_for_each_jvm(tmp_path, java):
    source = """public class Main { public static void main(String[] a) {
        System.out.print(java.util.Set.of(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17)); } }"""
    with program_of(tmp_path / "Main.java", source) as program:
        assert len({program.workers[0].run(b"", LIMITS, warm=True).output for _run in range(48)}) > 1
    assert not java.is_seeded
