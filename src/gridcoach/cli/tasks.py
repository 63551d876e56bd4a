"""Which programs the words of `judge` or `hunt` name, and the puzzle or problem of each."""

import os
from argparse import Namespace
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from gridcoach import catalog
from gridcoach.cli.commands import command_line
from gridcoach.core.built_in import BuiltIn
from gridcoach.core.errors import InputError
from gridcoach.core.files import read_bytes, same_file, shown_name
from gridcoach.core.i18n import _
from gridcoach.judge.group import files_under, is_source
from gridcoach.own.folder import problem_folder_of, read_folder
from gridcoach.own.materials import FILE_NAME, Materials
from gridcoach.own.unvouched import usable
from gridcoach.run.other_languages import advice_on_language
from gridcoach.run.submission import Submission

OWN_FLAGS = ("tests", "against", "format", "sample", "generator", "checker")


@dataclass(frozen=True)
class Task:
    submission: Submission
    problem: BuiltIn[Any] | Materials | None
    skipped: str = ""
    error: InputError | None = None
    """What is wrong with the problem folder that it lies in."""


def own_flags(options: Namespace) -> list[str]:
    """As they were given, each before its value."""
    return [
        word
        for flag in OWN_FLAGS
        if (path := getattr(options, flag)) is not None
        for word in (f"--{flag}", path)
    ]


def puzzle_and_paths(options: Namespace) -> tuple[BuiltIn[Any] | None, list[str]]:
    """The first word is a puzzle or a path. Where it is both, it is a path only if nothing follows it."""
    first, rest, flags = options.puzzle, options.sources, own_flags(options)
    for flag, path in zip(flags[::2], flags[1::2], strict=True):
        if not path:
            raise InputError(_("The option {option} needs a path.").format(option=flag))
    if os.path.exists(first) and not (catalog.find(first) and (rest or options.command)):
        return None, [first, *rest]
    if not catalog.find(first) and (flags or "." in first or "/" in first or os.sep in first):
        read_bytes(first)
    puzzle = catalog.by_name(first)
    if flags:
        message = _("The option {option} is for a problem of your own. Leave out the puzzle {name}.")
        raise InputError(message.format(option=flags[0], name=puzzle.name))
    if not rest and not options.command:
        raise InputError(_("Name a program's source file, or give --command."))
    return puzzle, rest


def tasks_of(options: Namespace, named: BuiltIn[Any] | None, paths: list[str]) -> Iterator[Task]:
    if not paths:
        yield Task(_submission(options, None), named)
    for path in paths:
        if os.path.isdir(path):
            yield from _in_folder(options, named, path)
            continue
        task = _task(options, named, path, os.curdir)
        if task.problem or len(paths) > 1:
            yield task
        elif task.error:
            raise task.error
        elif task.skipped == _part_of_the_problem():
            raise InputError(task.skipped, source=shown_name(path))
        else:
            request = _("Name the puzzle that it solves, as in: {command}")
            request = request.format(command=command_line(options.name, "PUZZLE", path))
            other = _("For any other problem, give --tests or --against.")
            advice = None if options.command else advice_on_language(path)
            raise InputError(
                " ".join(filter(None, (advice, task.skipped, other, request))), source=shown_name(path)
            )


def _in_folder(options: Namespace, named: BuiltIn[Any] | None, path: str) -> Iterator[Task]:
    files = list(files_under(path))
    if not any(map(is_source, files)):
        for file in files:
            if advice := advice_on_language(file):
                raise InputError(advice, source=shown_name(str(file)))
        raise InputError(_("This folder holds no C, C++, Java or Python source."), source=shown_name(path))
    for file in files:
        if is_source(file):
            yield _task(options, named, str(file), path)
        elif advice := advice_on_language(file):
            yield Task(_submission(options, str(file)), None, advice)
        # A problem's tests would bury its few programs in the table.
        elif named or not (own_flags(options) or problem_folder_of(file, path)):
            yield Task(_submission(options, str(file)), None, _("It is no source."))


def _submission(options: Namespace, source: str | None) -> Submission:
    return Submission(source, options.command, options.pypy, options.strict)


def _with_companions(submission: Submission, companions: Sequence[str], is_required: bool) -> Submission:
    """A group or a folder may have a driver for each language."""
    taken = tuple(filter(submission.takes, companions)) if companions else ()
    if is_required and not taken:
        message = _("The option --with needs a source in the program's own language: C, C++, Java or Python.")
        raise InputError(message, source=shown_name(submission.name))
    return replace(submission, companions=taken)


def _task(options: Namespace, named: BuiltIn[Any] | None, source: str, top: str) -> Task:
    submission = _submission(options, source)
    is_flagged = options.tests or options.against
    folder = None if named or is_flagged else problem_folder_of(source, top)
    companions = options.companions or ()
    try:
        materials = _materials(options, folder) if folder or own_flags(options) else None
        if any(same_file(source, part) for part in (materials.programs if materials else companions)):
            return Task(submission, None, _part_of_the_problem())
        submission = _with_companions(
            submission, materials.companions if materials else companions, bool(companions)
        )
    except InputError as error:
        return Task(submission, None, error.message, error)
    if materials:
        is_alone = source == options.puzzle and not options.sources
        return Task(submission, replace(materials, source=source) if is_alone else materials)
    puzzle = named or catalog.puzzle_in_path(source)
    return Task(submission, puzzle, "" if puzzle else catalog.why_no_puzzle(source))


def _materials(options: Namespace, folder: Path | None) -> Materials:
    """A flag for new inputs takes the place of whatever the folder names for them."""
    if folder:
        materials = read_folder(folder)
    else:
        materials = Materials(
            options.tests, Submission(options.against, pypy=options.pypy) if options.against else None
        )
    if options.format or options.sample or options.generator:
        materials = replace(
            materials,
            format=options.format,
            sample=options.sample,
            generator=options.generator,
            is_guess=False,
        )
    materials = replace(materials, inputs=tuple(getattr(options, "input", None) or ()))
    materials = replace(materials, cases=materials.cases or options.cases)
    materials = replace(
        materials,
        checker=options.checker or materials.checker,
        companions=tuple(options.companions or materials.companions),
    )
    # A repair can stand beside the program where no reference does.
    has_repair = options.name == "judge" and (options.repair or options.ask or options.question)
    if lack := (usable(materials) if has_repair else materials).lack:
        if folder:
            raise InputError(lack, source=shown_name(str(folder / FILE_NAME)))
        advice = (
            _("Name it with --against.")
            if not options.against
            else _("The options are --tests, --input, --sample, --format and --generator.")
        )
        raise InputError(f"{lack} {advice}" if not (options.format and options.generator) else lack)
    return materials


def _part_of_the_problem() -> str:
    return _("It is the problem's reference, or another of its parts, so it is not judged.")
