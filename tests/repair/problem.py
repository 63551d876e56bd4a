"""A small problem, and a program with two faults that no single edit mends.

A walker starts at 0 on a ring of n cells, and takes each cell's coins as it lands there.
"""

import re

from tests.support import write

FORMAT = "n = 2..6, k = 1..6\nn values of 0..9\nk values of 1..9\n"
RIGHT = """n, k = map(int, input().split())
coins = list(map(int, input().split()))
steps = list(map(int, input().split()))


def landing(at, step):
    return (at + step) % n


def take(at):
    found = coins[at]
    coins[at] = 0
    return found


at = total = 0
for step in steps:
    at = landing(at, step)
    total += take(at)
print(total)
"""
FAULTS = [("(at + step) % n", "(at + min(step, 7)) % n"), ("    coins[at] = 0\n", "    coins[at] //= 6\n")]
HALF_MENDED = RIGHT.replace(*FAULTS[0])
WRONG = HALF_MENDED.replace(*FAULTS[1])
FAULTY_LINES = [7, 12]
FLAGS = ["--against", "reference.py", "--format", "format.txt"]


def chat(code, label="python"):
    return f"I am sure that this is right.\n\n```{label}\n{code}```\n\nIt prints:\n\n```\n12\n```\n"


def with_a_slip(right):
    """A solution of shark that scores a little too much, and the line that does so."""
    at = re.search(r"score \+= ", right).end()
    return f"{right[:at]}1 + {right[at:]}", right.count("\n", 0, at) + 1


def folder_with(folder, program=WRONG, **more):
    files = {"main.py": program, "reference.py": RIGHT, "format.txt": FORMAT}
    files |= {"tests/1.in": "3 2\n1 2 3\n1 1\n", "tests/1.out": "5\n"}
    for name, text in (files | {name.replace("_", "."): text for name, text in more.items()}).items():
        write(folder / name, text)
    return folder
