"""Small mechanical changes to a program: one operator, bound, constant, type or statement at a time."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from gridcoach.run.syntax import edited, parse, text_of, walk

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


_WORDS = {"and": ["or"], "or": ["and"], "not": [""], "max": ["min"], "min": ["max"]}
_TRUTHS = {"True": "False", "False": "True", "true": "false", "false": "true"}
_SUBSCRIPTS = ("subscript", "subscript_expression", "array_access")


@dataclass(frozen=True)
class Mutant:
    place: str
    text: str

    @property
    def line(self) -> int:
        return int(self.place.partition(":")[0])


def slips(source: str, language: str) -> Iterator[Mutant]:
    """For any language, the kinds of slip that people make: also a statement left out, or indices swapped."""
    for node in walk(parse(source, language)):
        line, column = node.start_point
        for new in _slips_at(node, language):
            text = edited(source, [(node.start_byte, node.end_byte, new)])
            yield Mutant(f"{line + 1}:{column + 1} {text_of(node)[:30]} -> {new or 'nothing'}", text)


def _slips_at(node, language: str) -> list[str]:
    old, around = text_of(node), node.parent.type if node.parent else ""
    if node.type == "expression_statement":
        return ["pass" if language == "Python" else ";"]
    if node.type in _SUBSCRIPTS and (pair := re.fullmatch(r"(\w+)(\[[^][]+\])(\[[^][]+\])", old)):
        return [pair[1] + pair[3] + pair[2]]
    if node.children or "template" in around or "type" in around or "declarator" in around:
        return []
    if old in ("0", "1", "2"):
        return [str(int(old) + 1), *[str(int(old) - 1)] * (old != "0")]
    if old in ("<", ">", "<=", ">="):
        return [*REPLACEMENTS[old], old.translate(str.maketrans("<>", "><"))]
    if old in _TRUTHS:
        return [_TRUTHS[old]]
    return [new for new in (REPLACEMENTS | _WORDS).get(old, []) if new or old in ("!", "not")]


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
