"""A puzzle's tests as a Kattis problem package, in the `legacy` format that every Kattis tool reads."""

import os
import re
import tempfile
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from gridcoach.coach.judge import extra_boards
from gridcoach.core.deadline import Deadline
from gridcoach.core.errors import InputError
from gridcoach.core.files import shown_name
from gridcoach.core.i18n import _
from gridcoach.core.puzzle import Package, Puzzle

EXTRA_BOARDS = 60


def export(puzzle: Puzzle[Any], folder: str) -> int:
    """Write the package whole or not at all, and give its number of tests."""
    target = Path(folder)
    try:
        if os.path.lexists(target) and (not target.is_dir() or any(target.iterdir())):
            raise InputError(
                _("Expected a new or empty folder, but this one is in use."), source=shown_name(folder)
            )
        contents = dict(_contents(puzzle))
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


def _contents(puzzle: Puzzle[Any]) -> Iterator[tuple[str, str]]:
    course = puzzle.course()
    package = course.package()
    own = dict(_templates(package))
    yield from own.items()
    validation = "custom" if any(name.startswith("output_validators/") for name in own) else "default"
    settings = (
        "problem_format_version: legacy",
        f"name: {puzzle.name.title()}",
        f"uuid: {uuid.uuid5(uuid.NAMESPACE_OID, f'gridcoach {puzzle.name}')}",
        f"source: After Baekjoon Online Judge problem {puzzle.number}",
        f"validation: {validation}",
        f"limits:\n  memory: {course.limits.megabytes}\n",
    )
    yield "problem.yaml", "\n".join(settings)
    yield "domjudge-problem.ini", f"timelimit = '{course.limits.seconds:g}'\n"
    secret = dict.fromkeys([*course.cases(), *extra_boards(course, EXTRA_BOARDS)])
    groups = {
        "sample": package.samples,
        "secret": sorted((b for b in secret if b not in package.samples), key=lambda board: board.size),
    }
    for group, boards in groups.items():
        for number, board in enumerate(boards, 1):
            yield f"data/{group}/{number:03}.in", str(board)
            yield f"data/{group}/{number:03}.ans", str(puzzle.solve(board, Deadline()))


def _templates(package: Package) -> Iterator[tuple[str, str]]:
    for path in sorted(package.folder.rglob("*")):
        if path.is_file():
            text = re.sub(
                r"@(\w+)@", lambda match: package.values[match[1]], path.read_text(encoding="utf-8")
            )
            yield path.relative_to(package.folder).as_posix().removesuffix(".in"), text
