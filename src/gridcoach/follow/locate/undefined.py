"""Weigh a crash, undefined behaviour and the compiler's warnings against what watching the board found."""

from collections import Counter
from dataclasses import replace

from gridcoach.follow.findings import MOST_LINES, Failure, Findings, Location
from gridcoach.follow.hazards import Hazard
from gridcoach.follow.locate.accidents import hazard_at, location_of
from gridcoach.follow.outline import Outline

_MOST_NOTES = 2
# A fault that shows only on a larger board than this is likely to be an array that is too short.
_SMALL_SIZE = 6


def with_hazards(
    findings: Findings,
    outline: Outline,
    failure: Failure,
    hazards: list[list[Hazard]],
    warnings: list[Hazard],
) -> Findings:
    """`hazards` are those on the failing board, then those on each of some others."""
    # Many programs read just outside an array on most boards, harmlessly.
    counts = Counter(line for found in hazards[1:] for line in {each.line for each in found})
    everywhere = {each.line for each in hazards[0] if 2 * counts[each.line] >= len(hazards) - 1}
    telling = [each for each in hazards[0] if each.line not in everywhere]
    seen = findings.location
    if failure.verdict == "RE":
        causes = [*telling, *reversed(hazards[0]), *warnings]
        # Where a wrong step came first, the crash is only its result.
        if seen and (seen.frames or (not telling and any(each.line in seen.lines for each in causes[:1]))):
            findings, causes = replace(findings, location=_with_line(seen, causes[:1])), []
    elif seen:
        causes = telling if seen.board and seen.board.size > _SMALL_SIZE else []
    elif all(each.result == "unknown" for each in findings.rules):
        causes = [*telling, *warnings, *hazards[0]]
    else:
        causes = telling
    if causes:
        location = location_of(hazard_at(outline, causes[0]), failure.board)
        findings = replace(findings, location=location, replay=())
    told = findings.location.sentence if findings.location else ""
    by_line = {each.line: each.sentence for each in reversed([*telling, *warnings, *hazards[0]])}
    notes = [
        sentence
        for line, sentence in reversed(by_line.items())
        if sentence not in told and line not in [each.line for each in causes[:1]]
    ]
    return replace(findings, notes=(*findings.notes, *notes[:_MOST_NOTES]))


def _with_line(location: Location, crashes: list[Hazard]) -> Location:
    """With the crash's line too, if there is room for it."""
    lines = {*location.lines, *(each.line for each in crashes)}
    has_room = len(lines) <= MOST_LINES and len(location.places) == 1
    return replace(location, lines=tuple(sorted(lines))) if has_room else location
