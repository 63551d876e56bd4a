"""Taking a repair apart, and putting some of it together again."""

import random
from ast import dump
from itertools import combinations

import pytest

from benchmarks.repairs.disguises import as_reply
from gridcoach.repair.changes import Change, Changes
from gridcoach.repair.cutting import needed
from gridcoach.repair.patching import Patch
from gridcoach.repair.reading import mended
from gridcoach.repair.units import Text
from gridcoach.run.syntax import python_tree
from tests.locate.programs import CPP, JAVA, PYTHON, C
from tests.repair.problem import with_a_slip

LANGUAGES = {".py": "Python", ".c": "C", ".cpp": "C++", ".java": "Java"}


def in_main(code):
    return f"int main() {{\n{code}}}\n"


@pytest.mark.parametrize("as_functions", [False, True])
@pytest.mark.parametrize("path", [PYTHON, C, CPP, JAVA], ids=lambda path: path.suffix)
def test_names_comments_and_layout_hide_no_change_and_add_none(path, as_functions):
    right, language = path.read_text(encoding="utf-8"), LANGUAGES[path.suffix]
    wrong, line = with_a_slip(right)
    reply, _has_functions = as_reply(wrong, right, language, as_functions)
    changes = Changes(wrong, mended(wrong, reply, language), language)
    [change] = [each for each in changes.all if each.line == line]
    assert len(changes.all) <= 2
    assert "".join(changes.made([change]).split()) == "".join(right.split())


@pytest.mark.parametrize(
    ("language", "old", "new", "made"),
    [
        (
            "Python",
            "if a: b()  # why\nc()\n",
            "if a:\n  b()\n  d()\nc()\n",
            "if a:\n    b()  # why\n    d()\nc()\n",
        ),
        ("Python", "for x in y:\n\tb()\n\tc()\n", "for x in y:\n  b()\nc()\n", "for x in y:\n\tb()\nc()\n"),
        ("Python", "a = 1; b = 2\n", "a = 1\nc = [3]\nb = 2\n", "a = 1;\nc = [3]\nb = 2\n"),
        ("Python", "a()\nb()\n", "if c:\n  a()  # mine\n  b()\n", "if c:\n  a()\n  b()\n"),
        ("Python", "x = max(a, b)\n", "y = min(a, b)\n", "x = min(a, b)\n"),
        ("Python", "x = (a + b) * c\n", "x = a + (b * c)\n", "x = a + (b * c)\n"),
        ("Python", "print('a b')\n", 'print("a  b")\n', 'print("a  b")\n'),
        (
            "C",
            in_main("  if (a) b(); // why\n  else c();\n"),
            in_main("if (a) { b(); d(); } else { c(); }\n"),
            in_main("  if (a) {\n      b(); // why\n      d();\n  }\n  else c();\n"),
        ),
        (
            "C",
            in_main("  if (a) b();\n  if (c) d();\n"),
            in_main("if (a) { b(); } else if (c) { d(); }\n"),
            in_main("  if (a) b();\n  else if (c) d();\n"),
        ),
    ],
)
def test_one_change_is_made_in_the_learners_own_text(language, old, new, made):
    changes = Changes(old, new, language)
    assert (len(changes.all), changes.made(changes.all), changes.made([])) == (1, made, old)


def test_a_new_name_never_takes_the_place_of_another():
    old = "x = 1\ndef f(a):\n    return a + 1\n"
    changes = Changes(old, "a = 1\ndef f(x):\n    return x + a\n", "Python")
    assert changes.made(changes.all) == old.replace("a + 1", "a + x")
    changes = Changes("def f(a):\n    return a\n", "def f(b):\n    a = 2\n    return b\n", "Python")
    assert changes.made(changes.all) == "def f(a):\n    a_ = 2\n    return a\n"


def drawn_program(draw, depth=0):
    lines = []
    for _statement in range(draw.randint(1, 3)):
        if depth < 2 and draw.random() < 0.4:
            heads = draw.choice([["if p > {}:"], ["while q < {}:"], ["if p > {}:", "else:"]])
            for head in heads:
                lines += [
                    head.format(draw.randint(0, 1)),
                    *(f"  {each}" for each in drawn_program(draw, depth + 1)),
                ]
        else:
            lines.append(draw.choice(["f({})", "g[{}].h()", "assert k == {}"]).format(draw.randint(0, 1)))
    return lines


def test_all_the_changes_give_the_repair_as_pythons_own_parser_reads_it():
    for seed in range(300):
        draw = random.Random(seed)
        old, new = ("\n".join(drawn_program(draw)) + "\n" for _side in "12")
        changes = Changes(old, new, "Python")
        assert dump(python_tree(changes.made(changes.all))) == dump(python_tree(new)), seed


def test_cutting_leaves_just_what_is_needed_in_few_tries():
    body = Text("", "Python").top
    changes = [Change((Patch((at, at, ""), body),), "changed", at) for at in range(100)]
    for wanted in ({changes[at] for at in pair} for pair in combinations((0, 17, 50, 99), 2)):
        tried = set()

        def first_passing(choices, wanted=wanted, tried=tried):
            return next((each for each in choices if tried.add(each) or wanted <= each), None)

        assert set(needed(changes, first_passing)) == wanted
        assert len(tried) <= 40
