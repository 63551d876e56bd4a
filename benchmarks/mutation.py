"""Small mechanical changes to a program: one operator, bound, constant, type or statement at a time."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

REPLACEMENTS = {
    "<": ["<="],
    "<=": ["<"],
    ">": [">="],
    ">=": [">"],
    "==": ["!=", ">="],
    "!=": ["==", ">"],
    "&&": ["||"],
    "||": ["&&"],
    "+": ["-"],
    "-": ["+"],
    "*": ["+"],
    "/": ["%"],
    "%": ["/"],
    "+=": ["="],
    "++": ["--"],
    "--": ["++"],
    "!": [""],
    "continue": ["break", ""],
    "break": ["continue"],
}
_TOKEN = re.compile(r'//.*|#include.*|"[^"\n]*"|\'[^\'\n]*\'|->|<<|>>|[<>=!+-]=|&&|\|\||\+\+|--|\w+|\S')


@dataclass(frozen=True)
class Mutant:
    place: str
    text: str


def mutants(source: str) -> Iterator[Mutant]:
    """For C, every change of one token."""
    for token in _TOKEN.finditer(source):
        old = token[0]
        if old.isdigit():
            choices = [f"({int(old) + 1})", f"({int(old) - 1})"] + [str(int(old) // 2)] * (int(old) >= 16)
        elif old == "int" and _declares_variables(source, token.start()):
            choices = ["short", "char"]
        else:
            choices = REPLACEMENTS.get(old, [])
        line = source.count("\n", 0, token.start()) + 1
        column = token.start() - source.rfind("\n", 0, token.start())
        for new in choices:
            text = source[: token.start()] + new + source[token.end() :]
            yield Mutant(f"{line}:{column} {old} -> {new or 'nothing'}", text)


def _declares_variables(source: str, at: int) -> bool:
    """Parameters and loop counters are left alone: they hold coordinates, which fit any type."""
    return not source[source.rfind("\n", 0, at) + 1 : at].strip() and not re.match(r"int \w+\(", source[at:])
