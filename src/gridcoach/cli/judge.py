"""`gridcoach judge` and `gridcoach hunt`."""

import os
import random
import sys
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from gridcoach import catalog
from gridcoach.cli.boards import read_board
from gridcoach.cli.commands import command_line
from gridcoach.cli.group_table import print_group
from gridcoach.cli.pictures import claim_output, save
from gridcoach.cli.reports import ReportPrinter
from gridcoach.cli.signals import stop_in_order_on_signals
from gridcoach.cli.status import Status, complain, tell
from gridcoach.cli.status_line import StatusLine
from gridcoach.cli.streams import print_json
from gridcoach.core.errors import GridcoachError, InputError
from gridcoach.core.files import claim, read_bytes, same_file, shown_name
from gridcoach.core.i18n import _
from gridcoach.core.puzzle import Puzzle
from gridcoach.judge.group import Outcome, files_under, is_source
from gridcoach.judge.judge import Plan, judge
from gridcoach.judge.report import Report
from gridcoach.render.group_markdown import group_markdown
from gridcoach.render.group_page import group_page
from gridcoach.render.report_page import report_page
from gridcoach.render.svg import picture
from gridcoach.render.terminal import new_console
from gridcoach.run.other_languages import advice_on_language
from gridcoach.run.submission import Submission


@dataclass(frozen=True)
class _Task:
    submission: Submission
    puzzle: Puzzle[Any] | None
    skipped: str = ""


def run(options: Namespace) -> int:
    named, paths = _puzzle_and_paths(options)
    is_group = len(paths) > 1 or any(map(os.path.isdir, paths))
    tasks = list(_tasks(options, named, paths))
    _claim_files(options, tasks, is_group)
    plans = {
        puzzle: _plan(options, puzzle) for puzzle in dict.fromkeys(task.puzzle for task in tasks) if puzzle
    }
    stop_in_order_on_signals()
    outcomes, status = [], Status.DONE
    for number, task in enumerate(tasks, 1):
        outcome = Outcome(task.submission.name, skipped=task.skipped)
        is_printed = not options.json and (options.details or options.hint or not is_group)
        printer = ReportPrinter(new_console(), options.details, options.hint) if is_printed else None
        # The files come first: a reader such as `head` may close the pipe early.
        early = printer if sys.stdout.isatty() or not (options.save or options.output) else None
        if task.puzzle:
            try:
                label = f"[{number}/{len(tasks)}] " if is_group else ""
                report = _judged(task.submission, task.puzzle, plans[task.puzzle], label, early)
                outcome = Outcome(outcome.path, report)
            except GridcoachError as error:
                # One bad file must not cost a study group the rest of its table.
                status = max(status, complain(error))
                outcome = Outcome(outcome.path, skipped=getattr(error, "message", str(error)))
        elif options.json:
            tell(f"{shown_name(outcome.path)}: {outcome.skipped}")
        outcomes.append(outcome)
        if outcome.report:
            status = max(status, Status.DONE if outcome.report.verdict == "AC" else Status.WRONG)
            _deliver(options, outcome.report, is_group, printer)
    if is_group:
        if options.output:
            write = group_markdown if options.output.lower().endswith(".md") else group_page
            save(options.output, write(outcomes), options.force)
        if not options.json:
            print_group(new_console(), outcomes)
    return status if plans else Status.BAD_INPUT


def _puzzle_and_paths(options: Namespace) -> tuple[Puzzle[Any] | None, list[str]]:
    """The first word is a puzzle or a path. Where it is both, it is a path only if nothing follows it."""
    first, rest = options.puzzle, options.sources
    if os.path.exists(first) and not (catalog.find(first) and (rest or options.command)):
        return None, [first, *rest]
    if not catalog.find(first) and ("." in first or "/" in first or os.sep in first):
        read_bytes(first)
    puzzle = catalog.by_name(first)
    if not rest and not options.command:
        raise InputError(_("Name a program's source file, or give --command."))
    return puzzle, rest


def _tasks(options: Namespace, named: Puzzle[Any] | None, paths: list[str]) -> Iterator[_Task]:
    def submission(source: str | None) -> Submission:
        return Submission(source, options.command, options.pypy, options.strict)

    def task(source: str) -> _Task:
        puzzle = named or catalog.puzzle_in_path(source)
        return _Task(submission(source), puzzle, "" if puzzle else catalog.why_no_puzzle(source))

    if not paths:
        yield _Task(submission(None), named)
    for path in paths:
        if os.path.isdir(path):
            files = list(files_under(path))
            if not any(map(is_source, files)):
                for file in files:
                    if advice := advice_on_language(file):
                        raise InputError(advice, source=shown_name(str(file)))
                raise InputError(
                    _("This folder holds no C, C++, Java or Python source."), source=shown_name(path)
                )
            for file in files:
                yield (
                    task(str(file))
                    if is_source(file)
                    else _Task(submission(str(file)), None, advice_on_language(file) or _("It is no source."))
                )
        elif not (found := task(path)).puzzle and len(paths) == 1:
            request = _("Name the puzzle that it solves, as in: {command}")
            request = request.format(command=command_line(options.name, "PUZZLE", path))
            advice = None if options.command else advice_on_language(path)
            message = " ".join(filter(None, (advice, found.skipped, request)))
            raise InputError(message, source=shown_name(path))
        else:
            yield found


def _claim_files(options: Namespace, tasks: list[_Task], is_group: bool) -> None:
    if is_group and options.save:
        raise InputError(_("The option --save takes one program at a time."))
    if options.save and options.output and same_file(options.save, options.output):
        raise InputError(_("The options --save and -o need different files."))
    inputs = [name for task in tasks if task.puzzle for name in task.submission.files]
    inputs += getattr(options, "input", None) or ()
    claim_output(options, inputs, (".html", ".md") if is_group else (".html", ".svg", ".md"))
    if options.save:
        claim(options.save, options.force, inputs)


def _plan(options: Namespace, puzzle: Puzzle[Any]) -> Plan:
    if options.name == "hunt":
        seed = random.randrange(1_000_000) if options.seed is None else options.seed
        return Plan(options.time_limit, hunt_seconds=options.seconds, seed=seed)
    return Plan(options.time_limit, [read_board(path, puzzle.name)[1] for path in options.input or ()])


def _judged(
    submission: Submission, puzzle: Puzzle[Any], plan: Plan, label: str, early: ReportPrinter | None
) -> Report:
    if submission.source:
        read_bytes(submission.source)
    with StatusLine(delay=0) as line:

        def tell_news(report: Report) -> None:
            if early:
                line.clear()
                early.news(report)

        return judge(puzzle, submission, plan, lambda progress: line.show(f"{label}{progress}"), tell_news)


def _deliver(options: Namespace, report: Report, is_group: bool, printer: ReportPrinter | None) -> None:
    if not is_group:
        _save(options, report)
    if options.json:
        print_json(report.as_json())
    elif printer:
        printer.finish(report, _next_command(options, report))


def _save(options: Namespace, report: Report) -> None:
    outputs = {options.save: report.counterexample and str(report.counterexample.board)}
    if options.output:
        outputs[options.output] = _document(options.output.lower(), report)
    for path, text in outputs.items():
        if path and text:
            save(path, text, options.force)
        elif path:
            tell(
                _("There is no failing board to show, so {file} was not written.").format(
                    file=shown_name(path)
                )
            )


def _document(name: str, report: Report) -> str | None:
    if name.endswith(".md"):
        return group_markdown([Outcome(report.source, report)])
    if not name.endswith(".svg"):
        return report_page(report)
    lead = [
        report.headline,
        report.reason,
        *(_(each.behaviour) for each in report.misreadings),
        *report.notes,
    ]
    return picture(report.story, lead) if report.story else None


def _next_command(options: Namespace, report: Report) -> str:
    """What to run after a failure: the page that steps through it, or else the same again after a fix."""
    words = [options.name, report.puzzle.name]
    words += [report.source] if report.source != options.command else []
    words += ["--command", options.command] if options.command else []
    words += [f"--{flag}" for flag in ("pypy", "strict") if getattr(options, flag)]
    words += ["--time-limit", f"{options.time_limit:g}"] if options.time_limit else []
    words += ["--lang", options.lang] if options.lang else []
    if options.save and report.counterexample:
        again = command_line("judge", *words[1:], "--input", options.save)
        return _("After a fix, run: {command}").format(command=again)
    words += [word for path in getattr(options, "input", None) or () for word in ("--input", path)]
    words += (
        ["--seed", str(report.seed), "--seconds", f"{options.seconds:g}"] if report.seed is not None else []
    )
    if options.output or not report.counterexample:
        return _("After a fix, run: {command}").format(command=command_line(*words))
    names = (f"report{number or ''}.html" for number in range(10_000))
    unused = next(name for name in names if not os.path.lexists(name))
    return _("To step through it, run: {command}").format(command=command_line(*words, "-o", unused))
