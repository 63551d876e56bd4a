"""Choose the lines of a profile that are worth a look, and say what was measured of each."""

from collections import Counter
from collections.abc import Iterator

from gridcoach.core.i18n import _
from gridcoach.locate.findings import Location, Mark
from gridcoach.slow.profile import Profile
from gridcoach.trace.source.outline import Outline

_MOST_MARKS = 3
# Shares of the time: the least that is marked beside the main line, and the least that is marked as sure.
_WORTH_A_MARK, _SURE = 0.1, 0.25
_MOST = 0.5


def location_of(outline: Outline, profile: Profile) -> Location:
    """Where no one line takes most of the time, a loop's call that does comes first."""
    total, by_line = profile.looks.total(), Counter[int]()
    for (line, _caller), count in profile.looks.items():
        by_line[line] += count
    (_line, most), *_others = heavy = by_line.most_common(_MOST_MARKS)
    marks = [
        Mark(line, outline.function_at(line), _reason(outline, profile, line), count >= _SURE * total)
        for line, count in heavy
        if count == most or count >= _WORTH_A_MARK * total
    ]
    call = next(_heavy_calls(outline, profile), None) if most < _MOST * total else None
    marks = [call, *(mark for mark in marks if mark.line != call.line)] if call else marks
    sentence = (
        _("The lines were timed in a watched copy, over its whole run on this board.")
        if profile.is_whole
        else _("The lines were timed in a watched copy, over its first {seconds:.1f} s on this board.")
    )
    lead = _("Look at line {line} first.") if marks[0].is_sure else _("No one line takes much of the time.")
    return Location(
        tuple(marks[:_MOST_MARKS]), f"{lead} {sentence}".format(line=marks[0].line, seconds=profile.seconds)
    )


def _reason(outline: Outline, profile: Profile, line: int) -> str:
    callers = Counter({caller: count for (at, caller), count in profile.looks.items() if at == line})
    ((caller, count),) = callers.most_common(1)
    share = callers.total() / profile.looks.total()
    if count > _MOST * callers.total() and _is_repeated_call(outline, caller, outline.function_at(line)):
        message = _("Line {line} took {share:.0%} of the time, mostly when called from line {caller}.")
    else:
        message = _("Line {line} took {share:.0%} of the time.")
    return message.format(line=line, share=share, caller=caller)


def _heavy_calls(outline: Outline, profile: Profile) -> Iterator[Mark]:
    functions = {line: outline.function_at(line) for line in {line for line, _caller in profile.looks}}
    calls = Counter[tuple[int, str | None]]()
    for (line, caller), count in profile.looks.items():
        calls[caller, functions[line]] += count
    for (caller, function), count in calls.most_common(1):
        if (share := count / profile.looks.total()) > _MOST and _is_repeated_call(outline, caller, function):
            message = _("Called from this loop, the lines of {function}() took {share:.0%} of the time.")
            reason = message.format(function=function, share=share)
            yield Mark(caller, outline.function_at(caller), reason, True)


def _is_repeated_call(outline: Outline, line: int, function: str | None) -> bool:
    """Whether a loop of another function calls it there. A single call, as of `solve()`, tells nothing."""
    return any(
        statement.line == line
        and function in statement.calls
        and statement.function != function
        and bool(statement.loops or statement.kind == "loop" or statement.of({"for_in_clause"}))
        for statement in outline.statements
    )
