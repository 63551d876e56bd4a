"""A report as JSON. docs/json.md describes the keys."""

from gridcoach.core.i18n import _
from gridcoach.judge.report import Attempt, Counterexample, Report
from gridcoach.locate.findings import Difference, Findings, Held, WrongEnding, WrongStep
from gridcoach.render.account import Account
from gridcoach.render.evidence import reason_for


def report_data(report: Report) -> dict[str, object]:
    account, found = Account(report), report.found
    place = account.sighting or (reason_for(found.main) if found.main else "")
    said = (report.reason or report.untried, place, *account.basis, account.attempt, *account.notes)
    notes = list(filter(None, said))
    # The terminal gives the whole command for this, and the page a button.
    if report.wants_cases:
        notes[-1] += " " + _("Add --cases to judge it with many cases.")
    elif report.wants_one_case:
        notes[-1] += " " + _("Judge it without --cases.")
    return {
        "source": report.source,
        "puzzle": report.puzzle.name or None,
        "language": report.language,
        "verdict": report.verdict,
        "cases": report.cases,
        "cpu_seconds": round(report.seconds, 3),
        "memory_megabytes": round(report.megabytes, 1),
        "counterexample": _example(report, report.counterexample),
        "misreadings": [misreading.id for misreading in report.misreadings],
        "notes": notes,
        "errors": report.errors,
        "seed": report.seed,
        "rules": {rule.id: result for rule, result in report.rule_results.items()},
        "location": _location(found) if found.marks or found.sighting or found.blame.stages else None,
        "hint": found.repair and {"line": found.repair.line, "diff": found.repair.diff},
        "repair": _repair(report.attempt) if report.attempt else None,
        "departure": _departure(report),
        "inputs": None if report.puzzle.rules else report.origins,
        "untried": report.untried or None,
        "guessed_format": report.guessed_format or None,
    }


def _example(report: Report, found: Counterexample | None) -> dict[str, object] | None:
    def keys(each: Counterexample) -> dict[str, object]:
        named = {"command": {"line": each.command.number, "text": each.command.text}} if each.command else {}
        return {"input": report.input_of(each.board), "expected": each.expected, "got": each.got, **named}

    if found is None:
        return None
    return {**keys(found.original), "smaller": keys(found)} if found.original else keys(found)


def _repair(attempt: Attempt) -> dict[str, object]:
    report = attempt.report
    return {
        "verdict": report.verdict,
        "counterexample": _example(report, report.counterexample),
        "cases": report.cases,
        "errors": report.errors,
        "changes": attempt.changes or None,
        "needed": attempt.needed or None,
        "examples": [_example(report, each) for each in attempt.examples],
        "disagreement": _example(report, attempt.disagreement),
    }


def _location(found: Findings) -> dict[str, object]:
    seen, main = found.sighting, found.main
    return {
        "round": (seen.round or None) if isinstance(seen, Difference | WrongStep | WrongEnding) else None,
        "step": seen.stage if isinstance(seen, WrongStep | WrongEnding) else None,
        "stages": found.blame.stages,
        "function": main and main.function,
        "line": main and main.line,
        "lines": found.lines,
        "marks": [
            {"line": mark.line, "function": mark.function, "sure": mark.is_sure, "reason": reason_for(mark)}
            for mark in found.marks
        ],
    }


def _departure(report: Report) -> dict[str, object] | None:
    def place(source: str, held: Held) -> dict[str, object]:
        return {
            "source": source,
            "line": held.writer or held.line,
            "function": held.function,
            "variable": held.variable,
        }

    if not isinstance(difference := report.found.sighting, Difference):
        return None
    if difference.other_is == "reference" and report.reference:
        other = report.reference.path
    elif report.attempt and report.attempt.passes:
        other = report.attempt.report.source
    else:
        return None
    return {
        "round": difference.round,
        "program": place(report.source, difference.own),
        "reference": place(other, difference.other),
        "before": difference.before,
        "expected": difference.expected,
        "got": difference.got,
    }
