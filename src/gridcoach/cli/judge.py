"""`gridcoach judge` and `gridcoach hunt`."""

import os
import random
import sys
from argparse import Namespace
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from gridcoach.ask.conversation import Conversation
from gridcoach.ask.question import question
from gridcoach.cli.boards import read_board
from gridcoach.cli.commands import command_line
from gridcoach.cli.group_table import print_group
from gridcoach.cli.pictures import claim_output, save
from gridcoach.cli.reports import ReportPrinter
from gridcoach.cli.signals import stop_in_order_on_signals
from gridcoach.cli.stage import Stage
from gridcoach.cli.status import Status, complain, tell
from gridcoach.cli.status_line import StatusLine
from gridcoach.cli.streams import print_json
from gridcoach.cli.tasks import Task, own_flags, puzzle_and_paths, tasks_of
from gridcoach.core.cases import as_batch
from gridcoach.core.errors import GridcoachError, InputError
from gridcoach.core.files import STANDARD_INPUT, claim, read_bytes, same_file, shown_name
from gridcoach.core.i18n import _
from gridcoach.core.many_cases import ManyCases
from gridcoach.core.puzzle import Puzzle
from gridcoach.core.text import decode_source, printable
from gridcoach.judge.judge import Offer, Plan, judge
from gridcoach.judge.progress import Progress
from gridcoach.judge.report import Report
from gridcoach.own.folder import is_problem_folder
from gridcoach.own.materials import Materials, own_files
from gridcoach.own.stepping import can_be_stepped_through, steps_of
from gridcoach.own.unvouched import lacks_answers, usable, with_disagreement
from gridcoach.render.account import Account
from gridcoach.render.group import Outcome
from gridcoach.render.group_markdown import group_markdown
from gridcoach.render.group_page import group_page
from gridcoach.render.markup import Html
from gridcoach.render.report_data import report_data
from gridcoach.render.report_page import report_page
from gridcoach.render.report_picture import report_picture
from gridcoach.render.terminal import new_console
from gridcoach.trace.source.subject import unreadable


def run(options: Namespace) -> int:
    named, paths = puzzle_and_paths(options)
    is_group = len(paths) > 1 or any(map(os.path.isdir, paths))
    tasks = list(tasks_of(options, named, paths))
    _claim_files(options, tasks, is_group)
    offer = _offer(options, is_group)
    problems = dict.fromkeys(task.problem for task in tasks if task.problem)
    plans: dict[Puzzle[Any], tuple[Puzzle[Any], Plan]] = {
        puzzle: (ManyCases(puzzle) if options.cases else puzzle, _plan(options, puzzle))
        for puzzle in problems
        if isinstance(puzzle, Puzzle)
    }
    stop_in_order_on_signals()
    outcomes, status = [], Status.DONE
    told: set[str] = set()
    with Stage(_plan(options, None)) as stage:
        for number, task in enumerate(tasks, 1):
            outcome = Outcome(task.submission.name, skipped=task.skipped)
            is_printed = not (options.json or options.question) and (
                options.details or options.hint or not is_group
            )
            printer = ReportPrinter(new_console(), options.details, options.hint) if is_printed else None
            # The files come first: a reader such as `head` may close the pipe early.
            early = printer if sys.stdout.isatty() or not (options.save or options.output) else None
            try:
                if task.error:
                    raise task.error
                if problem := task.problem:
                    if task.submission.source:
                        read_bytes(task.submission.source)
                    if isinstance(problem, Puzzle):
                        puzzle, plan = plans[problem]
                    else:
                        puzzle, plan = stage.set(usable(problem))
                    label = f"[{number}/{len(tasks)}] " if is_group else ""
                    report = _judged(task, puzzle, replace(plan, offer=offer), options.ask, label, early)
                    outcome = Outcome(outcome.path, report)
                    if not is_group:
                        _save(options, report, partial(steps_of, report, task.submission, plan.reference))
                elif options.json:
                    tell(f"{shown_name(outcome.path)}: {outcome.skipped}")
            except GridcoachError as error:
                # One bad file must not cost a study group the rest of its table.
                if not isinstance(error, InputError) or str(error) not in told:
                    status = max(status, complain(error))
                told.add(str(error))
                outcome = Outcome(outcome.path, skipped=getattr(error, "message", str(error)))
            outcomes.append(outcome)
            if outcome.report:
                status = max(
                    status, Status.DONE if outcome.report.verdict in ("AC", "UNSURE") else Status.WRONG
                )
                _deliver(options, outcome.report, printer)
    if is_group:
        if options.output:
            write = group_markdown if options.output.lower().endswith(".md") else group_page
            save(options.output, write(outcomes), options.force)
        if not options.json:
            print_group(new_console(), outcomes, options.output)
    is_unsure = any(outcome.report and outcome.report.verdict == "UNSURE" for outcome in outcomes)
    return (status or (Status.UNDECIDED if is_unsure else Status.DONE)) if problems else Status.BAD_INPUT


def _claim_files(options: Namespace, tasks: list[Task], is_group: bool) -> None:
    if is_group and options.save:
        raise InputError(_("The option --save takes one program at a time."))
    if options.save and options.output and same_file(options.save, options.output):
        raise InputError(_("The options --save and -o need different files."))
    inputs = [name for task in tasks if task.problem for name in task.submission.files]
    for problem in {task.problem for task in tasks}:
        inputs += problem.files if isinstance(problem, Materials) else ()
    inputs += [*(getattr(options, "input", None) or ()), *filter(None, [options.repair])]
    # A folder's own files are kept even where flags stand in for them.
    folders = (Path(path).parent for path in (options.save, options.output) if path)
    inputs += [file for folder in folders if is_problem_folder(folder) for file in own_files(folder)]
    claim_output(options, inputs, (".html", ".md") if is_group else (".html", ".svg", ".md"))
    if options.save:
        claim(options.save, options.force, inputs)


def _offer(options: Namespace, is_group: bool) -> Offer | None:
    flags = [
        f"--{flag}" for flag in ("repair", "question", "ask") if getattr(options, flag) not in (None, False)
    ]
    if is_group and flags:
        raise InputError(_("The option {option} takes one program at a time.").format(option=flags[0]))
    if (path := options.repair) is None:
        return None
    if not path:
        raise InputError(_("The option {option} needs a path.").format(option="--repair"))
    if path == STANDARD_INPUT and sys.stdin and sys.stdin.isatty():
        keys = "Ctrl-Z, Enter" if os.name == "nt" else "Ctrl-D"
        tell(_("Paste the repair. Then press {keys} on a new line.").format(keys=keys))
    return Offer(decode_source(read_bytes(path)), path)


def _plan(options: Namespace, puzzle: Puzzle[Any] | None) -> Plan:
    """Without a puzzle, that which a learner's own problem adds its inputs to."""
    if options.name == "hunt":
        seed = random.randrange(1_000_000) if options.seed is None else options.seed
        return Plan(options.time_limit, hunt_seconds=options.seconds, seed=seed)
    boards = (
        [read_board(path, puzzle.name, options.cases)[1] for path in options.input or ()] if puzzle else []
    )
    if options.cases and options.time_limit:
        boards = [as_batch(board).under_one_limit() for board in boards]
    return Plan(options.time_limit, boards)


def _judged(
    task: Task, puzzle: Puzzle[Any], plan: Plan, asks: bool, label: str, early: ReportPrinter | None
) -> Report:
    with StatusLine(delay=0) as line:

        def tell_news(report: Report) -> None:
            if early:
                line.clear()
                early.news(report)

        def show(progress: Progress) -> None:
            line.show(f"{label}{progress}")

        def tell_sending(sentence: str) -> None:
            line.clear()
            tell(sentence)

        conversation = Conversation(tell_sending) if asks else None
        report = judge(puzzle, task.submission, replace(plan, adviser=conversation), show, tell_news)
        if isinstance(task.problem, Materials) and lacks_answers(task.problem):
            report = with_disagreement(report, task.submission, task.problem, plan.time_limit, show)
        return conversation.noted_in(report) if conversation else report


def _deliver(options: Namespace, report: Report, printer: ReportPrinter | None) -> None:
    asked = question(report) if options.question and Account(report).can_be_repaired else None
    if options.json:
        print_json(report_data(report) | ({"question": asked} if options.question else {}))
    elif options.question:
        _print_question(report, asked)
    elif printer:
        printer.finish(report, _next_command(options, report))


def _print_question(report: Report, asked: str | None) -> None:
    """It alone goes to standard output, so that it can be piped to the clipboard."""
    tell(Account(report).headline)
    if asked:
        print("\n".join(printable(line.expandtabs(4)) for line in asked.rstrip().split("\n")))
        tell(_("Paste that into a chat model. Then save its reply in a file, and give that to --repair."))
    else:
        tell(_("The program passes, so there is nothing to ask.") if not report.has_failed else unreadable())


def _save(options: Namespace, report: Report, steps: Callable[[], Html | None]) -> None:
    outputs = {options.save: report.counterexample and report.input_of(report.counterexample.sure.board)}
    if options.output:
        outputs[options.output] = _document(options.output.lower(), report, steps)
    for path, text in outputs.items():
        if path and text:
            save(path, text, options.force)
        elif path:
            tell(
                _("There is no failing input to show, so {file} was not written.").format(
                    file=shown_name(path)
                )
            )


def _document(name: str, report: Report, steps: Callable[[], Html | None]) -> str | None:
    if name.endswith(".md"):
        return group_markdown([Outcome(report.source, report)])
    return report_picture(report) if name.endswith(".svg") else report_page(report, steps())


def _next_command(options: Namespace, report: Report) -> str:
    """What to run after a failure: the page that steps through it, or else the same again after a fix."""
    words = [options.name, *filter(None, [report.puzzle.name])]
    words += [report.source] if report.source != options.command else []
    words += ["--command", options.command] if options.command else []
    words += own_flags(options)
    words += [word for path in options.companions or () for word in ("--with", path)]
    words += [f"--{flag}" for flag in ("cases", "pypy", "strict") if getattr(options, flag)]
    words += ["--time-limit", f"{options.time_limit:g}"] if options.time_limit else []
    words += ["--lang", options.lang] if options.lang else []
    if report.wants_cases:
        return _("To judge it with many cases, run: {command}").format(
            command=command_line(*words, "--cases")
        )
    if report.wants_one_case:
        command = command_line(*(word for word in words if word != "--cases"))
        return _("To judge it with one board in each run, run: {command}").format(command=command)
    # An input of --input needs a reference to answer it, and is taken to be legal.
    can_repeat = report.puzzle.rules or (report.reference and report.verdict != "UNSURE")
    if options.save and report.counterexample and can_repeat:
        again = command_line("judge", *words[1:], "--input", options.save)
        return _("After a fix, run: {command}").format(command=again)
    words += [word for path in getattr(options, "input", None) or () for word in ("--input", path)]
    words += (
        ["--seed", str(report.seed), "--seconds", f"{options.seconds:g}"] if report.seed is not None else []
    )
    if options.output or not (can_be_stepped_through(report) or report.steps):
        return _("After a fix, run: {command}").format(command=command_line(*words))
    words += ["--repair", options.repair] if options.repair not in (None, STANDARD_INPUT) else []
    names = (f"report{number or ''}.html" for number in range(10_000))
    unused = next(name for name in names if not os.path.lexists(name))
    return _("To step through it, run: {command}").format(command=command_line(*words, "-o", unused))
