"""The one build that holds every edit behaves, for each, as that edit does when it is built alone."""

import pytest

from gridcoach.core.deadline import Deadline
from gridcoach.core.puzzle import Limits
from gridcoach.core.seeded import SeededRandom
from gridcoach.locate.edits.catalogue import all_edits, edited_source
from gridcoach.locate.edits.copies import edited_copy
from gridcoach.run.program import built
from gridcoach.run.submission import Submission
from tests.locate.programs import subject
from tests.support import write

LIMITS = Limits(5, 512)
SPREAD = "for r in R:\n    for c in R:\n        g[r][c + 1] += g[r][c]\n"
LOOP = """
    int total = 0, n = 3;
    for (int r = 0; r < n; r++) {
        seen++; // a comment, which must not swallow what follows it in an arm
        if (r > 0 && seen != 2) total += steps[r] * seen;
        else if (r == 1) continue;
        total = 2 * total - 1;
    }
"""
MAIN = f'int main(void) {{{LOOP}    printf("%d\\n", total);\n}}\n'
SOURCES = {
    "a.c": f"#include <stdio.h>\nconst int steps[] = {{1, -2, 3, 4, 5}};\nint seen;\n{MAIN}",
    "a.cpp": f"#include <cstdio>\nconst int steps[] = {{1, -2, 3, 4, 5}};\nint seen;\n{MAIN}",
    "Main.java": "public class Main {\nstatic int[] steps = {1, -2, 3, 4, 5};\nstatic int seen;\n"
    f"public static void main(String[] words) {{{LOOP}    System.out.println(total);\n}}\n}}\n",
    "a.py": "steps = [1, -2, 3, 4, 5]\nseen = total = 0\nfor r in range(3):\n    seen += 1\n"
    "    if r > 0 and seen != 2: total += steps[r] * seen\n    elif r == 1:\n        continue\n"
    "    total = 2 * total - 1\nprint(total)\n",
}


def sources_after_edits(folder, name, text):
    program = subject(folder, name, text)
    return {edited_source(program.outline, edit) for edit in all_edits(program.outline, program.variables)}


@pytest.mark.parametrize(
    "name",
    ["a.py", "a.c", *(pytest.param(name, marks=pytest.mark.thorough) for name in ("a.cpp", "Main.java"))],
)
@pytest.mark.variations
def test_each_edit_runs_in_the_one_build_as_it_does_alone(tmp_path, name):
    program = subject(tmp_path, name, SOURCES[name])
    edits = all_edits(program.outline, program.variables)
    with edited_copy(program, edits, LIMITS, Deadline()) as copy:
        assert len(copy.edits) > 0.95 * len(edits)
        outputs = {edit: copy.runner(copy.workers[0], edit)(b"", 1000).output for edit in [None, *edits]}
    assert outputs[None] == "15\n"
    # An edit of the loop's head or of the index may read outside the table, which is undefined.
    defined = [
        edit for edit in edits if edit.statement.kind != "loop" and outputs[edit] not in (None, "15\n")
    ]
    defined = [edit for edit in defined if "steps[r]" in edited_source(program.outline, edit)]
    by_kind = {(edit.boldness, edit.line == 2): edit for edit in SeededRandom(name).shuffled(defined)}
    assert len(by_kind) >= 4
    for edit in by_kind.values():
        alone = write(tmp_path / "alone" / name, edited_source(program.outline, edit))
        with built(Submission(str(alone)), LIMITS.megabytes) as plain:
            assert plain.workers[0].run(b"", LIMITS).output.decode().split() == outputs[edit].split()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("r > 0", "r >= 0"),
        ("r > 0 and seen != 2", "seen != 2"),
        ("[1, -2,", "[1, 2,"),
        ("[1, -2,", "[-2, 1,"),
        ("steps[r]", "steps[r - 1]"),
        ("total += ", "total = "),
        ("continue", "break"),
        ("elif", "if"),
        ("range(3)", "reversed(range(3))"),
        ("    seen += 1\n", ""),
        ("    seen += 1\n", "    seen = total = 0\n    seen += 1\n"),
        ("    total = 2 * total - 1\n", "total = 2 * total - 1\n"),
    ],
)
def test_the_common_slips_each_have_an_edit(tmp_path, old, new):
    assert SOURCES["a.py"].replace(old, new) in sources_after_edits(tmp_path, "a.py", SOURCES["a.py"])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("            print(r)\n", "            print(r)\n    melt()\n"),
        ("r == last", "c == last and r == last"),
        ("if r == last", "if (r == last) and ice[r][c] > 0"),
    ],
)
def test_what_was_left_out_is_put_in(tmp_path, old, new):
    text = "def melt():\n    ice[0][0] -= 1\nice = [[1]]\nlast = 0\n"
    text += "for r in range(1):\n    for c in range(1):\n        if r == last:\n            print(r)\n"
    assert text.replace(old, new) in sources_after_edits(tmp_path, "a.py", text)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("if c < 0:", "if (c < 0) or sea[r][c] != 9:"),
        ("found += 1", "if sea[r][c] == 0: found += 1"),
        ("            home =", "            sea[r][c] = 0\n            home ="),
        ("= r, 2 * c", "= r + dr, 2 * c"),
    ],
)
def test_a_missing_test_mark_or_term_is_made_from_what_stands_nearby(tmp_path, old, new):
    text = "sea, found = [[9]], 0\nfor r, c in [(0, 0)]:\n    for dr in range(1):\n        y, x = r, 2 * c\n"
    text += "        if c < 0:\n            continue\n        found += 1\n"
    text += "        if sea[r][c] == 9:\n            home = y, x\n"
    assert text.replace(old, new) in sources_after_edits(tmp_path, "a.py", text)


@pytest.mark.parametrize(
    ("old", "new"),
    [("sand[c + k]", "sand[r + k]"), ("drop(r + a, c)", "drop(r + a + k, c)"), ("-float('inf')", "0")],
)
def test_a_name_or_term_is_taken_from_the_same_slot_elsewhere(tmp_path, old, new):
    text = "def blow(r, c, k):\n    sand[r][c] = 0\n    drop(r + k, c)\n"
    text += "".join(f"    {name} = 1\n" for name in "abdefgh") + "    sand[c + k][c] = 1\n"
    text += "    a = b\n" * 3 + "    drop(r + a, c)\n    return -float('inf')\n"
    assert text.replace(old, new) in sources_after_edits(tmp_path, "a.py", text)


@pytest.mark.thorough
def test_a_long_condition_with_all_its_edits_does_not_exhaust_the_compiler(tmp_path):
    test = "g[r][c] > 0 && g[r][c] <= n && (g[r][c] == g[r][c + 1] || (r + 1 < n && g[r][c] == g[r + 1][c]))"
    text = "#include <vector>\nint main() {\n    int n = 2, r = 0, c = 0;\n"
    text += "    std::vector<std::vector<int>> g(n, std::vector<int>(n));\n"
    program = subject(
        tmp_path, "a.cpp", f"{text}    bool is_pair = {test};\n    if ({test}) return is_pair;\n}}\n"
    )
    edits = all_edits(program.outline, program.variables)
    with edited_copy(program, edits, LIMITS, Deadline()) as copy:
        assert min(sum(edit.line == line for edit in copy.edits) for line in (5, 6)) > 100


def test_a_search_that_takes_one_turn_is_made_a_loop(tmp_path):
    text = "def search(queue):\n    if queue:\n        for step in queue.pop():\n"
    text += "            if step:\n                continue\n            return step\n"
    sources = sources_after_edits(tmp_path, "a.py", text)
    assert text.replace("if queue", "while queue") in sources
    assert text.replace("if step", "while step") not in sources


def test_a_slip_that_is_made_twice_is_undone_at_once(tmp_path):
    text = "n = int(input())\nr = 7 % 5\nc = 9 % 5\n"
    assert text.replace("% 5", "% n") in sources_after_edits(tmp_path, "a.py", text)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", "while 1 < 2:\n    pass\n"),
        ("a.c", "int down(int k) { return down(k + 1); }\nint main() { return down(0); }"),
    ],
)
def test_an_endless_run_is_stopped_by_its_count(tmp_path, name, text):
    with edited_copy(subject(tmp_path, name, text), [], Limits(60, 512), Deadline()) as copy:
        outcome = copy.runner(copy.workers[0], None)(b"", 6400)
    assert (outcome.output, outcome.ticks, outcome.was_stopped) == (None, 6400, True)


def test_an_edit_that_does_not_compile_is_dropped_alone(tmp_path):
    text = "\nint main() {\n    int k = 1;\n    char c[] = {1, 127};\n    return c[k] - 127;\n}\n"
    program = subject(tmp_path, "a.cpp", text + "int twice(int k) { return k + 2; }\n")
    edits = all_edits(program.outline, program.variables)
    with edited_copy(program, edits, LIMITS, Deadline()) as copy:
        assert copy.runner(copy.workers[0], None)(b"", 100).output == ""
        assert {edit.line for edit in copy.edits} >= {3, 5, 7}


@pytest.mark.thorough
def test_a_java_comparison_whose_branches_all_return_keeps_every_edit(tmp_path):
    text = "public class Main {\n    int row, column;\n    static int calls;\n    static void show() {}\n"
    text += "    public int hashCode() { return row; }\n    int compareTo(Main other) {\n        calls++;\n"
    text += "        if (row != other.row) {\n            return row - other.row;\n        } else {\n"
    text += "            return column - other.column;\n        }\n    }\n"
    program = subject(tmp_path, "Main.java", text + "    public static void main(String[] words) {}\n}\n")
    edits = all_edits(program.outline, program.variables)
    with edited_copy(program, edits, LIMITS, Deadline()) as copy:
        assert copy.edits == edits
    assert {edit.line for edit in edits} >= {8, 9, 11}


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        pytest.param(
            "a.cpp",
            "#include <iostream>\nconst int ROWS = 9, COLUMNS = 9;\nint a, b, c, d;\nint main() {\n"
            "    std::cin >> a >> b >> c >> d;\n    std::cin >> d >> c >> b >> a;\n    return a < b;\n}\n",
            7,
            id="errors of many pages each",
        ),
        pytest.param(
            "Main.java",
            "public class Main {\nstatic int climb(int k) {\n    while (true) {\n        if (k < 5) {\n"
            "            k += 2;\n        }\n        if (k >= 5) return k;\n    }\n}\n"
            "public static void main(String[] words) {}\n}\n",
            5,
            id="a break past the last return",
        ),
    ],
)
def test_the_edits_that_a_compiler_refuses_take_no_sound_line_along(tmp_path, name, text, line):
    program = subject(tmp_path, name, text)
    edits = all_edits(program.outline, program.variables)
    with edited_copy(program, edits, LIMITS, Deadline()) as copy:
        assert len(copy.edits) < len(edits)
        assert line in {edit.line for edit in copy.edits if edit.boldness == 0}


@pytest.mark.thorough
def test_no_edit_sets_a_final_field_twice_or_never(tmp_path):
    text = "public class Main {\nfinal int r, c;\nMain(int r, int c) {\nthis.r = r;\nthis.c = c;\n}\n"
    text += "int sum() { return r + c; }\npublic static void main(String[] words) {}\n}\n"
    program = subject(tmp_path, "Main.java", text)
    edits = all_edits(program.outline, program.variables)
    with edited_copy(program, edits, LIMITS, Deadline()) as copy:
        assert len(copy.edits) == len(edits) > 0


def test_an_edited_copy_cannot_reach_the_learners_files(tmp_path):
    kept = write(tmp_path / "notes.txt", "mine")
    program = subject(
        tmp_path, "a.py", f"if 1 > 2:\n    open({str(kept)!r}, 'w').write('lost')\n    print('wrote')\n"
    )
    with edited_copy(program, all_edits(program.outline, program.variables), LIMITS, Deadline()) as copy:
        outputs = [copy.runner(copy.workers[0], edit)(b"", 100).output for edit in copy.edits]
    assert ["wrote"] in [(output or "").split() for output in outputs]
    assert kept.read_text() == "mine"


@pytest.mark.parametrize(
    ("name", "text", "mended"),
    [
        ("a.py", "def go(k):\n    path.append(k)\n    go(k + 1)\n", "    go(k + 1)\n    path.pop()\n"),
        (
            "a.c",
            "int u[9];\nvoid go(int k) {\n  u[k] = 1;\n  if (k < 8) go(k + 1);\n}\n",
            "1);\n  u[k] = 0;\n",
        ),
        ("a.py", "g = [[0]]\nnew = g[:]\n", "new = [row[:] for row in g]\n"),
        ("a.py", "n = 2\ng = [[0] * n] * n\n", "g = [[0] * n for _ in range(n)]\n"),
        ("a.py", "p = [[0, 0]]\nx, d = p[0]\nd = d + 1\n", "d = d + 1\np[0][1] = d\n"),
        (
            "a.c",
            "struct P p[9];\nvoid f(int k) {\n  int d = p[k].d + 1;\n  p[k].x = 2;\n}\n",
            "= 2;\n  p[k].d = d;\n",
        ),
        ("a.py", "total += g[1][2]\n", "g[1][2]\ng[1][2] = 0\n"),
        ("a.py", "g = [[0]]\n" + SPREAD, "new_g[r][c + 1] += g[r][c]\ng[:] = new_g\n"),
        ("a.py", "d = (d + 3) % 4\n", "(d + 1) % 4"),
        ("a.py", "for t in range(k):\n    print(t)\n", "range(1, k + 1)"),
        ("a.c", "void f() { for (int t = 0; t < 9; t++) f(); }", "t = 1; t <= 9"),
        ("a.py", "r = c = y = x = 0\ng[y][x] = 1\ng[r][c] = 2\n", "g[y][x] = 2"),
        ("a.py", "cd = nd = 0\nr, c = dr[cd], dc[cd]\n", "dr[nd], dc[nd]"),
        ("a.py", "D = [(1, 0), (0, 1), (0, -1)]\nfor d in [(1, 0)]:\n    pass\n", "for d in D:"),
        ("a.py", 'print("-" if wall else " ")\n', '"---" if wall else "   "'),
    ],
)
def test_a_common_miss_has_an_edit(tmp_path, name, text, mended):
    assert any(mended in source for source in sources_after_edits(tmp_path, name, text))


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("name", "opening", "closing"),
    [
        ("a.c", "#include <stdio.h>\nint g[1][3] = {{1}};\nint main() {", 'printf("%d", g[0][2]); }'),
        (
            "a.cpp",
            "#include <cstdio>\n#include <vector>\nint main() { std::vector<std::vector<int>> g{{1, 0, 0}};",
            'printf("%d", g[0][2]); }',
        ),
        (
            "Main.java",
            "class Main { public static void main(String[] w) { int[][] g = {{1, 0, 0}};",
            "System.out.print(g[0][2]); } }",
        ),
    ],
    ids=["C", "C++", "Java"],
)
def test_a_grid_that_is_changed_in_place_is_written_to_a_copy(tmp_path, name, opening, closing):
    loops = "\nfor (int r = 0; r < 1; r++)\n  for (int c = 0; c < 2; c++) g[r][c + 1] += g[r][c];\n"
    program = subject(tmp_path, name, opening + loops + closing)
    edits = [
        each for each in all_edits(program.outline, program.variables) if "new_g" in each.patches[0].text
    ]
    with edited_copy(program, edits, LIMITS, Deadline()) as copy:
        assert [copy.runner(copy.workers[0], edit)(b"", 100).output for edit in (None, *copy.edits)] == [
            "1",
            "0",
        ]


def test_a_declaration_in_a_condition_does_not_cost_the_build(tmp_path):
    program = subject(
        tmp_path, "a.cpp", "int next() { return 0; }\nint main() {\n  if (int k = next()) return k + 1;\n}\n"
    )
    with edited_copy(program, all_edits(program.outline, program.variables), LIMITS, Deadline()) as copy:
        assert 3 in {edit.line for edit in copy.edits}


def test_a_long_table_gets_no_edits_and_a_deep_source_is_not_read(tmp_path):
    program = subject(tmp_path, "a.py", f"table = {list(range(1000))}\nprint(table[0])\n")
    assert {edit.line for edit in all_edits(program.outline, program.variables)} == {2}
    assert subject(tmp_path, "a.c", "int main() { if (0);" + " else if (0);" * 400 + "}") is None
