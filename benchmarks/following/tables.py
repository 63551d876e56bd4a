"""Add the scores up, and print them."""

import statistics
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from benchmarks.following.reports import Outcome
from benchmarks.following.scores import score
from benchmarks.timing import table

_GROUPINGS: dict[str, Callable[[Outcome], str | None]] = {
    "puzzle": lambda each: each.case.puzzle,
    "language": lambda each: each.case.language,
    "slip": lambda each: {True: "compound", False: "single"}.get(each.case.compound),
    "kind": lambda each: each.case.kind,
    "verdict": lambda each: each.wrong.report.get("verdict", "no report"),
}


def print_tables(outcomes: Sequence[Outcome]) -> None:
    """A program that the judge accepts is left out. One that gets no report at all counts as a miss."""
    scored = [each for each in outcomes if each.wrong.report.get("verdict") != "AC"]
    if scored:
        _print_table("", {"all": scored}, scored)
    for title, key in _GROUPINGS.items():
        groups = defaultdict(list)
        for each in scored:
            if name := key(each):
                groups[name].append(each)
        if len(groups) > 1:
            _print_table(title, dict(sorted(groups.items())), scored)
    for each in outcomes:
        for remark in _remarks(each):
            print(f"- {remark}: {each.case.wrong}")


def _print_table(title: str, groups: dict[str, list[Outcome]], everything: Sequence[Outcome]) -> None:
    header = [name for name, value in figures(everything).items() if value]
    rows = {name: figures(group) for name, group in groups.items()}
    table([title, *header], [[name, *(row[column] for column in header)] for name, row in rows.items()])


def figures(outcomes: Sequence[Outcome]) -> dict[str, str]:
    """A figure is empty if no case has what it needs, such as a label. Times and ratios are medians."""
    pairs = [(each.case, score(each.case, each.wrong.report)) for each in outcomes]
    scores = [found for _case, found in pairs]
    namings = [found.naming for case, found in pairs if case.rules]
    timed = [each for each in outcomes if each.mended and each.mended.report.get("verdict") == "AC"]
    weights = [each.wrong.megabytes for each in outcomes if each.wrong.megabytes is not None]
    return {
        "cases": str(len(outcomes)),
        "main line": _share(each.is_main_line for each in scores),
        "among five": _share(each.is_among_five for each in scores),
        "among all marks": _share(each.is_among_all for each in scores),
        "break a rule": str(len(namings) or ""),
        "rule named": _share(each == "rule" for each in namings),
        "else its stage": _share(each == "one stage" for each in namings),
        "else among stages": _share(each == "several stages" for each in namings),
        "false": _share(bool(found.falsehoods) for case, found in pairs if case.rules is not None),
        "hint": _share(each.has_hint for each in scores),
        "wall s": _median(each.wrong.wall_seconds for each in outcomes),
        "CPU s": _median(each.wrong.cpu_seconds for each in outcomes),
        "wall / AC": _median(each.wrong.wall_seconds / each.mended.wall_seconds for each in timed),
        "CPU / AC": _median(each.wrong.cpu_seconds / each.mended.cpu_seconds for each in timed),
        "most MB": f"{max(weights):.0f}" if weights else "",
    }


def _share(truths: Iterable[bool]) -> str:
    truths = list(truths)
    return f"{sum(truths)} ({sum(truths) / len(truths):.0%})" if truths else ""


def _median(values: Iterable[float]) -> str:
    values = list(values)
    return f"{statistics.median(values):.1f}" if values else ""


def _remarks(outcome: Outcome) -> list[str]:
    case, report = outcome.case, outcome.wrong.report
    if report.get("verdict") == "AC":
        return ["accepted, and so left out"]
    label = ", ".join(case.rules or ["no rule"])
    remarks = [f"false, {each} (label: {label})" for each in score(case, report).falsehoods]
    if "verdict" not in report:
        remarks.append("no report")
    if outcome.mended and outcome.mended.report.get("verdict") != "AC":
        remarks.append("no ratio, as the mended program is not accepted")
    return remarks
