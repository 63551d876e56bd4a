"""Name the first command whose output is wrong, by running the program on beginnings of the list."""

from bisect import bisect_left
from dataclasses import replace
from functools import cache
from itertools import takewhile

from gridcoach.core.commands import CommandList, InputLine
from gridcoach.core.deadline import Deadline
from gridcoach.core.i18n import _
from gridcoach.core.text import decode_output, quoted
from gridcoach.judge.report import Counterexample, Report
from gridcoach.judge.tester import Tester


def with_the_command(tester: Tester, report: Report) -> Report:
    if not report.counterexample or tester.puzzle.has_checker:
        return report
    found = _named(tester, report, report.counterexample)
    found = replace(found, original=found.original and _named(tester, report, found.original))
    if not (command := found.command):
        return replace(report, counterexample=found)
    message = _("The first wrong output is that of the command {command}, at line {line} of the input.")
    sentence = message.format(command=quoted(command.text), line=command.number)
    return replace(report, counterexample=found, reason=f"{report.reason} {sentence}")


def _named(tester: Tester, report: Report, found: Counterexample) -> Counterexample:
    commands = tester.puzzle.commands_in(found.board) if found.verdict == "WA" else None
    if not (commands and (command := _first_wrong(tester, found, commands))):
        return found
    # In the exam's form, a count of cases stands above.
    above = report.input_of(found.board).partition(str(found.board))[0].count("\n")
    return replace(found, command=command._replace(number=command.number + above))


def _first_wrong(tester: Tester, found: Counterexample, commands: CommandList) -> InputLine | None:
    """None unless the program prints as it goes, so that a beginning gives a beginning of its output."""
    puzzle, total = tester.puzzle, len(commands.commands)
    limits, answer = (
        puzzle.limits_on(found.board, tester.limits),
        str(puzzle.solve(found.board, Deadline())).split(),
    )

    @cache
    def printed(count: int) -> str | None:
        tester.tracker.report()
        run = tester.program.workers[0].run(commands.up_to(count).encode(), limits, warm=True)
        return None if run.code or run.excess else decode_output(run.output)

    @cache
    def is_right(count: int) -> bool:
        if (output := printed(count)) is None:
            return False
        words, known = output.split(), puzzle.answer_to(commands.up_to(count))
        return words == answer[: len(words)] and (known is None or len(known.split()) == len(words))

    if (whole := printed(total)) is None or not _first_differs_at(whole, answer, found.wrong_line):
        return None
    count = bisect_left(range(1, total + 1), True, key=lambda count: not is_right(count)) + 1
    if not 1 < count <= total or (output := printed(count)) is None:
        return None
    is_a_beginning = output.split() == whole.split()[: len(output.split())]
    return commands.commands[count - 1] if is_a_beginning else None


def _first_differs_at(output: str, answer: list[str], line: int | None) -> bool:
    """A fraction that is near enough may differ before the wrong line."""
    alike = sum(
        1 for _pair in takewhile(lambda pair: pair[0] == pair[1], zip(output.split(), answer, strict=False))
    )
    return line is not None and len(" ".join(output.split("\n")[: line - 1]).split()) <= alike
