"""What many programs' reports add up to."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import Any

from gridcoach.core.files import shown_name
from gridcoach.core.i18n import _
from gridcoach.core.puzzle import Puzzle
from gridcoach.core.rule import Rule
from gridcoach.core.text import printable
from gridcoach.judge.report import Report
from gridcoach.render.account import Account

_COMMONEST = 3


@dataclass(frozen=True)
class Outcome:
    """A file's report, or else why it was skipped."""

    path: str
    report: Report | None = None
    skipped: str = ""

    @property
    def puzzle(self) -> str:
        return self.report.puzzle.name or self.report.puzzle.short_title if self.report else ""

    @property
    def cause(self) -> str:
        """In a few words: the broken rules and the line, or else what the verdict means."""
        report = self.report
        if report is None:
            return printable(self.skipped).replace("\n", " ")
        if not report.has_failed and (basis := Account(report).basis):
            return " ".join(filter(None, (report.untried, *basis)))
        words = ", ".join(_(rule.name) for rule in report.broken_rules) or Account(report).verdict_name
        words = _("Fails only with several cases") if report.carry_over else words
        if (mark := report.found.main) and mark.is_sure:
            words = _("{cause}, line {line}").format(cause=words, line=mark.line)
        if twin := report.may_solve:
            words = _("{cause}; perhaps for Codetree's {twin}").format(cause=words, twin=twin.korean_title)
        return words


@dataclass(frozen=True)
class Summary:
    verdicts: Sequence[tuple[str, int]]
    skipped: int
    broken_rules: Sequence[tuple[Puzzle[Any], Rule, int]]
    """The commonest, each with the number of programs that break it."""

    @property
    def sentences(self) -> list[str]:
        counts = [f"{verdict} {count}" for verdict, count in self.verdicts]
        counts += [_("skipped {count}").format(count=self.skipped)] if self.skipped else []
        files = sum(count for _verdict, count in self.verdicts) + self.skipped
        sentences = [_("Files: {files}. In all: {counts}.").format(files=files, counts=", ".join(counts))]
        if self.broken_rules:
            rules = [
                f"{_(rule.name)} [{puzzle.name} {rule.id}] {count}"
                for puzzle, rule, count in self.broken_rules
            ]
            sentences.append(_("The commonest broken rules: {rules}.").format(rules="; ".join(rules)))
        return sentences


def summary(outcomes: Sequence[Outcome]) -> Summary:
    reports = [outcome.report for outcome in outcomes if outcome.report]
    verdicts = Counter(report.verdict for report in reports).most_common()
    broken = Counter((report.puzzle, rule) for report in reports for rule in report.broken_rules)
    return Summary(
        sorted(verdicts, key=lambda pair: pair[0] != "AC"),
        len(outcomes) - len(reports),
        [(puzzle, rule, count) for (puzzle, rule), count in broken.most_common(_COMMONEST)],
    )


def short_paths(outcomes: Sequence[Outcome]) -> list[str]:
    """Safe to show, and without the folders that all of them share."""
    paths = [Path(outcome.path).parts for outcome in outcomes]
    shared = len(
        list(
            takewhile(lambda names: len(set(names)) == 1, zip(*(parts[:-1] for parts in paths), strict=False))
        )
    )
    return [shown_name("/".join(parts[shared:])) for parts in paths]
