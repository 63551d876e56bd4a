"""A puzzle's tests as a Kattis problem package, in the `legacy` format that every Kattis tool reads."""

import os
import re
import tempfile
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from gridcoach.core import material
from gridcoach.core.built_in import BuiltIn
from gridcoach.core.deadline import Deadline
from gridcoach.core.errors import InputError
from gridcoach.core.files import shown_name
from gridcoach.core.i18n import _
from gridcoach.core.seeded import SeededRandom
from gridcoach.export.statement import as_html, as_latex
from gridcoach.export.validator import input_validator

RANDOM_BOARDS = 60
_SUBMISSION_FOLDERS = {"AC": "accepted", "WA": "wrong_answer"}


def export(puzzle: BuiltIn[Any], folder: str) -> int:
    """Write the package whole or not at all, and give its number of tests."""
    target = Path(folder)
    try:
        if os.path.lexists(target) and (not target.is_dir() or any(target.iterdir())):
            raise InputError(
                _("Expected a new or empty folder, but this one is in use."), source=shown_name(folder)
            )
        contents = dict([*_description(puzzle), *_programs(puzzle), *_tests(puzzle)])
        target.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".gridcoach-", dir=target) as draft:
            for name, text in contents.items():
                path = Path(draft, name)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(text.encode())
            for part in Path(draft).iterdir():
                part.rename(target / part.name)
    except OSError as error:
        raise InputError(
            _("The package cannot be written: {reason}.").format(reason=error.strerror),
            source=shown_name(folder),
        ) from None
    return sum(name.endswith(".in") for name in contents)


def _description(puzzle: BuiltIn[Any]) -> Iterator[tuple[str, str]]:
    name = puzzle.name.replace("-", " ").title()
    settings = (
        "problem_format_version: legacy",
        f"name: {name}",
        f"uuid: {uuid.uuid5(uuid.NAMESPACE_OID, f'gridcoach {puzzle.name}')}",
        f"source: After Baekjoon Online Judge problem {puzzle.number}",
        f"validation: {'custom' if puzzle.output_validator() else 'default'}",
        f"limits:\n  memory: {puzzle.limits.megabytes}\n",
    )
    yield "problem.yaml", "\n".join(settings)
    yield "domjudge-problem.ini", f"timelimit = '{puzzle.limits.seconds:g}'\n"
    yield "problem_statement/problem.en.tex", as_latex(name, material.statement(puzzle, "en"))
    yield "problem.html", as_html(name, [material.statement(puzzle, language) for language in ("ko", "en")])


def _programs(puzzle: BuiltIn[Any]) -> Iterator[tuple[str, str]]:
    yield "input_validators/validate.py", input_validator(puzzle)
    if validator := puzzle.output_validator():
        yield "output_validators/validate.py", validator
    for path in sorted((puzzle.folder / "programs").glob("*.*")):
        source = path.read_text(encoding="utf-8")
        if declared := re.match(r"\S+ expect: (AC|WA)", source):
            yield f"submissions/{_SUBMISSION_FOLDERS[declared[1]]}/{path.name}", source


def _tests(puzzle: BuiltIn[Any]) -> Iterator[tuple[str, str]]:
    random = SeededRandom("judge")
    samples = [puzzle.written(example.input) for example in material.examples(puzzle, "en")]
    others = dict.fromkeys(
        [*puzzle.standard_boards, *(puzzle.any_board(random) for _board in range(RANDOM_BOARDS))]
    )
    secret = sorted((board for board in others if board not in samples), key=lambda board: board.size)
    for group, boards in (("sample", samples), ("secret", secret)):
        for number, board in enumerate(boards, 1):
            yield f"data/{group}/{number:03}.in", str(board)
            yield f"data/{group}/{number:03}.ans", str(puzzle.solve(board, Deadline()))
