"""`gridcoach judge` and `gridcoach hunt`."""

import random
import signal
from argparse import Namespace
from typing import NoReturn

from gridcoach import catalog
from gridcoach.cli import reports
from gridcoach.cli.boards import read_board
from gridcoach.cli.pictures import claim_picture, save_picture
from gridcoach.cli.progress import Progress
from gridcoach.cli.status import Status, complain, tell
from gridcoach.cli.streams import print_json
from gridcoach.coach.judge import Plan, judge
from gridcoach.coach.report import Report
from gridcoach.core.errors import GridcoachError, InputError
from gridcoach.core.files import claim, read_bytes, shown_name, write_atomically
from gridcoach.core.i18n import _
from gridcoach.render.terminal import new_console
from gridcoach.run.submission import Submission


def run(options: Namespace) -> int:
    puzzle, plan = catalog.by_name(options.puzzle), _plan(options)
    submissions = [
        Submission(source, options.command, options.pypy, options.strict) for source in _sources(options)
    ]
    _stop_in_order_on_signals()
    console, done, status = new_console(), [], Status.DONE
    for submission in submissions:
        try:
            if submission.source:
                read_bytes(submission.source)
            with Progress(delay=0) as progress:
                progress.show(_("Building"))
                report = judge(puzzle, submission, plan, progress.show)
        except GridcoachError as error:
            # One bad file must not cost a study group the rest of its table.
            status = max(status, complain(error))
            continue
        done.append(report)
        status = max(status, Status.DONE if report.verdict == "AC" else Status.WRONG)
        try:
            if options.json:
                print_json(report.as_json())
            else:
                reports.print_report(console, report, with_story=len(submissions) == 1)
        finally:
            # A reader such as `head` may close the pipe early. The files are still wanted.
            _save(options, report)
    if len(submissions) > 1 and done and not options.json:
        reports.print_summary(console, done)
    return status


def _plan(options: Namespace) -> Plan:
    if options.name == "hunt":
        seed = random.randrange(1_000_000) if options.seed is None else options.seed
        return Plan(options.time_limit, hunt_seconds=options.seconds, seed=seed)
    return Plan(
        options.time_limit, read_board(options.input[-1], options.puzzle)[1] if options.input else None
    )


def _sources(options: Namespace) -> list[str | None]:
    if not options.sources and not options.command:
        raise InputError(_("Name a program's source file, or give --command."))
    if len(options.sources) > 1 and (options.save or options.output):
        raise InputError(_("The options --save and -o take one program at a time."))
    if options.save and options.save == options.output:
        raise InputError(_("The options --save and -o need different files."))
    inputs = [*options.sources, *(getattr(options, "input", None) or ())]
    claim_picture(options, inputs)
    if options.save:
        claim(options.save, options.force, inputs)
    return options.sources or [None]


def _stop_in_order_on_signals() -> None:
    """A closed terminal or a `kill` then cleans up just as Ctrl-C does."""

    def interrupt(number: int, frame: object) -> NoReturn:
        raise KeyboardInterrupt

    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), interrupt)


def _save(options: Namespace, report: Report) -> None:
    if options.save and report.counterexample:
        write_atomically(options.save, str(report.counterexample.board), options.force)
        tell(_("Wrote {file}.").format(file=shown_name(options.save)))
    if options.output and report.story:
        lead = [reports.headline(report), report.reason, *reports.diagnosis(report), *report.notes]
        save_picture(options, report.story, lead, reports.listings(report))
    for path, written in ((options.save, report.counterexample), (options.output, report.story)):
        if path and not written:
            tell(
                _("There is no failing board to show, so {file} was not written.").format(
                    file=shown_name(path)
                )
            )
