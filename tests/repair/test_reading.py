"""The repair is found however it is handed over."""

import difflib

import pytest

from gridcoach.repair.reading import RepairError, mended
from gridcoach.repair.units import Text
from tests.repair.problem import RIGHT, WRONG, chat

DIFF = "".join(difflib.unified_diff(WRONG.splitlines(True), RIGHT.splitlines(True), "a.py", "b.py"))
LANDING, TAKE = (f"def {each.strip()}\n" for each in RIGHT.partition("at = total")[0].split("def ")[1:])
JAVA = (
    "import java.util.*;\npublic class Main {\n  static int n = 1;\n  static int f() {\n    return n;\n  }\n"
)
JAVA += "  public static void main(String[] a) {\n    System.out.println(f());\n  }\n}\n"


@pytest.mark.parametrize(
    "text",
    [
        RIGHT,
        chat(RIGHT),
        chat(RIGHT, ""),
        chat(WRONG) + chat(RIGHT) + chat("n, k = input().split()\nprint(0)\n"),
        "1. Like this:\n\n" + "".join(f"   {line}" for line in f"~~~py\n{RIGHT}~~~\n".splitlines(True)),
        f"Here it is, as a whole:\n\n{RIGHT}\nThat should do, if I am not mistaken.\n",
        chat(LANDING + "\n...\n" + TAKE),
        chat(TAKE) + chat(LANDING),
        DIFF,
        chat(DIFF.replace("@@ -4", "@@ -40"), "diff"),
        chat("-return (at + min(step, 7)) % n\n+return (at + step) % n\n", "diff") + chat(TAKE),
        chat("coins[at] //= 6  # wrong\n") + chat("coins[at] = 0\n") + chat(LANDING),
    ],
    ids=range(12),
)
def test_every_form_gives_the_same_program(text):
    assert Text(mended(WRONG, text, "Python"), "Python").key == Text(RIGHT, "Python").key


@pytest.mark.parametrize(
    ("language", "program", "repair"),
    [
        ("Python", WRONG, RIGHT.replace("in steps:", "in steps")),
        ("Java", JAVA, JAVA.replace("f());", "f() + 1)")),
    ],
    ids=["Python", "Java"],
)
def test_code_with_a_slip_is_not_taken_for_prose(language, program, repair):
    text = f"Here it is, as a whole:\n\n{repair}\nThat should do, if I am not mistaken.\n"
    assert mended(program, text, language).strip() == repair.strip()


@pytest.mark.parametrize("frame", ["{}", "public class Main {{\n// ...\n{}}}\n"])
def test_a_method_and_its_new_helper_go_into_their_class(frame):
    code = frame.format("static int g() { return 2; }\nstatic int f() { return g() + n; }\n")
    expected = JAVA.replace("  static int f", "static int g() { return 2; }\nstatic int f").replace(
        "n n;", "n g() + n;"
    )
    assert Text(mended(JAVA, chat(code, "java"), "Java"), "Java").key == Text(expected, "Java").key


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "holds no Python code"),
        ("The program looks right to me.", "holds no Python code"),
        (chat("int main() {}\n", "cpp"), "holds no Python code"),
        (f"```python\n{RIGHT[:150]}", "cut off"),
        (chat("# Tidied.\n" + WRONG.replace("    ", "\t")), "does not change"),
        (chat("@@ -1 +1 @@\n-no such line\n+x = 1\n", "diff"), "lines that the program does not have"),
        ("x" * 400_000, "more than 300,000"),
    ],
    ids=range(7),
)
def test_a_text_with_no_repair_gets_its_cause(text, cause):
    with pytest.raises(RepairError, match=cause):
        mended(WRONG, text, "Python")


@pytest.mark.parametrize("path", ['"../notes.txt"', "</home/me/notes.txt>", "NOTES"])
def test_a_repair_includes_no_file_of_the_learners(path):
    program = "#include <stdio.h>\nint main() { return 1; }\n"
    assert "math.h" in mended(program, "#include <math.h>\nint main() { return 0; }\n", "C")
    with pytest.raises(RepairError, match="no standard header"):
        mended(program, f"#include {path}\nint main() {{ return 0; }}\n", "C")
