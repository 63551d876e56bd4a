"""A report in words, the same for the terminal, the pages, the picture, a group's table and the JSON."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from gridcoach.core.files import shown_name
from gridcoach.core.i18n import N_, _
from gridcoach.core.scene import Story
from gridcoach.judge.report import Counterexample, Report
from gridcoach.locate.findings import Difference, Remark
from gridcoach.render.evidence import reason_for
from gridcoach.render.origins import counted, passed
from gridcoach.render.sightings import picture_of, sentences_on
from gridcoach.trace.source.subject import unreadable

_REMARKS: dict[Remark, str] = {
    "no edits": N_(
        "No edit could be tried: a copy of the program does not build, or does not fail as it does."
    ),
    "too large": N_(
        "This input is too large to try edits on, or to trace. With a format, it would be made smaller."
    ),
    "deep recursion": N_(
        "The recursion does end: with a higher limit, the program finishes this input. "
        "Call sys.setrecursionlimit(10**5) first, or use a queue in place of the recursion."
    ),
    "no reset": N_(
        "No variable was found whose reset mends it. Look for something that the case before leaves behind, "
        "for input that it leaves unread, and for a return or exit inside the loop."
    ),
    "not timed": N_("Its lines could not be timed: a watched copy does not run as it does."),
}
# Two lines of a terminal.
_MOST_COLUMNS = 160
_MOST_INPUT_LINES = 40


def verdict_name(verdict: str) -> str:
    return {
        "AC": _("Accepted"),
        "WA": _("Wrong answer"),
        "TLE": _("Time limit exceeded"),
        "MLE": _("Memory limit exceeded"),
        "OLE": _("Output limit exceeded"),
        "RE": _("Runtime error"),
        "CE": _("Compile error"),
        "UNSURE": _("Not decided"),
    }[verdict]


@dataclass(frozen=True)
class Account:
    report: Report

    @property
    def headline(self) -> str:
        report = self.report
        verdict = f"{shown_name(report.source)}: {report.verdict} ({self.verdict_name})"
        return f"{verdict}. {report.untried}" if report.untried else verdict

    @property
    def verdict_name(self) -> str:
        if self.report.verdict != "UNSURE":
            return verdict_name(self.report.verdict)
        return _("Check that this input is legal") if self.report.has_failed else _("Nothing failed")

    @property
    def figures(self) -> str:
        report, limits = self.report, self.report.limits
        message = _(
            "Inputs: {cases:,}. Slowest: {seconds:.2f} s of {time_limit:g} s. Memory: "
            "{megabytes:.0f} MB of {memory_limit} MB."
        )
        measured = {"cases": report.cases, "seconds": report.seconds, "megabytes": report.megabytes}
        return message.format(**measured, time_limit=limits.seconds, memory_limit=limits.megabytes)

    @property
    def basis(self) -> list[str]:
        """For a learner's own problem, what the verdict rests on."""
        report, puzzle = self.report, self.report.puzzle
        if puzzle.rules or report.verdict == "CE":
            return []
        if not (found := report.counterexample):
            message = (
                _("No difference was found. Inputs tried: {inputs}.")
                if not puzzle.tries_limits_alone
                else _("It ended within the limits on every input: {inputs}.")
            )
            return [message.format(inputs=counted(report.origins))]
        sentences = [puzzle.provenance(found.board)]
        if found.verdict in ("TLE", "MLE"):
            message = _("The limits were {seconds:g} s and {megabytes} MB. The problem's own may differ.")
            sentences.append(message.format(seconds=report.limits.seconds, megabytes=report.limits.megabytes))
        if self.is_undecided:
            return list(filter(None, sentences))
        if found.verdict == "WA" and not puzzle.has_checker:
            sentences.append(_("It was compared with one answer. If several are right, give a checker."))
        if report.reference and not puzzle.has_checker and (self.departure or found.verdict == "WA"):
            sentences.append(_("Where the two programs differ, the reference may be the wrong one."))
        return list(filter(None, sentences))

    @property
    def causes(self) -> list[str]:
        """The broken rules, the first with its text."""
        rules = self.report.broken_rules
        names = [f"{_(rule.name)} [{rule.id}]" for rule in rules]
        first = [_("Broken rule: {rule}.").format(rule=names[0]) + f" {_(rules[0].text)}"] if rules else []
        return [*first, _("Also broken: {rules}.").format(rules=", ".join(names[1:]))] if names[1:] else first

    @property
    def misreadings(self) -> list[str]:
        return [f"[{each.id}] {_(each.behaviour)}" for each in self.report.misreadings]

    @property
    def sighting(self) -> str:
        """What was seen to go wrong while the program ran, if anything was."""
        report = self.report
        return " ".join(
            filter(None, (report.carry_over, report.growth, *sentences_on(report.puzzle, report.found)))
        )

    @property
    def suspects(self) -> str:
        """A sentence for when the stage is known, and the rule is not."""
        rules = () if self.report.broken_rules else self.report.found.blame.suspects
        message = _("What was seen does not tell these rules apart: {rules}.")
        return message.format(rules=", ".join(_(rule.name) for rule in rules)) if len(rules) > 1 else ""

    @property
    def departure(self) -> Difference | None:
        """The first difference from a reference."""
        seen = self.report.found.sighting
        return seen if isinstance(seen, Difference) and seen.other_is == "reference" else None

    @property
    def notes(self) -> list[str]:
        report, found = self.report, self.report.found
        harmless = (
            " " + _("It did no harm here, but it may with another compiler.")
            if report.verdict == "AC" and not report.puzzle.tries_limits_alone
            else ""
        )
        notes = [*report.notes, *(reason_for(each) + harmless for each in found.asides)]
        notes += [unreadable() if each == "unreadable" else _(_REMARKS[each]) for each in found.remarks]
        if (
            report.findings
            and report.no_misreading_fits
            and not (found.marks or found.sighting or report.broken_rules)
        ):
            notes.append(_("No known misreading fits how this program behaves."))
        if (
            report.findings
            and self.is_traceable
            and report.verdict in ("WA", "UNSURE")
            and not (found.marks or report.carry_over or self.is_undecided)
        ):
            notes.append(
                _("No line could be shown to be at fault. A trace shows what the program does on this input.")
            )
        return notes

    @property
    def is_traceable(self) -> bool:
        report = self.report
        return bool(report.counterexample and report.language != "JavaScript" and report.text) and not {
            "unreadable",
            "too large",
        } & set(report.found.remarks)

    @property
    def claim(self) -> str:
        """Of the repair, if there is one."""
        repair, attempt = self.report.found.repair, self.report.attempt
        if not repair:
            return ""
        if not (attempt and attempt.needed):
            return _("One small change passes {inputs}.").format(
                inputs=passed(repair.inputs, self.report.puzzle)
            )
        if attempt.needed < attempt.changes:
            message = _("Cut down to {needed} of its {changes} changes, it passes too.")
        else:
            message = (
                _("It has one change.")
                if attempt.changes == 1
                else _("Each of its {changes} changes is needed.")
            )
        return message.format(needed=attempt.needed, changes=attempt.changes)

    @property
    def attempt(self) -> str:
        """What came of a repair from elsewhere, if one was run."""
        report = self.report
        if not (attempt := report.attempt):
            return ""
        repair, verdict = attempt.report, attempt.report.verdict
        if attempt.passes:
            sentences = [
                _("The repair passes {inputs}.").format(inputs=passed(repair.origins, repair.puzzle))
            ]
            sentences += [] if not report.has_failed or attempt.compared else [repair.untried]
        elif verdict == "UNSURE":
            sentences = [
                _("The repair is not proven: it fails on an input that may not be legal."),
                repair.reason,
            ]
        else:
            message = _("The repair fails: {verdict} ({name}).")
            sentences = [message.format(verdict=verdict, name=verdict_name(verdict)), repair.reason]
        if self.is_undecided:
            sentences.append(_("So does the program, but on this input the two differ. Either may be wrong."))
        elif attempt.passes and not report.has_failed:
            sentences.append(_("So does the program."))
        elif attempt.passes and not attempt.needed:
            sentences.append(_("It could not be cut down to a few changes of the program."))
        if attempt.compared and not attempt.disagreement:
            message = _(
                "With no reference, neither is known to be right. The two agree on other inputs: {inputs}."
            )
            sentences.append(message.format(inputs=counted(attempt.compared)))
        return " ".join(filter(None, sentences))

    @property
    def is_undecided(self) -> bool:
        """Whether the program and its repair both pass the tests, and differ where no answer is known."""
        attempt = self.report.attempt
        return bool(attempt and attempt.disagreement and attempt.disagreement is self.report.counterexample)

    @property
    def output_titles(self) -> tuple[str, str]:
        return (
            (_("The repair prints"), _("Your program prints"))
            if self.is_undecided
            else (_("Expected"), _("Got"))
        )

    def repair_listings(self, most: int) -> Iterator[list[tuple[str, str]]]:
        """The inputs that a repair has brought up, each with its outputs, under their titles."""
        if not (attempt := self.report.attempt):
            return
        repair = attempt.report

        def listings(found: Counterexample, *titles: str) -> list[tuple[str, str]]:
            outputs = (
                clipped(each, most, wanted=found.wrong_line or 0) for each in (found.expected, found.got)
            )
            return list(
                zip(
                    titles, [clipped(repair.input_of(found.board), _MOST_INPUT_LINES), *outputs], strict=False
                )
            )

        if found := repair.counterexample:
            yield listings(
                found, _("An input that the repair fails on"), _("Expected"), _("The repair prints")
            )
        if repair.errors.strip():
            yield [
                (_("The repair's error output"), clipped(repair.errors, most, keeps_end=found is not None))
            ]
        for number, example in enumerate(attempt.examples, 2):
            yield listings(example, _("Input {number}").format(number=number), _("Expected"))
        if attempt.disagreement and not self.is_undecided:
            title = _("UNSURE: a small input on which the two differ, and either may be wrong")
            yield listings(attempt.disagreement, title, _("The repair prints"), _("Your program prints"))

    @property
    def can_be_repaired(self) -> bool:
        report = self.report
        is_readable = (
            report.text and report.language != "JavaScript" and "unreadable" not in report.found.remarks
        )
        return bool(is_readable and report.has_failed)

    @cached_property
    def picture(self) -> Story | None:
        """The program's own state beside the right one."""
        return picture_of(self.report.puzzle, self.report.found.sighting)

    @property
    def story(self) -> Story | None:
        """All of the report's pictures, the right steps last."""
        stories = [each for each in (self.picture, self.report.contrast, self.report.steps) if each]
        chapters = [chapter for story in stories for chapter in story.chapters]
        return replace(stories[0], chapters=chapters) if stories else None

    def excerpt(self, output: str, most: int, keeps_end: bool = False) -> str:
        """About so many lines of an output, among which is the first wrong one."""
        found = self.report.counterexample
        return clipped(output, most, keeps_end, (found and found.wrong_line) or 0)


def clipped(text: str, most: int, keeps_end: bool = False, wanted: int = 0) -> str:
    lines = [
        line if len(line) <= _MOST_COLUMNS else f"{line[:_MOST_COLUMNS]}..."
        for line in text.rstrip().split("\n")
    ]
    half = most // 2
    if len(lines) > most + 1 and half < wanted <= len(lines) + 1:
        first, end = wanted - half, wanted + half
        skipped = _("(lines 1 to {last} are left out)").format(last=first)
        return "\n".join([skipped, *lines[first:end], *(["..."] if lines[end:] else [])])
    if len(lines) > most + 1:
        lines = [*lines[:half], "...", *lines[-half:]] if keeps_end else [*lines[:most], "..."]
    return "\n".join(lines)
