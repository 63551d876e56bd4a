"""The texts and programs in a puzzle's folder, in the reader's language."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gridcoach.core.built_in import BuiltIn
from gridcoach.core.case_starters import in_cases
from gridcoach.core.i18n import current_language

STARTER_FILES = {"python": "main.py", "cpp": "main.cpp", "c": "main.c", "java": "Main.java"}

_EXAMPLE = re.compile(r"^```input\n(.*?)^```$.*?^```output\n(.*?)^```$", re.MULTILINE | re.DOTALL)
# In a program that learners read, each line of comment is followed by the same in Korean.
_TWIN_COMMENTS = re.compile(r"^([ \t]*(?:#|//) .*\n)([ \t]*(?:#|//) .*[가-힣].*\n)", re.MULTILINE)


@dataclass(frozen=True)
class Example:
    input: str
    output: str


def statement(puzzle: BuiltIn[Any], language: str | None = None) -> str:
    """Markdown, whose examples are blocks marked `input` and `output`."""
    return _read(puzzle.folder / f"problem.{language or current_language()}.md")


def examples(puzzle: BuiltIn[Any], language: str | None = None) -> list[Example]:
    return [Example(*found) for found in _EXAMPLE.findall(statement(puzzle, language))]


def editorial(puzzle: BuiltIn[Any]) -> str:
    """Markdown, which ends in the whole solution."""
    approach = _read(puzzle.folder / f"solution.{current_language()}.md")
    solution = _in_one_language(_read(puzzle.folder / "programs" / "solution.py"))
    return f"{approach}\n```python\n{solution}```\n"


def starter(puzzle: BuiltIn[Any], programming_language: str, cases: bool = False) -> str:
    text = _read(puzzle.folder / "starters" / STARTER_FILES[programming_language])
    return _in_one_language(in_cases(text, programming_language) if cases else text)


def is_starter(puzzle: BuiltIn[Any], source: str, cases: bool = False) -> bool:
    """Whether it is one of the puzzle's starters, apart from comments and spaces. `cases` adds that form."""
    starters = (starter(puzzle, language, form) for language in STARTER_FILES for form in {False, cases})
    return _code(source) in map(_code, starters)


def _code(source: str) -> list[str]:
    return re.sub(r"(?m)^[ \t]*(?:#|//) .*", "", source.removeprefix("\ufeff")).split()


def _in_one_language(program: str) -> str:
    return _TWIN_COMMENTS.sub(r"\2" if current_language() == "ko" else r"\1", program)


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
