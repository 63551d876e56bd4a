"""Hold one report against what is known of the fault."""

from dataclasses import dataclass, field

from benchmarks.following.cases import Case
from gridcoach import catalog

MARKS = 5


@dataclass(frozen=True)
class Score:
    is_main_line: bool
    is_among_five: bool
    is_among_all: bool
    has_hint: bool
    naming: str | None = None
    """The most exact of "rule", "one stage" and "several stages" that is right, if any is."""
    falsehoods: list[str] = field(default_factory=list)


def score(case: Case, report: dict) -> Score:
    location = report.get("location") or {}
    marks = location.get("lines") or []
    main_line = location.get("line", marks[0] if marks else None)
    hits = [mark in case.true_lines for mark in marks]
    lines = (main_line in case.true_lines, any(hits[:MARKS]), any(hits), report.get("hint") is not None)
    if case.rules is None:
        return Score(*lines)
    return Score(*lines, *_score_rules(case, report, location.get("stages") or []))


def _score_rules(case: Case, report: dict, stages: list[str]) -> tuple[str | None, list[str]]:
    puzzle, labelled, results = catalog.by_name(case.puzzle), set(case.rules), report.get("rules") or {}
    blamed = {rule for rule, result in results.items() if result == "fail"}
    blamed |= {each.rule.id for each in puzzle.misreadings if each.id in report.get("misreadings", [])}
    has_stage = any(
        stage in stages
        for rule in puzzle.rules
        if rule.id in labelled
        for stage in (rule.stage, *rule.later_stages)
    )
    falsehoods = [f"blames {rule}" for rule in sorted(blamed - labelled)]
    if stages and not has_stage:
        falsehoods.append(f"blames the stage {' or '.join(stages)}")
    if labelled and all(results.get(rule) == "pass" for rule in labelled):
        falsehoods.append(f"passes {', '.join(sorted(labelled))}")
    if blamed & labelled:
        return "rule", falsehoods
    if has_stage:
        return "one stage" if len(set(stages)) == 1 else "several stages", falsehoods
    return None, falsehoods
